sources = []
subdir('abi')
subdir('base')
subdir('check')
subdir('core')
subdir('device')
subdir('framework')
subdir('host')
subdir('instr/copy')
subdir('instr/scalar')
subdir('instr/sort')
subdir('instr/sync')
subdir('instr/system')
subdir('instr/tile')
subdir('instr/vector')
subdir('kernels/lanes')
subdir('kernels/sort')
subdir('ops')
subdir('report')

arguments = ['-DASCREF_VERSION="@0@"'.format(meson.project_version()), '-ffp-contract=off']
# With these two passes, gcc regroups the unrolled sums of bitsort and spills them.
arguments += cpp.get_supported_arguments('-fno-tree-reassoc', '-fno-tree-ter')
dependencies = [dependency('threads')]

highway = dependency('libhwy', version: '>= 1.0.3', required: get_option('highway').require(
  host_machine.cpu_family() in ['x86_64', 'aarch64'],
  error_message: 'the SIMD kernels are for x86-64 and aarch64',
), include_type: 'system')
if highway.found()
  sources += files('kernels/sort/simd.cpp')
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
