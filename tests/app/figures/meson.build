test(
  'app-figures',
  sealed,
  args: executable('test-figures', 'test-figures.c', dependencies: harness_dep),
  suite: 'window',
  kwargs: test_options,
)
