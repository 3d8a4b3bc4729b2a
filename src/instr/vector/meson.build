sources += files(
  'control.cpp',
  'conversions.cpp',
  'elementwise.cpp',
  'elementwise_rows.cpp',
  'gather.cpp',
  'gather_mask.cpp',
  'lanes.cpp',
  'progression.cpp',
  'sweep.cpp',
  'table.cpp',
)
