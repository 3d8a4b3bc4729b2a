sources = files(
  'abi/access.cpp',
  'abi/copy.cpp',
  'abi/core.cpp',
  'abi/current.cpp',
  'abi/diagnostic.cpp',
  'abi/entry.cpp',
  'abi/fuzz.cpp',
  'abi/memory.cpp',
  'abi/pool.cpp',
  'abi/sizes.cpp',
  'abi/sort.cpp',
  'abi/sync.cpp',
  'abi/tile.cpp',
  'abi/vector.cpp',
  'instr/bitsort.cpp',
  'instr/buffers.cpp',
  'instr/copy.cpp',
  'instr/copy_padded.cpp',
  'instr/declared.cpp',
  'instr/duplicate.cpp',
  'instr/elementwise.cpp',
  'instr/gather.cpp',
  'instr/gather_mask.cpp',
  'instr/merge.cpp',
  'instr/mrgsort4.cpp',
  'instr/pool.cpp',
  'instr/proposals.cpp',
  'instr/queue.cpp',
  'instr/scalar.cpp',
  'instr/scores.cpp',
  'instr/sync.cpp',
  'instr/tile.cpp',
  'instr/tile_copy.cpp',
  'instr/tile_group.cpp',
  'instr/tile_matmul.cpp',
  'instr/transfer.cpp',
  'kernels/arithmetic.cpp',
  'kernels/pair_sort.cpp',
  'kernels/portable.cpp',
  'kernels/radix.cpp',
  'kernels/records.cpp',
  'kernels/sorted_positions.cpp',
  'machine/arena.cpp',
  'machine/call.cpp',
  'machine/core.cpp',
  'machine/current.cpp',
  'machine/extent.cpp',
  'machine/footprint_order.cpp',
  'machine/footprint_place.cpp',
  'machine/global_memory.cpp',
  'machine/history.cpp',
  'machine/host.cpp',
  'machine/launch.cpp',
  'machine/locks.cpp',
  'machine/memory.cpp',
  'machine/memory_map.cpp',
  'machine/options.cpp',
  'machine/pipes.cpp',
  'ops/records.cpp',
  'ops/scratch.cpp',
  'ops/sort_values.cpp',
  'ops/tile_merge.cpp',
  'ops/tile_sort32.cpp',
  'ops/topk.cpp',
  'report/diagnostic.cpp',
  'report/outputs.cpp',
  'report/rules.cpp',
  'report/text.cpp',
  'report/trace.cpp',
)
arguments = ['-DASCREF_VERSION="@0@"'.format(meson.project_version()), '-ffp-contract=off']
# With these two passes, gcc regroups the unrolled sums of bitsort and spills them.
arguments += cpp.get_supported_arguments('-fno-tree-reassoc', '-fno-tree-ter')
dependencies = [dependency('threads')]

highway = dependency('libhwy', version: '>= 1.0.3', required: get_option('highway').require(
  host_machine.cpu_family() in ['x86_64', 'aarch64'],
  error_message: 'the SIMD kernels are for x86-64 and aarch64',
), include_type: 'system')
if highway.found()
  sources += files('kernels/simd.cpp')
  arguments += '-DASCREF_HAVE_HIGHWAY'
  dependencies += highway.partial_dependency(compile_args: true, includes: true)
endif
summary('SIMD kernels', highway.found(), bool_yn: true)

version_script = meson.current_source_dir() / 'ascref.map'
library_options = {
  'cpp_args': arguments,
  'dependencies': dependencies,
  'include_directories': public_includes,
  'gnu_symbol_visibility': 'inlineshidden',
  # Threads run the library's code when they exit, so it is never unloaded.
  'link_args': ['-Wl,--version-script=' + version_script, '-Wl,-z,nodelete'],
  'link_depends': version_script,
  'install': true,
}
if get_option('python')
  python = import('python').find_installation(pure: false)
  libascref = shared_library('ascref', sources, kwargs: library_options,
    install_dir: python.get_install_dir() / 'ascref')
else
  libascref = library('ascref', sources, kwargs: library_options,
    version: meson.project_version(), soversion: '1')
endif
