# The host code registers itself as it is loaded, so nothing names it and it must be linked whole.
top_scores_host = declare_dependency(
  link_whole: static_library('top_scores_host', 'host.cpp', dependencies: ascref_dep),
  dependencies: ascref_dep,
)
top_scores_tiling = custom_target(output: 'top_scores_tiling.h', capture: true,
  command: executable('declare', 'declare.cpp', dependencies: top_scores_host))
examples += {'top_scores': executable('top_scores', 'main.cpp', 'kernel.cpp', top_scores_tiling,
  cpp_args: ['-DDTYPE_SCORES=float', '-include', top_scores_tiling.full_path()],
  dependencies: top_scores_host)}
