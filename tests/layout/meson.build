# Not linked with the network, which does not compile until it is fitted to changed clues.
executable(
  'print-clues',
  'print-clues.c',
  '../input/layout-cases.c',
  clue_sources,
  include_directories: include_directories('../input'),
  dependencies: input_dependencies,
)

test(
  'layout-examples',
  find_program('python3'),
  args: ['-B', files('score.py'), dupflag, files('examples/exports.txt', 'examples/statistics.txt')],
  kwargs: test_options + {'protocol': 'exitcode'},
)
