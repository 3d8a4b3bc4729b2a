sources += files(
  'records.cpp',
  'scratch.cpp',
  'sort_values.cpp',
  'tile_merge.cpp',
  'tile_sort32.cpp',
  'topk.cpp',
)
