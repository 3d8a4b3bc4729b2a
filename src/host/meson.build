sources += files(
  'arguments.cpp',
  'host_memory.cpp',
  'launch.cpp',
  'operators.cpp',
  'plan.cpp',
  'runtime.cpp',
)
