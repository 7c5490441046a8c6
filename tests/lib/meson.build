foreach name : ['arrow', 'cells', 'saved']
  program = executable(
    'test-' + name,
    'test-' + name + '.c',
    dependencies: [libdupflag_dep, gio, xxhash],
  )
  test('lib-' + name, program, kwargs: test_options)
endforeach

test('lib-exports', find_program('test-exports'), args: libdupflag)
