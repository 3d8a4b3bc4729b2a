suites += {
  'allocations': files('allocations.cpp'),
  'core': files('core.c'),
  'launch': files('launch.c'),
  'trace': files('trace.c'),
}
