sources += files(
  'footprint_order.cpp',
  'footprint_place.cpp',
  'footprint_trace.cpp',
)
