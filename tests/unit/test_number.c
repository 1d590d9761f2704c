/* Numbers to and from text, against the C library. */
#include "support.h"

#include <stdio.h>

#include "base/number.h"

static void assert_written(double value, const char *want)
{
    struct ks_buf text = {0};

    ks_buf_double(&text, value);
    assert_string_equal(ks_buf_text(&text), want);
    ks_buf_free(&text);
}

TEST(doubles_are_written_short)
{
    assert_written(0, "0");
    assert_written(-1.5, "-1.5");
    assert_written(0.1, "0.1");
    assert_written(0.001, "0.001");
    assert_written(5324.8, "5324.8");
    assert_written(1.0 / 3, "0.3333333333333333");
    assert_written(1e15, "1000000000000000");
}

TEST(doubles_read_back_exactly)
{
    struct ks_buf text = {0};
    uint64_t seed = 1;

    for (int i = 0; i < 200000; i++) {
        uint64_t mantissa = i % 16 ? next_random(&seed) >> 11 : 1;
        double value = ldexp((double)mantissa, (int)(next_random(&seed) % 140) - 100);
        double read;

        text.count = 0;
        ks_buf_double(&text, value);
        assert_true(strtod(ks_buf_text(&text), NULL) == value);
        assert_true(ks_parse_double(ks_buf_view(&text), &read) && read == value);
    }
    ks_buf_free(&text);
}

TEST(every_form_parses_as_strtod_does)
{
    uint64_t seed = 4;

    for (int i = 0; i < 300000; i++) {
        /* Whole numbers just past 2^53, with zeros after them, fall halfway between doubles. */
        uint64_t digits = i % 4 ? next_random(&seed) >> next_random(&seed) % 40
                                : ((1ULL << 53) + next_random(&seed) % 8) * (i % 8 ? 100 : 1);
        char plain[24];
        char text[40];
        int size = snprintf(plain, sizeof plain, "%llu", (unsigned long long)digits);
        int point = (int)(next_random(&seed) % (uint64_t)(size + 1));
        double value;

        size =
            snprintf(text, sizeof text, "%s%.*s.%s", i % 5 ? "" : "-", point, plain, plain + point);
        if (i % 3 == 0)
            snprintf(text + size, sizeof text - (size_t)size, "e%+03d",
                     (int)(next_random(&seed) % 61) - 30);
        assert_true(ks_parse_double(ks_str_of(text), &value));
        assert_memory_equal(&value, &(double){strtod(text, NULL)}, sizeof value);
    }
}

TEST(only_whole_numbers_parse)
{
    static const char *const bad[] = {"",    ".",  "1.2.3", "0x10", "1e",   "1e999",
                                      "inf", "1 ", "--1",   "-",    "1e+0x"};
    double value;
    uint64_t whole;

    for (size_t i = 0; i < KS_COUNT(bad); i++)
        assert_false(ks_parse_double(ks_str_of(bad[i]), &value));
    assert_true(ks_parse_uint(ks_str_of("18446744073709551615"), &whole) && whole == UINT64_MAX);
    assert_false(ks_parse_uint(ks_str_of("18446744073709551616"), &whole));
}

TEST(fixed_groups_thousands)
{
    struct ks_buf text = {0};

    ks_buf_fixed(&text, -1234567.891, 2);
    ks_buf_putc(&text, ' ');
    ks_buf_fixed(&text, -0.001, 1);
    ks_buf_putc(&text, ' ');
    ks_buf_fixed(&text, 999.6, 0);
    assert_string_equal(ks_buf_text(&text), "-1,234,567.89 0.0 1,000");
    ks_buf_free(&text);
}

TEST(fixed_rounds_as_printf_does)
{
    struct ks_buf text = {0};
    uint64_t seed = 3;

    for (int i = 0; i < 100000; i++) {
        int decimals = (int)(next_random(&seed) % (i % 8 ? 4 : 21));
        uint64_t bits = next_random(&seed) >> (11 + next_random(&seed) % 53);
        double value = i % 2 ? ldexp((double)bits, (int)(next_random(&seed) % 80) - 60)
                             : ((double)bits + 0.5) / pow(10, decimals); /* next to a tie */
        char want[128];
        size_t size = 0;

        text.count = 0;
        ks_buf_fixed(&text, value, decimals);
        KS_EACH (c, text)
            if (*c != ',')
                text.at[size++] = *c;
        text.count = size;
        snprintf(want, sizeof want, "%.*f", decimals, value);
        assert_string_equal(ks_buf_text(&text), want);

        text.count = 0;
        ks_buf_uint(&text, bits << i % 12);
        snprintf(want, sizeof want, "%llu", (unsigned long long)bits << i % 12);
        assert_string_equal(ks_buf_text(&text), want);
    }
    ks_buf_free(&text);
}

TEST(quantiles_of_a_shuffled_range)
{
    double values[101];
    uint64_t seed = 2;

    for (size_t count = 1; count <= KS_COUNT(values); count++) {
        for (size_t i = 0; i < count; i++) {
            size_t j = next_random(&seed) % (i + 1);

            values[i] = i ? values[j < i ? j : 0] : 0;
            values[j] = (double)i;
        }
        for (int quarter = 0; quarter <= 4; quarter++)
            assert_close(ks_quantile(values, count, quarter / 4.0),
                         (double)(count - 1) * quarter / 4);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(doubles_are_written_short),
        cmocka_unit_test(doubles_read_back_exactly),
        cmocka_unit_test(every_form_parses_as_strtod_does),
        cmocka_unit_test(only_whole_numbers_parse),
        cmocka_unit_test(fixed_groups_thousands),
        cmocka_unit_test(fixed_rounds_as_printf_does),
        cmocka_unit_test(quantiles_of_a_shuffled_range),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
