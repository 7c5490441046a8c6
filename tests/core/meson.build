model_dep = declare_dependency(
  link_with: static_library('model', 'model.c', dependencies: [core_dep, gio]),
  include_directories: include_directories('.'),
)

foreach name : ['bloom', 'exact-set', 'matching', 'scanner']
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: [core_dep, gio, model_dep])
  test('core-' + name, program, kwargs: test_options)
endforeach

# check-neon builds this for Arm. It is built here too so that the linters see it.
executable('compare-kernels', 'compare-kernels.c', dependencies: core_dep)
