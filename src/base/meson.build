sources += files(
  'extent.cpp',
)
