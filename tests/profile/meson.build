foreach name : ['forecast', 'profile', 'spellings']
  program = executable(
    'test-' + name,
    'test-' + name + '.c',
    'profiling.c',
    dependencies: [profile_dep, support_dep],
  )
  test('profile-' + name, program, suite: 'threads', kwargs: test_options)
endforeach

test(
  'profile-command',
  executable(
    'test-command',
    'test-command.c',
    link_with: command,
    dependencies: [expect_dep, json],
  ),
  depends: dupflag,
  kwargs: test_options,
)
