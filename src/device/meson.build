sources += files(
  'current.cpp',
)
