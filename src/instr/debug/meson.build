sources += files(
  'dump.cpp',
  'print.cpp',
)
