# Outside the system's prefix the loader would not find the library, so clients get a run path.
configure_file(
  input: 'ascref.pc.in',
  output: 'ascref.pc',
  configuration: {
    'prefix': get_option('python') ? '${pcfiledir}/../..' : get_option('prefix'),
    'libdir': '${prefix}' / folders['libdir'],
    'includedir': '${prefix}' / folders['includedir'],
    'version': meson.project_version(),
    'backtrace': backtrace_header == '' ? '' : '-lbacktrace ',
    'rpath': get_option('prefix') == '/usr' and not get_option('python') ? '' : '-Wl,-rpath,${libdir} ',
  },
  install_dir: destinations['libdir'] / 'pkgconfig',
)

# Projects link the vendor's libraries by name. Each is a linker script that stands for ours.
foreach name : [
  'acl_rt', 'ascend_dump', 'ascendalog', 'ascendc_runtime', 'ascendcl', 'c_sec', 'error_manager',
  'exe_graph', 'ge_common_base', 'graph', 'graph_base', 'mmpa', 'npu_drv', 'npu_drv_camodel',
  'platform', 'profapi', 'register', 'runtime', 'runtime_camodel', 'tiling_api', 'unified_dlog',
]
  install_data('vendor_library.ld', rename: 'lib' + name + '.so', install_dir: destinations['libdir'] / 'ascref')
endforeach

# The CMake packages lie under share/, which is searched before a project has enabled a language.
packages = destinations['datadir'] / 'cmake'
up_to_prefix = ''
foreach folder : (folders['datadir'] / 'cmake/ascref').split('/')
  up_to_prefix += '/..'
endforeach
from_prefix = folders + {'version': meson.project_version(), 'up_to_prefix': up_to_prefix}
foreach name : ['ascrefConfig.cmake', 'ascrefConfigVersion.cmake']
  configure_file(input: 'cmake' / name + '.in', output: name, configuration: from_prefix,
    format: 'cmake@', install_dir: packages / 'ascref')
endforeach
install_subdir('cmake/ASC', install_dir: packages)
