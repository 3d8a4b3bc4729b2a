sources += files(
  'scalar_compute.cpp',
  'system.cpp',
)
