sources += files(
  'broadcast.cpp',
  'conventions.cpp',
  'cumsum.cpp',
  'fill_global.cpp',
  'math.cpp',
  'math_table.cpp',
  'matrix_quantization.cpp',
  'quantization.cpp',
  'reduction.cpp',
  'softmax.cpp',
  'softmax_tiling.cpp',
  'values.cpp',
)
