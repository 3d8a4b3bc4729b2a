sources += files(
  'cache.cpp',
  'declared.cpp',
  'scalar.cpp',
)
