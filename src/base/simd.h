/* Vector instructions, chosen at run time, with a portable path beside them. */
#ifndef KS_BASE_SIMD_H
#define KS_BASE_SIMD_H

#include <stdbool.h>
#include <stdint.h>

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

/* Text at any address, in a vector that every processor has. */
typedef char ks_bytes16 __attribute__((vector_size(16), aligned(1), may_alias));

/* The position of the first lane that a comparison made true, or 16. */
static inline unsigned ks_first_lane(ks_bytes16 lanes)
{
    typedef uint64_t words2 __attribute__((vector_size(16)));
    words2 halves = (words2)lanes;

    return halves[0]   ? (unsigned)__builtin_ctzll(halves[0]) / 8
           : halves[1] ? 8 + (unsigned)__builtin_ctzll(halves[1]) / 8
                       : 16;
}

#endif
