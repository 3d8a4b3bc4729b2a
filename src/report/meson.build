sources += files(
  'diagnostic.cpp',
  'outputs.cpp',
  'rules.cpp',
  'text.cpp',
  'trace.cpp',
)
