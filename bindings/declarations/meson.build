custom_target(
  input: meson.project_source_root() / 'include/ascref/binding.h',
  output: 'binding.cdef',
  depfile: 'binding.d',
  command: [find_program('flatten.py'), '@OUTPUT@', '@DEPFILE@', '@INPUT@', meson.get_compiler('c').cmd_array()],
  install: true,
  install_dir: destinations['includedir'] / 'ascref',
)
