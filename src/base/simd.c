#include "base/simd.h"

#include <stdlib.h>

bool ks_use_avx2;

#if KS_HAVE_AVX2
__attribute__((constructor)) static void detect(void)
{
    __builtin_cpu_init();
    ks_use_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
                  __builtin_cpu_supports("pclmul") && !getenv("KERNSCOPE_PORTABLE");
}
#endif
