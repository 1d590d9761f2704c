/* What every unit test includes. */
#ifndef KS_TESTS_SUPPORT_H
#define KS_TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <math.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_close(got, want) assert_true(fabs((got) - (want)) <= 1e-12 * fabs((double)(want)))

/* A seeded generator for property tests: SplitMix64 (Steele, Lea and Flood, 2014). */
static inline uint64_t next_random(uint64_t *seed)
{
    uint64_t z = *seed += 0x9e3779b97f4a7c15;

    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
}

#endif
