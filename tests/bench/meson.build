prefix = get_option('vqsort_prefix')
if prefix == ''
  vqsort = dependency('libhwy-contrib', include_type: 'system')
  vqsort = [vqsort, dependency('libhwy', include_type: 'system')]
else
  vqsort = declare_dependency(
    compile_args: ['-isystem', prefix / 'include'],
    link_args: ['-L' + prefix / 'lib', '-Wl,-rpath,' + prefix / 'lib', '-lhwy_contrib', '-lhwy'],
  )
endif
# Without the last flag, Highway 1.0.3 refuses to compile for a recent CPU.
baselines = static_library('baselines', 'baselines.cpp', dependencies: vqsort,
  cpp_args: ['-O3', '-march=native', '-DHWY_WANT_AVX3_DL'])
executable('sorts', 'sorts.cpp', 'race.cpp', link_with: baselines, dependencies: [ascref_dep, vqsort])
executable('overheads', 'overheads.cpp', 'race.cpp', dependencies: [ascref_dep, dependency('threads')])
executable('releases', 'releases.cpp', 'race.cpp', include_directories: public_includes, dependencies: dependency('dl'))
executable('routing_releases', 'routing_releases.cpp', 'race.cpp')
executable('routing_launches', 'routing_launches.cpp', dependencies: ascref_dep)
plain_loops = static_library('plain_loops', 'plain_loops.cpp', cpp_args: ['-O3', '-march=native', '-fno-math-errno'])
executable('stacks', 'stacks.cpp', 'race.cpp', dependencies: ascref_dep)
executable('device', 'device.cpp', 'race.cpp', dependencies: ascref_dep)
executable('crosslane', 'crosslane.cpp', 'race.cpp', dependencies: ascref_dep)
executable('elementwise', 'elementwise.cpp', 'race.cpp', link_with: plain_loops, dependencies: ascref_dep)
executable('registers', 'registers.cpp', dependencies: ascref_dep)
executable('threads', 'threads.cpp', 'race.cpp', dependencies: ascref_dep)
