output_uses = [
  check_dep,
  dependency('icu-i18n'),
  dependency('libdeflate'),
  dependency('libzstd'),
  dependency('xlsxwriter'),
  icu,
  sqlite,
]

output_dep = declare_dependency(
  link_with: static_library(
    'output',
    'clashes.c',
    'compressor.c',
    'counts.c',
    'database.c',
    'delimited.c',
    'destination.c',
    'export.c',
    'facts.c',
    'format.c',
    'formula.c',
    'json.c',
    'workbook-cell.c',
    'workbook.c',
    'writer.c',
    dependencies: output_uses,
  ),
  dependencies: output_uses,
)
