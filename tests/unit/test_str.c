/* Searching text, against the C library. */
#include "support.h"

#include "base/mem.h"
#include "base/str.h"

TEST(a_search_in_any_case_finds_what_strcasestr_does)
{
    static const char alphabet[] = "aAbB_\x7f@`"; /* pairs that differ in one bit, as cases do */
    uint64_t seed = 1;

    for (unsigned round = 0; round < 20000; round++) {
        size_t size = next_random(&seed) % 70;
        char *text = ks_calloc(size + 1, 1);
        char word[6] = "";

        for (size_t i = 0; i < size; i++)
            text[i] = alphabet[next_random(&seed) % 8];
        for (size_t i = 1 + next_random(&seed) % 4; i--;)
            word[i] = alphabet[next_random(&seed) % 8];
        assert_ptr_equal(ks_str_find_nocase(ks_str_of(text), ks_str_of(word)),
                         strcasestr(text, word));
        free(text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_search_in_any_case_finds_what_strcasestr_does),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
