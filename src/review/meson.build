review_uses = [check_dep, xxhash]
review_dep = declare_dependency(
  link_with: static_library(
    'review',
    'result.c',
    'row-index.c',
    'row-set.c',
    dependencies: review_uses,
  ),
  dependencies: review_uses,
)
