foreach name : ['history', 'store']
  program = executable(
    'test-' + name,
    'test-' + name + '.c',
    dependencies: [history_dep, sqlite, support_dep],
  )
  test('history-' + name, program, kwargs: test_options)
endforeach
