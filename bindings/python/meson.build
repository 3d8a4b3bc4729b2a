install_subdir('ascref',
  install_dir: python.get_install_dir(),
  install_tag: 'python-runtime',
  exclude_directories: ['__pycache__', 'pypto/__pycache__'],
)
install_data('libascref.ld', rename: 'libascref.so', install_dir: destinations['libdir'])
shared_library('ascref', 'forward.c',
  link_args: ['-Wl,--no-as-needed', libascref.full_path(), '-Wl,-rpath,$ORIGIN/lib'],
  link_depends: libascref,
  install: true,
  install_dir: python.get_install_dir() / 'ascref',
)
