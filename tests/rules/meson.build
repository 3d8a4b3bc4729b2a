suites += {
  'history': files('history.c'),
  'rules': files('boundary.c', 'composed.c', 'copies.c', 'ordering.c', 'sorts.c', 'tiles.c'),
  'sync_removal': files('sync_removal.c'),
}
