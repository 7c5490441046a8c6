generate = executable('generate', 'generate.c', dependencies: gio)
