history_dep = declare_dependency(
  link_with: static_library(
    'history',
    'decisions.c',
    'history.c',
    'store.c',
    dependencies: [check_dep, sqlite],
  ),
  dependencies: check_dep,
)
