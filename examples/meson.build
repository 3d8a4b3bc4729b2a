examples = {}
foreach name, sources : {
  'demo': ['demo.c', 'topk.c'],
  'sort_million': ['sort_million.c', 'stream_sort.c'],
  'own_instruction': ['own_instruction.c'],
  'routing': ['routing.cpp'],
}
  examples += {name: executable(name, sources, dependencies: ascref_dep)}
endforeach
