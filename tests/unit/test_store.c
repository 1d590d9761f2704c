/* Packed rows come back as they went in, from memory and from the overflow file. */
#include "support.h"

#include "base/number.h"
#include "base/simd.h"
#include "profile/store.h"

enum { ROWS = 2000, LONGEST = 304 };

static size_t make_row(double *values, uint64_t seed, bool *any_absent)
{
    static const double odd[] = {0,          255,     256,    65535,      65536,
                                 0x1p31 - 1, 0x1p31,  0x1p52, 0x1p53 + 2, -1,
                                 0.5,        -0x1p52, 1e-300, 1e300,      KS_ABSENT};
    size_t count = next_random(&seed) % LONGEST;
    unsigned shift = 63;

    *any_absent = false;
    memset(values, 0, LONGEST * sizeof *values);
    for (size_t i = 0; i < count; i++) {
        uint64_t random = next_random(&seed);

        shift = i % 12 ? shift : 24 + (unsigned)(random % 40);
        values[i] = random % 40 ? (double)(random >> shift) : odd[(random >> 8) % KS_COUNT(odd)];
        *any_absent |= isnan(values[i]);
    }
    return count;
}

static void round_trip(size_t budget)
{
    static struct ks_row_ref rows[ROWS];
    struct ks_store store;
    struct ks_store_writer writer = {.store = &store};
    struct ks_store_reader reader = {0};
    struct ks_error err;
    double values[LONGEST];
    bool want_absent;
    bool any_absent;

    ks_store_init(&store);
    store.budget = budget;
    for (size_t i = 0; i < ROWS; i++) {
        rows[i] = ks_store_write(&writer, values, make_row(values, i, &want_absent), &any_absent);
        assert_int_equal(any_absent, want_absent);
    }
    ks_store_flush(&writer);
    assert_int_equal(ks_store_check(&store, &err), 0);
    assert_int_equal(store.fd >= 0, budget != SIZE_MAX);
    for (size_t i = ROWS; i--;) {
        size_t count = make_row(values, i, &want_absent);
        const double *read = ks_store_read(&store, &reader, rows[i], count, &err);

        assert_memory_equal(read, values, count * sizeof *values);
        assert_true(isnan(read[count]));
    }
    ks_store_reader_free(&reader);
    ks_store_free(&store);
}

TEST(rows_round_trip)
{
    round_trip(SIZE_MAX);
    round_trip(300000);
    ks_use_avx2 = false;
    round_trip(0);
}

TEST(missing_scratch_folder_is_reported)
{
    struct ks_store store;
    struct ks_store_writer writer = {.store = &store};
    struct ks_error err;
    double values[LONGEST];
    bool any_absent;

    for (size_t i = 0; i < LONGEST; i++)
        values[i] = 0.5;
    setenv("TMPDIR", "/no/such/folder", 1);
    ks_store_init(&store);
    store.budget = 0;
    ks_store_write(&writer, values, LONGEST, &any_absent);
    ks_store_flush(&writer);
    assert_int_equal(ks_store_check(&store, &err), -1);
    assert_non_null(strstr(err.text, "TMPDIR"));
    ks_store_free(&store);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_round_trip),
        cmocka_unit_test(missing_scratch_folder_is_reported),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
