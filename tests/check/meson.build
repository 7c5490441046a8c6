foreach name : ['check', 'memory', 'model']
  program = executable(
    'test-' + name,
    'test-' + name + '.c',
    'recorder.c',
    c_args: '-DSANITIZED=' + (get_option('b_sanitize') == 'none' ? '0' : '1'),
    dependencies: [check_dep, support_dep],
  )
  test('check-' + name, program, suite: 'threads', kwargs: test_options)
endforeach
