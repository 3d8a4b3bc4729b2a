suites += {
  'allocations': files('allocations.cpp'),
  'contained': files('contained.c'),
  'core': files('core.c', 'golden.c', 'nulls.c', 'struct_sizes.c'),
  'fuzz_kit': files('fuzz_kit.c'),
  'launch': files('launch.c'),
  'reports': files('printing.c', 'stacks.c', 'suppressions.c', 'trace.c'),
}
