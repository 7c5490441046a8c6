dupflag = executable(
  'dupflag',
  'check-command.c',
  'history-command.c',
  'main.c',
  'options.c',
  'profile-command.c',
  'progress-line.c',
  'summary-text.c',
  'terminal.c',
  'text-table.c',
  dependencies: [history_dep, output_dep, profile_dep],
  install: true,
)
