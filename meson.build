project('ascref', 'c', 'cpp',
  version: '1.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.1',
  default_options: ['c_std=c11', 'cpp_std=c++17', 'warning_level=3', 'buildtype=release'],
)

cpp = meson.get_compiler('cpp')
public_includes = include_directories('include', 'include/ascref/vendor')

# Each folder of an installation: where it is from the prefix, and where to install into it. The
# Python package is a prefix of its own.
folders = {}
destinations = {}
if get_option('python')
  python = import('python').find_installation(pure: false)
  folders = {'bindir': 'bin', 'datadir': 'share', 'includedir': 'include', 'libdir': 'lib'}
  foreach name, folder : folders
    destinations += {name: python.get_install_dir() / 'ascref' / folder}
  endforeach
else
  foreach name : ['bindir', 'datadir', 'includedir', 'libdir']
    folders += {name: get_option(name)}
  endforeach
  destinations = folders
endif

subdir('include/ascref/vendor/ascref_detail/c_api')
subdir('src')

install_subdir('include/ascref', install_dir: destinations['includedir'], exclude_files: [
  'vendor/ascref_detail/c_api/generate.py',
  'vendor/ascref_detail/c_api/meson.build',
], exclude_directories: 'vendor/ascref_detail/other_names')
subdir('include/ascref/vendor/ascref_detail/other_names')
subdir('bindings/declarations')
subdir('pkgconfig')
subdir('src/driver')
if get_option('python')
  subdir('bindings/python')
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
