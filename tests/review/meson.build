review_test_uses = [output_dep, review_dep, support_dep]
table = static_library('table', 'table.c', dependencies: review_test_uses)

foreach name : ['choices', 'reading', 'result', 'row-set']
  test(
    'review-' + name,
    executable(name, 'test-' + name + '.c', link_with: table, dependencies: review_test_uses),
    suite: name == 'row-set' ? [] : 'threads',
    kwargs: test_options,
  )
endforeach
