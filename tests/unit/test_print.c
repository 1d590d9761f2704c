/* Printing formulas: what is printed parses back to the same node. */
#include "support.h"

#include "formula/expand.h"
#include "formula/print.h"

static ks_node_id resolve(struct ks_expander *x, const char *name, bool peak, struct ks_error *err)
{
    (void)peak;
    (void)err;
    return ks_graph_input(x->graph, name, 1);
}

static ks_node_id parse(struct ks_graph *graph, const char *text)
{
    struct ks_expander x = {.graph = graph, .resolve = resolve, .instance = KS_NO_ID};
    struct ks_arena arena = {0};
    struct ks_error err;
    const struct ks_expr *expr = ks_formula_parse(text, &arena, &err);
    ks_node_id id = expr ? ks_formula_expand(&x, expr, &err) : KS_NO_ID;

    ks_arena_free(&arena);
    if (id == KS_NO_ID)
        fail_msg("%s: %s", text, err.text);
    return id;
}

TEST(keeps_only_the_brackets_that_matter)
{
    static const char *const cases[][2] = {
        {"((a + b) + (c * d))", "a + b + c * d"},
        {"a + (b + c)", "a + (b + c)"}, /* which rounds differently */
        {"(a < b) == c", "(a < b) == c"},
        {"-(a * b) - -2", "-(a * b) - -2"},
        {"(a if b else c) if d else (e if f else g)", "(a if b else c) if d else e if f else g"},
        {"either(a, b, 0)", "either(a, either(b, 0))"},
        {"median(`odd name`[2] + `if`)", "QUANTILE(`odd name`[2] + `if`, 0.5)"},
        {"weighted(a, b)", "weighted(a, b)"},
        {"max(a % 3, 2 * 4)", "MAX(MOD(a, 3), 8)"},
    };

    for (size_t i = 0; i < KS_COUNT(cases); i++) {
        struct ks_graph graph = {0};
        struct ks_buf text = {0};
        ks_node_id id = parse(&graph, cases[i][0]);

        assert_true(ks_formula_print(&text, &graph, id, NULL, NULL));
        assert_string_equal(ks_buf_text(&text), cases[i][1]);
        ks_buf_free(&text);
        ks_graph_free(&graph);
    }
}

static ks_node_id random_formula(struct ks_graph *graph, uint64_t *seed, unsigned depth)
{
    static const char *const names[] = {"a", "$b", "c.d", "e f", "X[3]"};
    uint64_t pick = next_random(seed);
    enum ks_op op = KS_OP_IF + (pick >> 8) % (KS_OP_SQRT - KS_OP_IF + 1);
    ks_node_id of[3] = {KS_NO_ID, KS_NO_ID, KS_NO_ID};

    if (!depth)
        return pick % 4 ? ks_graph_input(graph, names[(pick >> 8) % KS_COUNT(names)], 1)
                        : ks_graph_number(graph, (double)(int64_t)pick / 1e18);
    for (unsigned i = 0; i < ks_ops[op].operands; i++)
        of[i] = random_formula(graph, seed, (unsigned)(next_random(seed) % depth));
    return op == KS_OP_IF ? ks_graph_if(graph, of[0], of[1], of[2])
                          : ks_graph_binary(graph, op, of[0], of[1]);
}

TEST(any_formula_reads_back)
{
    struct ks_graph graph = {0};
    struct ks_buf text = {0};
    uint64_t seed = 1;

    for (int i = 0; i < 3000; i++) {
        ks_node_id id = random_formula(&graph, &seed, 6);

        text.count = 0;
        assert_true(ks_formula_print(&text, &graph, id, NULL, NULL));
        if (parse(&graph, ks_buf_text(&text)) != id)
            fail_msg("%s", ks_buf_text(&text));
    }
    ks_buf_free(&text);
    ks_graph_free(&graph);
}

TEST(a_formula_that_doubles_is_cut_off)
{
    struct ks_graph graph = {0};
    struct ks_buf text = {0};
    ks_node_id id = ks_graph_input(&graph, "a", 1);

    for (int i = 0; i < 100; i++)
        id = ks_graph_binary(&graph, KS_OP_ADD, id, id);
    assert_false(ks_formula_print(&text, &graph, id, NULL, NULL));
    assert_int_equal(text.count, KS_PRINT_LIMIT + strlen("..."));
    ks_buf_free(&text);
    ks_graph_free(&graph);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keeps_only_the_brackets_that_matter),
        cmocka_unit_test(any_formula_reads_back),
        cmocka_unit_test(a_formula_that_doubles_is_cut_off),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
