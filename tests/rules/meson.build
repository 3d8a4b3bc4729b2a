boundaries = files('boundary.c', 'ties.c', 'ties_seeded.c')
foreach family : families
  boundaries += files(f'@family@.c')
endforeach

suites += {
  'accepted': files('accepted.c'),
  'history': files('history.c'),
  'rules': boundaries,
  'sync_removal': files('sync_removal.c'),
}
