/* JSON as a tree, against json-c's reading of the same text. */
#include "support.h"

#include <json-c/json.h>

#include "base/buf.h"
#include "base/json_tree.h"

static void put_random_value(struct ks_buf *text, unsigned depth, uint64_t *seed)
{
    static const char *const leaves[] = {"null",   "true", "false",    "0",
                                         "-1.5e3", "\"\"", "\"null\"", "\"a\\n\\u00e9\\\"]\""};
    uint64_t kind = next_random(seed) % (depth ? 3 : 1);

    ks_buf_repeat(text, " \r\n", next_random(seed) % 2);
    if (!kind) {
        ks_buf_puts(text, leaves[next_random(seed) % KS_COUNT(leaves)]);
        return;
    }
    ks_buf_putc(text, kind == 1 ? '[' : '{');
    for (unsigned i = 0, count = next_random(seed) % 5; i < count; i++) {
        ks_buf_puts(text, i ? "," : "");
        if (kind == 2)
            ks_buf_printf(text, "\"k\\t%u\" :", i);
        put_random_value(text, depth - 1, seed);
    }
    ks_buf_putc(text, kind == 1 ? ']' : '}');
}

static void assert_same(const struct ks_json_node *ours, json_object *theirs)
{
    static const enum ks_json_type types[] = {
        [json_type_null] = KS_JSON_NULL,     [json_type_boolean] = KS_JSON_BOOLEAN,
        [json_type_double] = KS_JSON_NUMBER, [json_type_int] = KS_JSON_NUMBER,
        [json_type_object] = KS_JSON_OBJECT, [json_type_array] = KS_JSON_LIST,
        [json_type_string] = KS_JSON_STRING,
    };

    assert_int_equal(ours->type, types[json_object_get_type(theirs)]);
    if (ours->type == KS_JSON_LIST) {
        assert_int_equal(ours->count, json_object_array_length(theirs));
        for (size_t i = 0; i < ours->count; i++)
            assert_same(&ours->at[i], json_object_array_get_idx(theirs, i));
    } else if (ours->type == KS_JSON_OBJECT) {
        assert_int_equal(ours->count, json_object_object_length(theirs));
        KS_EACH (member, *ours) {
            assert_same(member, json_object_object_get(theirs, member->key.at));
            assert_ptr_equal(ks_json_find(ours, member->key.at),
                             member->type == KS_JSON_NULL ? NULL : member);
        }
    } else {
        assert_string_equal(ours->text.at, theirs ? json_object_get_string(theirs) : "");
    }
}

TEST(random_documents_read_whole_and_fail_when_cut)
{
    uint64_t seed = 1;

    for (unsigned round = 0; round < 300; round++) {
        struct ks_buf text = {0};
        struct ks_arena arena = {0};
        struct ks_error err;
        size_t fault;

        ks_buf_putc(&text, '[');
        put_random_value(&text, 4, &seed);
        ks_buf_putc(&text, ']');

        json_object *theirs = json_tokener_parse(ks_buf_text(&text));
        const struct ks_json_node *ours = ks_json_parse(ks_buf_view(&text), &arena, &fault, &err);
        assert_non_null(ours);
        assert_same(ours, theirs);

        text.count = next_random(&seed) % text.count;
        assert_null(ks_json_parse(ks_buf_view(&text), &arena, &fault, &err));
        assert_int_equal(fault, text.count);
        json_object_put(theirs);
        ks_arena_free(&arena);
        ks_buf_free(&text);
    }
}

static bool parses(const char *open, const char *repeated, size_t times, const char *close,
                   size_t closes)
{
    struct ks_buf text = {0};
    struct ks_arena arena = {0};
    struct ks_error err;
    size_t fault;

    ks_buf_puts(&text, open);
    ks_buf_repeat(&text, repeated, times - 1);
    ks_buf_repeat(&text, close, closes);

    bool parsed = ks_json_parse(ks_buf_view(&text), &arena, &fault, &err);
    assert_true(parsed || strstr(err.text, "limit"));
    ks_arena_free(&arena);
    ks_buf_free(&text);
    return parsed;
}

TEST(the_limits_are_exact)
{
    for (size_t past = 0; past < 2; past++) {
        size_t depth = KS_JSON_DEPTH_LIMIT + past;

        assert_int_equal(parses("[", "[", depth, "]", depth), !past);
        assert_int_equal(parses("{\"a\":0", ",\"b\":0", KS_JSON_MEMBER_LIMIT + past, "}", 1),
                         !past);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_documents_read_whole_and_fail_when_cut),
        cmocka_unit_test(the_limits_are_exact),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
