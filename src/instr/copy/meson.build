sources += files(
  'copy.cpp',
  'copy_padded.cpp',
  'transfer.cpp',
)
