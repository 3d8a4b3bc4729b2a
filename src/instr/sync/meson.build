sources += files(
  'block_flags.cpp',
  'meeting.cpp',
  'memory_flags.cpp',
  'mutex.cpp',
  'sync.cpp',
)
