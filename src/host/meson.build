sources += files(
  'launch.cpp',
)
