generate = executable('generate', 'generate.c', dependencies: gio)

if get_option('gui')
  subdir('window')
endif
