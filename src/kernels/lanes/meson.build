sources += files(
  'arithmetic.cpp',
  'avx2.cpp',
  'bits.cpp',
  'compare.cpp',
  'complex.cpp',
  'compound.cpp',
  'convert.cpp',
  'elementary.cpp',
  'formats.cpp',
  'matmul.cpp',
  'reductions.cpp',
)
