sources += files(
  'broadcast.cpp',
  'conventions.cpp',
  'fill_global.cpp',
  'math.cpp',
  'math_table.cpp',
  'softmax.cpp',
  'softmax_tiling.cpp',
  'values.cpp',
)
