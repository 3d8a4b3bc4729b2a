sources += files(
  'duplicate.cpp',
  'elementwise.cpp',
  'gather.cpp',
  'gather_mask.cpp',
)
