targets = static_library('targets',
  'decoder.c', 'decode_control.c', 'decode_memory.c', 'decode_sort.c', 'decode_tile.c',
  'constraints.c', 'results.c', 'sequences.c',
  dependencies: oracle_dep,
)
targets_dep = declare_dependency(link_with: targets, include_directories: '.', dependencies: oracle_dep)

# A parser that is not ours judges the JSON. Without it, as in a cross build, that target is left out.
jansson = dependency('jansson', required: not meson.is_cross_build())
if jansson.found()
  options_dep = declare_dependency(
    link_with: static_library('options_target', 'options.c', dependencies: [oracle_dep, jansson]),
    dependencies: [targets_dep, jansson],
  )
endif

if get_option('fuzz')
  foreach name : ['results', 'constraints', 'sequences', 'options']
    executable(name, 'entry.c',
      c_args: '-DFUZZ_TARGET=fuzz_' + name,
      link_args: get_option('fuzz_engine').split(),
      link_language: 'cpp',
      dependencies: options_dep,
    )
  endforeach
endif
