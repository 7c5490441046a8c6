sealed = find_program('sealed')

harness_dep = declare_dependency(
  link_with: static_library(
    'harness',
    'driver.c',
    'harness.c',
    c_args: '-DSCHEMA_DIR="@0@"'.format(meson.project_build_root() / 'src/app'),
    dependencies: [app_dep.partial_dependency(compile_args: true, includes: true), support_dep],
  ),
  dependencies: [app_dep, support_dep],
)

foreach name : ['access', 'export', 'window']
  test(
    'app-' + name,
    sealed,
    args: executable(
      'test-' + name,
      'test-@0@.c'.format(name),
      c_args: '-DDUPFLAG_FOLDER="@0@"'.format(meson.project_build_root() / 'src/cli'),
      dependencies: harness_dep,
    ),
    depends: dupflag,
    suite: 'window',
    kwargs: test_options,
  )
endforeach

subdir('rows')
subdir('figures')
