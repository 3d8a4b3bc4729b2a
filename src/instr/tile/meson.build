sources += files(
  'tile.cpp',
  'tile_compute.cpp',
  'tile_copy.cpp',
  'tile_dump.cpp',
  'tile_index.cpp',
  'tile_matmul.cpp',
  'tile_send.cpp',
)
