# To fuzz, with TARGET one of those below:
#   CC=clang meson setup build-fuzz -Dfuzzers=true -Dgui=false -Db_sanitize=address,undefined \
#     -Db_lundef=false -Dc_args=-fsanitize=fuzzer-no-link
#   ninja -C build-fuzz tests/fuzz/fuzz-TARGET
#   mkdir corpus && build-fuzz/tests/fuzz/fuzz-TARGET corpus tests/fuzz/seeds/TARGET
fuzzing = get_option('fuzzers')
fuzz_support = static_library(
  'fuzz-support',
  'target.c',
  fuzzing ? [] : 'replay.c',
  dependencies: packing_dep,
)

foreach name : ['layout', 'scanner', 'workbook']
  program = executable(
    'fuzz-' + name,
    'fuzz-' + name + '.c',
    link_with: fuzz_support,
    link_args: fuzzing ? '-fsanitize=fuzzer' : [],
    dependencies: packing_dep,
  )
  if not fuzzing
    seeds = meson.current_source_dir() / 'seeds' / name
    test('fuzz-' + name, program, args: seeds, kwargs: test_options)
  endif
endforeach
