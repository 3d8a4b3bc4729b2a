sources += files(
  'mutex.cpp',
  'sync.cpp',
)
