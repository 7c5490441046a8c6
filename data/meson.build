datadir = get_option('datadir')
names = {
  'application_id': application_id,
  'resource_path': resource_path,
  'version': meson.project_version(),
}

sample_file = files('sample.csv')
icon_file = files('icons/dupflag.svg')

if get_option('gui')
  schema_file = configure_file(
    input: 'dupflag.gschema.xml.in',
    output: application_id + '.gschema.xml',
    configuration: names,
    install_dir: datadir / 'glib-2.0/schemas',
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
endif
