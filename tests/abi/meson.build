suites += {
  'allocations': files('allocations.cpp'),
  'core': files('core.c', 'nulls.c', 'struct_sizes.c'),
  'launch': files('launch.c'),
  'trace': files('trace.c'),
}
