driver_dep = declare_dependency(include_directories: '..', dependencies: dependency('threads'))
rewriter = files(
  'arrays.cpp',
  'command_line.cpp',
  'kernels.cpp',
  'launches.cpp',
  'parameters.cpp',
  'rewrite.cpp',
  'signatures.cpp',
  'source.cpp',
  'threads.cpp',
  'uses.cpp',
  'vector_functions.cpp',
)
rewriter_dep = declare_dependency(
  link_with: static_library('rewriter', rewriter, dependencies: driver_dep),
  dependencies: driver_dep,
)

layout = []
foreach name : ['bindir', 'includedir', 'libdir']
  layout += '-DASCREF_@0@="@1@"'.format(name.to_upper(), folders[name])
endforeach
ascref_cc = executable('ascref-cc',
  'main.cpp',
  'process.cpp',
  'toolchain.cpp',
  cpp_args: layout + ['-fPIC'],
  dependencies: rewriter_dep,
  install: true,
  install_dir: destinations['bindir'],
)

# This goes into users' programs, whatever compiler and sanitizer they are built with.
libascref_cc = static_library('ascref_cc',
  'runtime/address_hooks.cpp',
  'runtime/atomics.cpp',
  'runtime/calls.cpp',
  'runtime/hooks.cpp',
  'runtime/module.cpp',
  'runtime/thread_hooks.cpp',
  'runtime/wide_atomics.cpp',
  cpp_args: ['-O2', '-fno-lto', '-fno-sanitize=all'],
  dependencies: driver_dep,
  include_directories: public_includes,
  gnu_symbol_visibility: 'hidden',
  pic: true,
  install: true,
  install_dir: destinations['libdir'],
)
