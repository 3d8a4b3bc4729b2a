sources += files(
  'tile.cpp',
  'tile_copy.cpp',
  'tile_matmul.cpp',
)
