examples = {}
# So that a diagnostic names its file from the top of the project, when built by ./dev.
from_the_top = cpp.get_supported_arguments('-fmacro-prefix-map=../../=')
foreach name, sources : {
  'demo': ['demo.c', 'topk.c'],
  'sort_million': ['sort_million.c', 'stream_sort.c'],
  'own_instruction': ['own_instruction.c'],
  'routing': ['routing.cpp'],
}
  examples += {name: executable(name, sources, c_args: from_the_top, dependencies: ascref_dep)}
endforeach
subdir('top_scores')
