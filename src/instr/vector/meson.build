sources += files(
  'control.cpp',
  'conversions.cpp',
  'elementwise.cpp',
  'elementwise_rows.cpp',
  'lanes.cpp',
  'progression.cpp',
  'sweep.cpp',
  'table.cpp',
)
subdir('crosslane')
