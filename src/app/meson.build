gnome = import('gnome')

app_sources = files(
  'document.c',
  'format.c',
  'job.c',
  'view.c',
)

# Names of files in ui/. Every style sheet among them is loaded at start-up.
ui_files = [
  'style.css',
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
    configuration: {'prefix': resource_path, 'files': '\n    '.join(resource_entries)},
  ),
  source_dir: meson.project_source_root() / 'ui',
  c_name: 'dup',
)

app_uses = [
  dependency('libadwaita-1', version: '>= 1.2'),
  dependency('gtk4', version: '>= 4.8'),
  dependency('icu-i18n'),
  history_dep,
  icu,
  math,
  output_dep,
  profile_dep,
  review_dep,
]

# Linked whole, because nothing refers to the code that registers the resources.
app_dep = declare_dependency(
  link_whole: static_library('app', app_sources, resources, dependencies: app_uses),
  dependencies: app_uses,
)
