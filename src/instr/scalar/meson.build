sources += files(
  'declared.cpp',
  'scalar.cpp',
)
