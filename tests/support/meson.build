support_dep = declare_dependency(
  link_with: static_library('support', 'files.c', dependencies: gio),
  include_directories: include_directories('..'),
  dependencies: gio,
)
