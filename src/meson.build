# Each folder's meson.build adds its files to `sources`.
parts = {}
foreach folder : [
  'abi',
  'base',
  'check',
  'core',
  'device',
  'framework',
  'host',
  'instr/copy',
  'instr/debug',
  'instr/reg',
  'instr/scalar',
  'instr/simt',
  'instr/sort',
  'instr/sync',
  'instr/system',
  'instr/tile',
  'instr/vector',
  'kernels/lanes',
  'kernels/sort',
  'ops',
  'ops/high_level',
  'report',
]
  sources = []
  subdir(folder)
  parts += {folder.underscorify(): sources}
endforeach

arguments = ['-DASCREF_VERSION="@0@"'.format(meson.project_version()), '-ffp-contract=off']
# With these two passes, gcc regroups the unrolled sums of bitsort and spills them.
arguments += cpp.get_supported_arguments('-fno-tree-reassoc', '-fno-tree-ter')
dependencies = [dependency('threads')]

highway = dependency('libhwy', version: '>= 1.0.3', required: get_option('highway').require(
  host_machine.cpu_family() in ['x86_64', 'aarch64'],
  error_message: 'the SIMD kernels are for x86-64 and aarch64',
), include_type: 'system')
if highway.found()
  parts += {'simd': files('kernels/sort/simd.cpp')}
  arguments += '-DASCREF_HAVE_HIGHWAY'
  dependencies += highway.partial_dependency(compile_args: true, includes: true)
endif
summary('SIMD kernels', highway.found(), bool_yn: true)

# libbacktrace reads line tables. gcc has a copy in a folder of its own, which clang searches for
# libraries and not for headers.
backtrace = cpp.find_library('backtrace', static: true, required: false)
backtrace_header = ''
if backtrace.found()
  archive = run_command(cpp.cmd_array(), '-print-file-name=libbacktrace.a', check: false).stdout().strip()
  foreach header : ['backtrace.h', import('fs').parent(archive) / 'include/backtrace.h']
    if backtrace_header == '' and cpp.has_header(header)
      backtrace_header = header
      arguments += '-DASCREF_BACKTRACE_HEADER="@0@"'.format(header)
      dependencies += backtrace
    endif
  endforeach
endif
summary('Lines of call stacks and plain accesses', backtrace_header != '', bool_yn: true)
dependencies += dependency('dl')

# A folder compiles several times sooner as one unit, so no two of its files may have a private name
# in common. An unoptimised build of ascref itself is for editing, and goes file by file.
is_for_editing = get_option('optimization') == '0' and not meson.is_subproject()
join = get_option('join_sources').disable_auto_if(is_for_editing).allowed()
# Many calls are so short that the string instructions which gcc picks would double their time.
arguments += get_option('optimization') != '0' ? cpp.get_supported_arguments('-mstringop-strategy=libcall') : []
# What the SIMD kernels leave scalar is faster so.
for_simd = cpp.get_supported_arguments('-fno-tree-vectorize', '-fno-tree-slp-vectorize')
if cpp.get_id() == 'clang' and get_option('b_sanitize') != 'none'
  # Unrolled, the instrumented kernels take minutes to compile.
  for_simd += ['-mllvm', '-pragma-unroll-threshold=0', '-Wno-pass-failed']
endif
objects = []
foreach name, sources : parts
  objects += static_library(name, sources,
    cpp_args: arguments + (name == 'simd' ? for_simd : []),
    dependencies: dependencies,
    include_directories: public_includes,
    gnu_symbol_visibility: 'inlineshidden',
    override_options: ['unity=' + (join and name != 'simd' ? 'on' : 'off'), 'unity_size=100'],
    pic: true,
    build_by_default: false,
  ).extract_all_objects(recursive: false)
endforeach

version_script = meson.current_source_dir() / 'ascref.map'
library_options = {
  'objects': objects,
  'dependencies': dependencies,
  'link_language': 'cpp',
  # Threads run the library's code when they exit, so it is never unloaded.
  'link_args': ['-Wl,--version-script=' + version_script, '-Wl,-z,nodelete',
    '-Wl,--wrap=dl_iterate_phdr'],  # see report/symbols.cpp
  'link_depends': version_script,
  'install': true,
}
if get_option('python')
  # A wheel holds no symbolic link, so the file itself has the name that programs ask for.
  libascref = shared_library('ascref', kwargs: library_options, name_suffix: 'so.1',
    install_dir: destinations['libdir'])
else
  libascref = library('ascref', kwargs: library_options,
    version: meson.project_version(), soversion: '1')
endif
