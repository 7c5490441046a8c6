review_sources = files(
  'choices.c',
  'conflicts.c',
  'fingerprint.c',
  'groups.c',
  'partition-rows.c',
  'result.c',
  'row-index.c',
  'row-reader.c',
  'row-set.c',
  'search.c',
  'sieve.c',
)

review_dep = declare_dependency(
  link_with: static_library('review', review_sources, dependencies: [check_dep, xxhash]),
  dependencies: check_dep,
)
