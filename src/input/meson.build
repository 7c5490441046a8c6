input_dependencies = [core_dep, gio, icu, dependency('icu-i18n')]

input_dep = declare_dependency(
  link_with: static_library(
    'input',
    'columns.c',
    'container.c',
    'encoding.c',
    'error.c',
    'finder.c',
    'input.c',
    'row-estimate.c',
    'source.c',
    'stream.c',
    'temporary.c',
    dependencies: input_dependencies,
  ),
  dependencies: input_dependencies,
)
