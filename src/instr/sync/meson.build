sources += files(
  'block_flags.cpp',
  'cube_flags.cpp',
  'group_barrier.cpp',
  'meeting.cpp',
  'memory_flags.cpp',
  'mutex.cpp',
  'sync.cpp',
)
