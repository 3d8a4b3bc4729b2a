sources += files(
  'diagnostic.cpp',
  'outputs.cpp',
  'rules.cpp',
  'site.cpp',
  'suppressions.cpp',
  'symbols.cpp',
  'text.cpp',
  'trace.cpp',
)
