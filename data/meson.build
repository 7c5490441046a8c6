datadir = get_option('datadir')
names = {
  'application_id': application_id,
  'resource_path': resource_path,
  'version': meson.project_version(),
}

if get_option('gui')
  schema = configure_file(
    input: 'dupflag.gschema.xml.in',
    output: application_id + '.gschema.xml',
    configuration: names,
    install_dir: datadir / 'glib-2.0/schemas',
  )
  # For running from the build tree, with GSETTINGS_SCHEMA_DIR set to schema_dir.
  schema_dir = meson.current_build_dir()
  compiled_schemas = custom_target(
    input: schema,
    output: 'gschemas.compiled',
    command: [find_program('glib-compile-schemas'), '--strict', '@OUTDIR@'],
    build_by_default: true,
  )
  meson.add_devenv({'GSETTINGS_SCHEMA_DIR': schema_dir})

  install_data(
    'icons/dupflag.svg',
    'icons/dupflag-symbolic.svg',
    rename: [
      'scalable/apps' / application_id + '.svg',
      'symbolic/apps' / application_id + '-symbolic.svg',
    ],
    install_dir: datadir / 'icons/hicolor',
  )
endif
