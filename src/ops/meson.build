sources += files(
  'golden.cpp',
  'radix_select.cpp',
  'records.cpp',
  'sort_values.cpp',
  'tile_merge.cpp',
  'tile_sort32.cpp',
  'tmp_buffer.cpp',
  'topk.cpp',
  'topk_tiling.cpp',
)
