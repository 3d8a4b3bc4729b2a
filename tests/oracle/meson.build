# Steps are written as brace lists that leave out whatever is 0.
step_arguments = ['-Wno-missing-field-initializers', '-D_POSIX_C_SOURCE=200809L', '-ffp-contract=off']
oracle_includes = include_directories('.', '../support')
libm = meson.get_compiler('c').find_library('m')

# A fuzzer is steered by the library's branches. The oracle would only slow it down, and is itself
# sanitized in the test builds.
uninstrumented = get_option('fuzz') and not get_option('tests') ? ['-fno-sanitize=all', '-fno-builtin-memmove'] : []

oracle_sources = files(
  'copy_atomic.c',
  'copy_shapes.c',
  'copy_transfer.c',
  'compare.c',
  'elementwise.c',
  'highlevel_fold.c',
  'highlevel_math.c',
  'highlevel_select.c',
  'highlevel_softmax.c',
  'lane_formats.c',
  'lane_types.c',
  'lanes.c',
  'data_cache.c',
  'device.c',
  'merge.c',
  'model.c',
  'numbers.c',
  'operands.c',
  'ordering.c',
  'progression.c',
  'put.c',
  'queue.c',
  'rearrange.c',
  'records.c',
  'reductions.c',
  'reg_compute.c',
  'reg_move.c',
  'reg_types.c',
  'severities.c',
  'step.c',
  'thread_block.c',
  'tile_compute.c',
  'tile_dump.c',
  'tile_sort.c',
  'vector_registers.c',
  '../support/drive.c',
  '../support/print.c',
  '../support/rig.c',
)

families = []
foreach line : import('fs').read('steps/families.def').split('\n')
  if line.startswith('#include')
    family = line.split('"')[1].split('.')[0]
    families += family
    oracle_sources += files(f'@family@.c', f'../support/drive_@family@.c')
  endif
endforeach

oracle = static_library('oracle', oracle_sources,
  c_args: step_arguments + uninstrumented,
  # Unoptimised, the oracle would take most of a quick run.
  override_options: get_option('optimization') == '0' ? ['optimization=2'] : [],
  include_directories: oracle_includes,
  dependencies: [ascref_dep, libm],
)
oracle_dep = declare_dependency(
  link_with: oracle,
  compile_args: step_arguments,
  include_directories: oracle_includes,
  dependencies: [ascref_dep, libm],
)
