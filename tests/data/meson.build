# Tests of what ships beside the programs: the manual, the completion and the desktop's files.
source_root = meson.project_source_root()

test(
  'documented-commands',
  find_program('test-documented-commands'),
  args: [dupflag, source_root],
  kwargs: test_options,
)
test(
  'manual-and-completion',
  find_program('test-manual-and-completion'),
  args: [dupflag, manual_file, completion_file],
  kwargs: test_options,
)
test('manual-syntax', find_program('mandoc'), args: ['-Tlint', '-Wwarning', manual_file])

if not get_option('gui')
  subdir_done()
endif

# The manifest cannot take the ID from the build, so it is held to it here.
test(
  'flatpak-id',
  find_program('grep'),
  args: ['-Fx', 'id: ' + application_id, source_root / 'flatpak' / application_id + '.yml'],
)
test('desktop-file', find_program('desktop-file-validate'), args: desktop_file)
test(
  'settings-schema',
  find_program('glib-compile-schemas'),
  args: ['--strict', '--dry-run', meson.project_build_root() / 'data'],
)

metainfo_with_screenshots = configure_file(
  input: metainfo_template,
  output: application_id + '.metainfo.xml',
  configuration: template_values + {
    'screenshot_url': 'https://example.org',
    'screenshots_begin': '',
    'screenshots_end': '',
  },
)
test(
  'metainfo',
  find_program('appstreamcli'),
  args: ['validate', '--no-net', metainfo_file, metainfo_with_screenshots],
)
test(
  'screenshots',
  find_program('test-screenshots'),
  args: [metainfo_with_screenshots, source_root / 'docs/images'],
)
