decoders = []
foreach family : families
  decoders += f'decode_@family@.c'
endforeach

targets = static_library('targets', decoders,
  'bend.c', 'cubes.c', 'decoder.c', 'program.c', 'seeded.c',
  'blocks.c', 'constraints.c', 'hosted.c', 'results.c', 'sequences.c', 'threads.c',
  dependencies: [oracle_dep, dependency('threads')],
)
targets_dep = declare_dependency(link_with: targets, include_directories: '.', dependencies: oracle_dep)

# These targets have a parser that is not ours judge the JSON, and a cross build may lack it.
if meson.is_cross_build()
  subdir_done()
endif
jansson = dependency('jansson')
options_dep = declare_dependency(
  link_with: static_library('options_target',
    'option_values.c', 'options.c', 'output.c', 'printing.c', 'reports.c', 'suppressions.c',
    dependencies: [targets_dep, jansson],
  ),
  dependencies: [targets_dep, jansson],
)

rewriter_target_dep = declare_dependency(
  link_with: static_library('rewriter_target', 'rewriter.cpp', dependencies: rewriter_dep),
  dependencies: rewriter_dep,
)

# Its tables are long and run once each, so optimising them would cost more than it saves.
fronts_dep = declare_dependency(
  link_with: static_library('fronts_target',
    'fronts/ascendc.cpp', 'fronts/ascendc_vector.cpp', 'fronts/ascendc_registers.cpp',
    'fronts/c_api.cpp', 'fronts/c_api_registers.cpp', 'fronts/exports.c', 'fronts/spy.cpp',
    override_options: ['optimization=0', 'cpp_std=c++20'],
    dependencies: targets_dep,
  ),
  dependencies: targets_dep,
)

executable('top_up', 'top_up.c', link_language: 'cpp', dependencies: targets_dep)

if get_option('fuzz')
  foreach name : ['results', 'constraints', 'sequences', 'blocks', 'threads', 'options', 'reports', 'rewriter', 'fronts']
    executable(name, 'entry.c',
      c_args: '-DFUZZ_TARGET=fuzz_' + name,
      link_args: get_option('fuzz_engine').split(),
      link_language: 'cpp',
      dependencies: [options_dep, rewriter_target_dep, fronts_dep],
    )
  endforeach
endif
