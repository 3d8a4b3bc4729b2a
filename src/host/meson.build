sources += files(
  'arguments.cpp',
  'fuzz_check.cpp',
  'fuzz_draws.cpp',
  'fuzz_run.cpp',
  'fuzz_shrink.cpp',
  'host_memory.cpp',
  'launch.cpp',
  'operators.cpp',
  'plan.cpp',
  'runtime.cpp',
)
