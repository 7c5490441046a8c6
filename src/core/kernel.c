/* Chooses among the kernels at run time. */
#include "core/kernel.h"

static bool always(void)
{
    return true;
}

#if defined(__x86_64__)
static bool has_avx2(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("pclmul") &&
           __builtin_cpu_supports("popcnt");
}

static bool has_avx512(void)
{
    return has_avx2() && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512vbmi2");
}
#endif

static const DupKernel kernels[] = {
#if defined(__x86_64__)
    {"avx512", has_avx512, dup_locate_avx512},
    {"avx2", has_avx2, dup_locate_avx2},
    {"sse2", always, dup_locate_sse2},
#elif defined(__aarch64__)
    {"neon", always, dup_locate_neon},
#endif
    {"plain", always, dup_locate_plain},
};

const DupKernel *dup_kernel_get(size_t index)
{
    for (size_t i = 0; i < sizeof kernels / sizeof *kernels; i++)
        if (kernels[i].runs_here() && index-- == 0)
            return &kernels[i];
    return NULL;
}

const char *dup_kernel_name(const DupKernel *kernel)
{
    return kernel->name;
}
