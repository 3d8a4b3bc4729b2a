sources += files(
  'diagnostic.cpp',
  'outputs.cpp',
  'rules.cpp',
  'site.cpp',
  'stack_text.cpp',
  'stacks.cpp',
  'suppressions.cpp',
  'symbols.cpp',
  'text.cpp',
  'trace.cpp',
)
