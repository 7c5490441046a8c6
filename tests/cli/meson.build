command = static_library(
  'command',
  'command.c',
  c_args: '-DTEST_DUPFLAG="@0@"'.format(dupflag.full_path()),
  dependencies: expect_dep,
)

foreach name : ['cases', 'faults', 'settings', 'usage']
  program = executable(
    'test-' + name,
    'test-@0@.c'.format(name),
    link_with: command,
    dependencies: [check_dep, expect_dep, json],
  )
  test('cli-' + name, program, depends: dupflag, kwargs: test_options)
endforeach
