dupflag = executable(
  'dupflag',
  'check-command.c',
  'main.c',
  'options.c',
  'progress-line.c',
  'summary-text.c',
  'terminal.c',
  dependencies: [history_dep, output_dep, profile_dep],
  install: true,
)
