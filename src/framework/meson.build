sources += files(
  'buffers.cpp',
  'ids.cpp',
  'local_arrays.cpp',
  'pool.cpp',
  'pool_buffers.cpp',
  'queue.cpp',
  'queue_setup.cpp',
  'subpool.cpp',
  'tile_group.cpp',
)
