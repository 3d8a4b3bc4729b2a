# Outside the system's prefix the loader would not find the library, so clients get a run path.
configure_file(
  input: 'ascref.pc.in',
  output: 'ascref.pc',
  configuration: {
    'prefix': get_option('prefix'),
    'libdir': '${prefix}' / get_option('libdir'),
    'includedir': '${prefix}' / get_option('includedir'),
    'version': meson.project_version(),
    'rpath': get_option('prefix') == '/usr' ? '' : '-Wl,-rpath,${libdir} ',
  },
  install_dir: get_option('libdir') / 'pkgconfig',
)
