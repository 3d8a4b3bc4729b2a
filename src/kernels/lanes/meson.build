sources += files(
  'arithmetic.cpp',
)
