profile_dep = declare_dependency(
  link_with: static_library(
    'profile',
    'census.c',
    'forecast.c',
    'key-finder.c',
    'profile.c',
    'sample.c',
    'short-pass.c',
    'sketch.c',
    'spelling.c',
    'tally.c',
    'values.c',
    'wording.c',
    dependencies: [math, output_dep, xxhash],
  ),
  dependencies: [math, output_dep],
)
