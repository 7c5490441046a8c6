expect_dep = declare_dependency(
  link_with: static_library('expect', 'expect.c', dependencies: support_dep),
  dependencies: support_dep,
)

exporting_uses = [dependency('libarchive'), expect_dep, json, output_dep]
exporting = static_library('exporting', 'exporting.c', dependencies: exporting_uses)

foreach name : ['database', 'delimited', 'destination', 'format', 'report', 'workbook']
  program = executable(
    'test-' + name,
    'test-@0@.c'.format(name),
    link_with: exporting,
    dependencies: exporting_uses,
  )
  test(
    'output-' + name,
    program,
    suite: name in ['delimited', 'report'] ? 'threads' : [],
    kwargs: test_options,
  )
endforeach
