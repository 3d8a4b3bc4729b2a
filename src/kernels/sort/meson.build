sources += files(
  'best_positions.cpp',
  'pair_sort.cpp',
  'portable.cpp',
  'radix.cpp',
  'ranked_positions.cpp',
  'records.cpp',
  'sorted_positions.cpp',
)
