sources += files(
  'buffers.cpp',
  'pool.cpp',
  'queue.cpp',
  'tile_group.cpp',
)
