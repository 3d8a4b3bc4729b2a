project('ascref', 'c', 'cpp',
  version: '1.0.0',
  license: 'MIT',
  meson_version: '>= 1.0.1',
  default_options: ['c_std=c11', 'cpp_std=c++17', 'warning_level=3', 'buildtype=release'],
)

cpp = meson.get_compiler('cpp')
public_includes = include_directories('include', 'include/ascref/vendor')

subdir('include/ascref/vendor/ascref_detail/c_api')
subdir('src')

if get_option('python')
  subdir('bindings/python')
else
  install_subdir('include/ascref', install_dir: get_option('includedir'), exclude_files: [
    'vendor/ascref_detail/c_api/generate.py',
    'vendor/ascref_detail/c_api/meson.build',
  ], exclude_directories: 'vendor/ascref_detail/other_names')
  subdir('include/ascref/vendor/ascref_detail/other_names')
  subdir('bindings/declarations')
  subdir('pkgconfig')
  subdir('src/driver')
endif

ascref_dep = declare_dependency(link_with: libascref, include_directories: public_includes,
  sources: c_api_calls)
meson.override_dependency('ascref', ascref_dep)

if get_option('examples') or get_option('tests')
  subdir('examples')
endif
if get_option('tests') or get_option('fuzz')
  subdir('tests/oracle')
  subdir('fuzz')
endif
if get_option('tests')
  subdir('tests')
endif
if get_option('bench')
  subdir('tests/bench')
endif
