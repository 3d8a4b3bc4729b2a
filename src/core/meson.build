sources += files(
  'arena.cpp',
  'call.cpp',
  'chip.cpp',
  'core.cpp',
  'global_memory.cpp',
  'history.cpp',
  'host.cpp',
  'locks.cpp',
  'memory.cpp',
  'memory_map.cpp',
  'options.cpp',
  'pipes.cpp',
)
