test_env = environment({
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'GIO_USE_VFS': 'local',
  'GSETTINGS_BACKEND': 'memory',
  'LC_ALL': 'C.UTF-8',
  'LANGUAGE': '',
})
test_options = {'env': test_env, 'protocol': 'tap', 'timeout': 300}

json = dependency('json-glib-1.0')

subdir('support')
subdir('core')
subdir('lib')
subdir('input')
subdir('layout')
subdir('check')
subdir('review')
subdir('output')
subdir('cli')
subdir('profile')
subdir('history')
subdir('fuzz')
subdir('data')
if get_option('gui')
  subdir('app')
endif
subdir('bench')
