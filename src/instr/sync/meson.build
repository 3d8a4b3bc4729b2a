sources += files(
  'sync.cpp',
)
