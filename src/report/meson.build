sources += files(
  'diagnostic.cpp',
  'outputs.cpp',
  'rules.cpp',
  'site.cpp',
  'suppressions.cpp',
  'text.cpp',
  'trace.cpp',
)
