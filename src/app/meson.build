gnome = import('gnome')

app_sources = files(
  'application.c',
  'column-title.c',
  'document.c',
  'drop-down.c',
  'export-dialog.c',
  'export-plan.c',
  'file-chooser.c',
  'job.c',
  'key-list.c',
  'mend.c',
  'message.c',
  'method-panel.c',
  'notices.c',
  'opening.c',
  'option-entry.c',
  'options.c',
  'pace.c',
  'preferences.c',
  'recorder.c',
  'rough.c',
  'sidebar.c',
  'start-page.c',
  'suggester.c',
  'summary-bar.c',
  'view.c',
  'window.c',
  'workspace.c',
)

# Names of files in ui/. Every style sheet among them is loaded at start-up.
ui_files = [
  'earlier-file.ui',
  'export-dialog.ui',
  'key-list.ui',
  'method-panel.ui',
  'notice.ui',
  'notices.ui',
  'shortcuts.ui',
  'sidebar.ui',
  'start-page.ui',
  'style.css',
  'summary-bar.ui',
  'window.ui',
  'workspace.ui',
]

subdir('rows')
subdir('figures')

resource_entries = []
foreach name : ui_files
  resource_entries += '<file>@0@</file>'.format(name)
endforeach
resources = gnome.compile_resources(
  'resources',
  configure_file(
    input: 'resources.xml.in',
    output: 'resources.xml',
    configuration: {
      'application_id': application_id,
      'prefix': resource_path,
      'files': '\n    '.join(resource_entries),
    },
  ),
  source_dir: [meson.project_source_root() / 'ui', meson.project_source_root() / 'data'],
  c_name: 'dup',
)

# Beside the program, so that it also runs from the build tree.
compiled_schema = custom_target(
  input: schema_file,
  output: 'gschemas.compiled',
  command: [
    find_program('glib-compile-schemas'),
    '--strict',
    '--targetdir=@OUTDIR@',
    meson.project_build_root() / 'data',
  ],
)

app_uses = [
  dependency('libadwaita-1', version: '>= 1.2'),
  dependency('gtk4', version: '>= 4.8'),
  history_dep,
  icu,
  math,
  output_dep,
  profile_dep,
  review_dep,
]

# Linked whole, because nothing refers to the code that registers the resources.
app_dep = declare_dependency(
  link_whole: static_library('app', app_sources, resources, compiled_schema, dependencies: app_uses),
  dependencies: app_uses,
)

dupflag_gui = executable('dupflag-gui', 'main.c', dependencies: app_dep, install: true)
