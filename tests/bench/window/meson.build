executable('feel', 'feel.c', dependencies: harness_dep)
