app_sources += files(
  'chart.c',
  'columns-view.c',
  'figure-table.c',
  'history-view.c',
  'memory-view.c',
  'partition-order.c',
  'partitions-view.c',
  'places.c',
  'profiler.c',
  'suggested-keys.c',
  'trend.c',
)

ui_files += [
  'columns-view.ui',
  'figure-table.ui',
  'figures.css',
  'history-view.ui',
  'memory-view.ui',
  'partitions-view.ui',
  'suggested-keys.ui',
  'trend.ui',
]
