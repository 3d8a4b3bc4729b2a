sources += files(
  'block_race.cpp',
  'data_cache.cpp',
  'footprint_device.cpp',
  'footprint_order.cpp',
  'footprint_place.cpp',
  'footprint_trace.cpp',
  'global.cpp',
  'loose_ends.cpp',
  'place.cpp',
  'spin.cpp',
  'unwritten.cpp',
  'vector_function.cpp',
)
