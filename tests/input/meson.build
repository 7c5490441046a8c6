packing_dependencies = [input_dep, support_dep]
packing_dep = declare_dependency(
  link_with: static_library('packing', 'packing.c', dependencies: packing_dependencies),
  include_directories: include_directories('.'),
  dependencies: packing_dependencies,
)

names = ['columns', 'database', 'layout', 'saved-forms', 'skipping', 'streams', 'text', 'workbook']
foreach name : names
  sources = ['test-' + name + '.c'] + (name == 'layout' ? ['layout-cases.c'] : [])
  program = executable('test-' + name, sources, dependencies: [packing_dep, check_dep, json])
  test('input-' + name, program, suite: name == 'streams' ? 'threads' : [], kwargs: test_options)
endforeach
