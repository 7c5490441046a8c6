input_dependencies = [core_dep, gio, icu, sqlite, math]
foreach name : ['expat', 'icu-i18n', 'libarchive', 'zlib']
  input_dependencies += dependency(name)
endforeach

clue_sources = files(
  'layout/body.c',
  'layout/candidates.c',
  'layout/clues.c',
  'layout/glance.c',
  'layout/notes.c',
  'layout/survey.c',
  'layout/tables.c',
)

input_dep = declare_dependency(
  link_with: static_library(
    'input',
    clue_sources,
    'columns.c',
    'container.c',
    'contents.c',
    'database.c',
    'encoding.c',
    'error.c',
    'gzip.c',
    'input.c',
    'layout/bars.c',
    'layout/delimiter.c',
    'layout/finder.c',
    'layout/network.c',
    'layout/titles.c',
    'layout/trial.c',
    'number-text.c',
    'portal.c',
    'row-estimate.c',
    'source.c',
    'stream.c',
    'temporary.c',
    'unpacking.c',
    'workbook/cache.c',
    'workbook/prefetch.c',
    'workbook/shared-strings.c',
    'workbook/sheet.c',
    'workbook/styles.c',
    'workbook/workbook.c',
    'workbook/xml.c',
    dependencies: input_dependencies,
  ),
  dependencies: input_dependencies,
)
