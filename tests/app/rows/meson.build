foreach name : ['groups-view', 'rows-view']
  test(
    name,
    sealed,
    args: executable(name, 'test-' + name + '.c', 'fixture.c', dependencies: harness_dep),
    suite: 'window',
    kwargs: test_options,
  )
endforeach
