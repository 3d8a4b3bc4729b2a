sources += files(
  'arguments.cpp',
  'atomic.cpp',
  'copy.cpp',
  'copy_matrices.cpp',
  'copy_ndim.cpp',
  'copy_padded.cpp',
  'copy_slices.cpp',
  'loop_mode.cpp',
  'scalar_atomic.cpp',
  'transfer.cpp',
  'walk.cpp',
)
