foreach name : ['feel', 'last-row']
  executable(name, name + '.c', 'gauges.c', dependencies: harness_dep)
endforeach
