foreach name : ['forecast', 'profile', 'spellings']
  program = executable(
    'test-' + name,
    'test-' + name + '.c',
    'profiling.c',
    dependencies: [profile_dep, support_dep],
  )
  test('profile-' + name, program, suite: 'threads', kwargs: test_options)
endforeach
