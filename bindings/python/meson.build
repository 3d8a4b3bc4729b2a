install_subdir('ascref',
  install_dir: python.get_install_dir(),
  install_tag: 'python-runtime',
  exclude_directories: ['__pycache__', 'pypto/__pycache__'],
)
install_data('libascref.ld', rename: 'libascref.so', install_dir: destinations['libdir'])
