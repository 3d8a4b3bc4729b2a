sources += files(
  'byte_set.cpp',
  'extent.cpp',
)
