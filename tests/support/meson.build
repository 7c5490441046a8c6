support_sources = ['files.c']
wrapped = []
if get_option('b_sanitize').contains('address')
  support_sources += 'leaks.c'
  wrapped += ['-Wl,--wrap=g_test_add_func', '-Wl,--wrap=g_test_add_data_func']
elif get_option('b_sanitize') == 'thread'
  support_sources += 'glib-locks.c'
  foreach name : ['mutex_lock', 'mutex_unlock', 'cond_wait_until', 'async_queue_push', 'async_queue_pop']
    wrapped += '-Wl,--wrap=g_' + name
  endforeach
endif

support_dep = declare_dependency(
  link_whole: static_library('support', support_sources, dependencies: gio),
  link_args: wrapped,
  include_directories: include_directories('..'),
  dependencies: gio,
)
