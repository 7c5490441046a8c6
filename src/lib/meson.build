libdupflag = shared_library(
  'dupflag',
  'arrow.c',
  'arrow-column.c',
  'cells.c',
  'check.c',
  'error.c',
  'line.c',
  'options.c',
  'saved.c',
  dependencies: core_dep,
  version: meson.project_version(),
  install: true,
)
install_headers('dupflag.h')

import('pkgconfig').generate(libdupflag, description: 'Flags the repeated rows of a table')

libdupflag_dep = declare_dependency(
  link_with: libdupflag,
  include_directories: [includes, include_directories('.')],
)
