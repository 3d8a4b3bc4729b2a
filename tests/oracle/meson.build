# Steps are written as brace lists that leave out whatever is 0.
step_arguments = ['-Wno-missing-field-initializers', '-D_POSIX_C_SOURCE=200809L', '-ffp-contract=off']
oracle_includes = include_directories('.', '../support')
libm = meson.get_compiler('c').find_library('m')

# A fuzzer is steered by the library's branches. The oracle would only slow it down, and is itself
# sanitized in the test builds.
uninstrumented = get_option('fuzz') ? ['-fno-sanitize=all', '-fno-builtin-memmove'] : []

oracle = static_library('oracle',
  'buffers.c', 'copy.c', 'merge.c', 'model.c', 'numbers.c', 'operands.c', 'ordering.c', 'put.c',
  'records.c', 'sort.c', 'tile.c', 'tile_sort.c', 'values.c', 'vector.c',
  '../support/drive.c', '../support/rig.c',
  c_args: step_arguments + uninstrumented,
  include_directories: oracle_includes,
  dependencies: [ascref_dep, libm],
)
oracle_dep = declare_dependency(
  link_with: oracle,
  compile_args: step_arguments,
  include_directories: oracle_includes,
  dependencies: [ascref_dep, libm],
)
