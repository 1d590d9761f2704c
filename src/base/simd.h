/* Vector instructions, chosen at run time, with a portable path beside them. */
#ifndef KS_BASE_SIMD_H
#define KS_BASE_SIMD_H

#include <stdbool.h>

#if defined(__x86_64__)
#define KS_HAVE_AVX2 1
#define KS_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt,pclmul")))
#else
#define KS_HAVE_AVX2 0
#define KS_AVX2
#endif

/* For a body that is written once and compiled into both a KS_AVX2 and a portable caller. */
#define KS_INLINE static inline __attribute__((always_inline))

/* Whether to call KS_AVX2 functions. Setting $KERNSCOPE_PORTABLE makes it false. */
extern bool ks_use_avx2;

#endif
