emulated = executable('emulated', 'oracle/emulated.c', dependencies: targets_dep)

foreach name, program : examples
  foreach chip : ['950', 'a2']
    test(f'@name@ on @chip@', program, env: {'ASCREF_OPTIONS': f'chip=@chip@,warnings=error'},
         suite: 'slow', timeout: 300)
  endforeach
endforeach

if meson.is_cross_build()
  test('differential on neon', emulated, args: 'neon', suite: 'slow', timeout: 600)
  subdir_done()
endif

qemu = find_program('qemu-x86_64', required: false)
if qemu.found() and highway.found() and host_machine.cpu_family() == 'x86_64' and get_option('b_sanitize') == 'none'
  foreach cpu, isa : {'Nehalem': 'sse4', 'qemu64': 'portable'}
    test('differential on ' + cpu, qemu, args: ['-cpu', cpu, emulated, isa], suite: 'slow', timeout: 600)
  endforeach
endif

cmocka = dependency('cmocka')
suite_dep = declare_dependency(
  link_with: static_library('suite', 'support/suite.c', dependencies: [ascref_dep, cmocka]),
  dependencies: [options_dep, rewriter_target_dep, cmocka, dependency('threads')],
)

# Each folder adds its suites: a name, and the files of one test program.
suites = {
  'corpus': files('oracle/corpus.c'),
  'differential': files('oracle/differential.c'),
  'long_sorts': files('oracle/long_sorts.cpp'),
  'results': files('oracle/results.c'),
}
subdir('abi')
subdir('fronts')
subdir('operators')
subdir('rules')

# What the vendor headers can see of a kernel's arrays depends on how the kernel is compiled.
# The C front is quick to compile, so it is built both ways. The others get one way from each compiler.
unoptimised = ['optimization=0', 'cpp_std=c++20']
slow_suites = ['allocations', 'differential']

foreach name, sources : suites
  variants = {'': []}
  if name.startswith('c_api')
    variants += {'_O0_cpp20': unoptimised}
  elif (name.startswith('ascendc') or name.startswith('operator')) and cpp.get_id() == 'clang'
    variants = {'': unoptimised}
  elif name == 'reports'
    variants = {'': ['debug=true']}  # call stacks take their lines from it
  endif
  foreach suffix, options : variants
    test(name + suffix,
      executable('test_' + name + suffix, sources, override_options: options,
        dependencies: [suite_dep, name == 'spellings' ? fronts_dep : []]),
      protocol: 'tap',
      suite: name in slow_suites ? ['slow'] : [],
      # Meson has malloc fill each block, which would touch all that a thousand cores only reserve.
      env: {'CMOCKA_MESSAGE_OUTPUT': 'TAP'} + (name == 'launch' ? {'MALLOC_PERTURB_': '0'} : {}),
      workdir: meson.project_source_root() / 'fuzz/corpus',
      timeout: 1800,
    )
  endforeach
endforeach
