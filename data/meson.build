datadir = get_option('datadir')
sample_file = files('sample.csv')
icon_file = files('icons/dupflag.svg')
metainfo_template = files('dupflag.metainfo.xml.in')

# AppStream takes screenshots only by web address, so without one they are commented out.
screenshot_url = get_option('screenshot_url')
template_values = {
  'application_id': application_id,
  'bindir': get_option('prefix') / get_option('bindir'),
  'resource_path': resource_path,
  'version': meson.project_version(),
  'screenshot_url': screenshot_url,
  'screenshots_begin': screenshot_url == '' ? '<!--' : '',
  'screenshots_end': screenshot_url == '' ? '-->' : '',
}

completion_file = files('dupflag.bash')
install_data(
  completion_file,
  rename: 'dupflag',
  install_dir: datadir / 'bash-completion/completions',
)

manual_file = configure_file(input: 'dupflag.1.in', output: '@BASENAME@', configuration: template_values)
install_man(manual_file)

if not get_option('gui')
  subdir_done()
endif

install_symlink('dupflag-gui.1', pointing_to: 'dupflag.1', install_dir: get_option('mandir') / 'man1')

schema_file = configure_file(
  input: 'dupflag.gschema.xml.in',
  output: application_id + '.gschema.xml',
  configuration: template_values,
  install_dir: datadir / 'glib-2.0/schemas',
)

desktop_file = i18n.merge_file(
  type: 'desktop',
  input: configure_file(input: 'dupflag.desktop.in', output: '@PLAINNAME@', configuration: template_values),
  output: application_id + '.desktop',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'applications',
)

metainfo_file = i18n.merge_file(
  input: configure_file(input: metainfo_template, output: '@PLAINNAME@', configuration: template_values),
  output: application_id + '.metainfo.xml',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'metainfo',
)

install_data(
  icon_file,
  'icons/dupflag-symbolic.svg',
  rename: [
    'scalable/apps' / application_id + '.svg',
    'symbolic/apps' / application_id + '-symbolic.svg',
  ],
  install_dir: datadir / 'icons/hicolor',
)

import('gnome').post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: true,
  update_desktop_database: true,
)
