sources += files(
  'arguments.cpp',
  'launch.cpp',
  'operators.cpp',
  'plan.cpp',
)
