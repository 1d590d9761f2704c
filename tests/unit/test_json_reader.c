/* The streaming JSON reader, wherever its window happens to end. */
#include "support.h"

#include <unistd.h>

#include "base/json_reader.h"

enum { WINDOW = 256 << 10 };

static const char document[] =
    "{\"skip\": [{\"a\": \"]}\\\"\\\\\"}, [], -1.5e3],\r\n\t\"text\" : \"a\\n\\u00e9\\\\\","
    " \"list\": [18446744073709551615, true, null, 0], \"list\": 5}";

static int read_document(size_t blanks, struct ks_str body, struct ks_buf *seen,
                         struct ks_error *err)
{
    char path[] = "/tmp/kernscope-json-XXXXXX";
    int fd = mkstemp(path);
    struct ks_buf text = {0};
    struct ks_json_reader reader;
    struct ks_str key;

    ks_buf_repeat(&text, " ", blanks);
    ks_buf_add(&text, body.at, body.size);
    assert_int_equal(write(fd, text.at, text.count), text.count);
    close(fd);
    ks_buf_free(&text);

    seen->count = 0;
    ks_json_reader_open(&reader, path, NULL);
    KS_JSON_MEMBERS (&reader, key) {
        if (ks_str_is(key, "text")) {
            struct ks_str value = ks_json_read_text(&reader);

            ks_buf_add(seen, value.at, value.size);
        } else if (ks_str_is(key, "list")) {
            KS_JSON_ITEMS (&reader) {
                uint64_t number = 7;

                ks_json_read_uint(&reader, &number);
                ks_buf_printf(seen, " %llu", (unsigned long long)number);
            }
        } else {
            ks_json_skip(&reader);
        }
    }
    unlink(path);
    return ks_json_reader_close(&reader, err);
}

TEST(the_window_may_end_anywhere)
{
    struct ks_buf seen = {0};
    struct ks_error err;

    for (size_t inside = 0; inside <= sizeof document; inside++) {
        assert_int_equal(read_document(WINDOW - inside, ks_str_of(document), &seen, &err), 0);
        assert_string_equal(ks_buf_text(&seen), "a\né\\ 18446744073709551615 1 7 0");
    }
    ks_buf_free(&seen);
}

TEST(a_document_that_is_cut_or_has_a_nul_is_refused)
{
    struct ks_buf seen = {0};
    struct ks_error err;

    for (size_t size = 0; size < strlen(document); size++) {
        char copy[sizeof document];

        assert_int_equal(read_document(0, (struct ks_str){document, size}, &seen, &err), -1);
        assert_non_null(strstr(err.text, "cut short"));
        memcpy(copy, document, sizeof copy);
        copy[size] = '\0';
        assert_int_equal(read_document(0, (struct ks_str){copy, strlen(document)}, &seen, &err),
                         -1);
    }
    ks_buf_free(&seen);
}

/* NULL if it is refused. */
static const char *read_string_of(const char *quoted, struct ks_buf *seen)
{
    struct ks_json_reader reader;
    struct ks_error err;

    ks_json_reader_open_text(&reader, ks_str_of(quoted));

    struct ks_str text = ks_json_read_text(&reader);
    seen->count = 0;
    ks_buf_add(seen, text.at, text.size);
    return ks_json_reader_close(&reader, &err) ? NULL : ks_buf_text(seen);
}

TEST(escapes)
{
    static const char *const good[][2] = {
        {"\"\\\"\\\\\\/\\b\\f\\n\\r\\t\"", "\"\\/\b\f\n\r\t"},
        {"\"0123456789abcdef\\n0123456789abcde\\u0041\"", "0123456789abcdef\n0123456789abcdeA"},
        {"\"\\u00E9\\u20ac\\ud83d\\ude00\"", "\u00e9\u20ac\U0001f600"},
        {"\"\\ud83d.\\ude00\\ud83d\\n\\ud83d\"", "\ufffd.\ufffd\ufffd\n\ufffd"},
    };
    static const char *const bad[] = {"\"\\x\"", "\"\\u12\"", "\"\\u+123\"", "\"\\ud83d\\u\"",
                                      "\"\\"};
    struct ks_buf seen = {0};

    for (size_t i = 0; i < KS_COUNT(good); i++)
        assert_string_equal(read_string_of(good[i][0], &seen), good[i][1]);
    for (size_t i = 0; i < KS_COUNT(bad); i++)
        assert_null(read_string_of(bad[i], &seen));
    ks_buf_free(&seen);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_window_may_end_anywhere),
        cmocka_unit_test(a_document_that_is_cut_or_has_a_nul_is_refused),
        cmocka_unit_test(escapes),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
