history_dep = declare_dependency(
  link_with: static_library(
    'history',
    'decisions.c',
    'history.c',
    'store.c',
    'wording.c',
    dependencies: [output_dep, sqlite],
  ),
  dependencies: output_dep,
)
