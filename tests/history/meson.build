foreach name : ['history', 'store']
  program = executable(
    'test-' + name,
    'test-' + name + '.c',
    dependencies: [history_dep, sqlite, support_dep],
  )
  test('history-' + name, program, kwargs: test_options)
endforeach

test(
  'history-command',
  executable(
    'test-command',
    'test-command.c',
    link_with: command,
    dependencies: [expect_dep, history_dep, json],
  ),
  depends: dupflag,
  kwargs: test_options,
)
