sealed = find_program('sealed')

harness_dep = declare_dependency(
  link_with: static_library(
    'harness',
    'harness.c',
    c_args: '-DSCHEMA_DIR="@0@"'.format(meson.project_build_root() / 'src/app'),
    dependencies: [app_dep.partial_dependency(compile_args: true, includes: true), support_dep],
  ),
  dependencies: [app_dep, support_dep],
)

subdir('rows')
subdir('figures')
