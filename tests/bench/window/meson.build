foreach name : ['estimates', 'feel', 'last-row']
  executable(name, name + '.c', 'gauges.c', dependencies: harness_dep)
endforeach
