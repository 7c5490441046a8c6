core_needs = [csv, icu, math, xxhash]

kernels = {'plain': []}
if host_machine.cpu_family() == 'x86_64'
  avx2 = ['-mavx2', '-mbmi', '-mbmi2', '-mpclmul', '-mpopcnt']
  kernels += {'sse2': [], 'avx2': avx2, 'avx512': avx2 + ['-mavx512bw', '-mavx512vbmi2']}
elif host_machine.cpu_family() == 'aarch64'
  kernels += {'neon': []}
endif

kernel_libraries = []
foreach name, flags : kernels
  kernel_libraries += static_library(
    'kernel-' + name,
    'kernels' / name + '.c',
    # Left to itself, the compiler packs the loop's counters into vector registers, and loses by it.
    c_args: flags + ['-fno-tree-slp-vectorize'],
    include_directories: includes,
  )
endforeach

core_dep = declare_dependency(
  link_with: static_library(
    'core',
    'batch.c',
    'bloom.c',
    'bloom-plan.c',
    'buffer.c',
    'cell.c',
    'exact-set.c',
    'kernel.c',
    'keys.c',
    'ledger.c',
    'line-ends.c',
    'matching.c',
    'pages.c',
    'scanner.c',
    link_whole: kernel_libraries,
    include_directories: includes,
    dependencies: core_needs,
  ),
  include_directories: includes,
  dependencies: core_needs,
)
