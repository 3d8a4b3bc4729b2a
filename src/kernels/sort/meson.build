sources += files(
  'pair_sort.cpp',
  'portable.cpp',
  'radix.cpp',
  'records.cpp',
  'sorted_positions.cpp',
)
