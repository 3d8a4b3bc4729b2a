sources += files(
  'block_history.cpp',
  'block_order.cpp',
  'containment.cpp',
  'context.cpp',
  'current.cpp',
  'device.cpp',
  'global_memory.cpp',
  'meetings.cpp',
  'scheduler.cpp',
  'warps.cpp',
  'watched_stores.cpp',
)
