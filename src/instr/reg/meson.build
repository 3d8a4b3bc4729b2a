sources += files(
  'arithmetic.cpp',
  'cast.cpp',
  'load.cpp',
  'masks.cpp',
  'move.cpp',
  'rearrange.cpp',
  'reduce.cpp',
  'store.cpp',
  'table.cpp',
  'value.cpp',
)
