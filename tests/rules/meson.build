boundaries = files('boundary.c')
foreach family : families
  boundaries += files(f'@family@.c')
endforeach

suites += {
  'accepted': files('accepted.c'),
  'history': files('history.c'),
  'rules': boundaries,
  'sync_removal': files('sync_removal.c'),
}
