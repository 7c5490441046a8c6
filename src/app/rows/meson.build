app_sources += files(
  'review.c',
  'saved-choices.c',
)
