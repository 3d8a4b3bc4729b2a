sources += files(
  'access.cpp',
  'atomic.cpp',
  'convert.cpp',
  'function.cpp',
  'sync.cpp',
  'warp.cpp',
)
