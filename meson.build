project(
  'dupflag',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

application_id = 'io.github.dupflag.Dupflag'
resource_path = '/' + application_id.replace('.', '/')

cc = meson.get_compiler('c')
i18n = import('i18n')

config = configuration_data()
config.set_quoted('DUP_APPLICATION_ID', application_id)
config.set_quoted('DUP_RESOURCE_PATH', resource_path)
config.set_quoted('DUP_VERSION', meson.project_version())
config.set_quoted('DUP_LOCALE_DIR', get_option('prefix') / get_option('localedir'))
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
configure_file(output: 'config.h', configuration: config)

# The version macros make the compiler refuse anything newer than Debian 12 has.
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  '-fvisibility=hidden',
  '-Wno-unused-parameter',
  '-Wno-missing-field-initializers',
  '-Wmissing-prototypes',
  '-Wshadow',
  '-Wformat-security',
  language: 'c',
)

includes = include_directories('.', 'src')

csv = cc.find_library('csv', has_headers: 'csv.h')
gio = dependency('gio-2.0', version: '>= 2.74')
icu = dependency('icu-uc')
math = cc.find_library('m', required: false)
sqlite = dependency('sqlite3')
xxhash = dependency('libxxhash', version: '>= 0.8').partial_dependency(compile_args: true)

# Each layer uses only those listed before it.
subdir('src/core')
subdir('src/lib')
subdir('src/input')
subdir('src/check')
subdir('src/review')
subdir('src/output')
subdir('src/profile')
subdir('src/history')
subdir('src/cli')
subdir('data')
if get_option('gui')
  subdir('src/app')
endif
subdir('po')
if get_option('tests')
  subdir('tests')
endif
