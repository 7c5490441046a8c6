app_sources += files(
  'grid-columns.c',
  'grid-copy.c',
  'grid-input.c',
  'grid-layout.c',
  'grid-paint.c',
  'grid-view.c',
  'grid.c',
  'group-list.c',
  'group-notes.c',
  'groups-view.c',
  'line.c',
  'listing.c',
  'review.c',
  'row-notes.c',
  'rows-view.c',
  'saved-choices.c',
)

ui_files += ['groups-view.ui', 'rows-view.ui', 'rows.css']
