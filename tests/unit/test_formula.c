/* The formula language, from text to a value over three launches. */
#include "support.h"

#include "formula/code.h"
#include "formula/expand.h"

enum { LAUNCHES = 3 };

static const struct {
    const char *name;
    double values[LAUNCHES];
} inputs[] = {
    {"a", {10, 90, 5}},         {"b", {10, 30, 0}},  {"c", {1, 2, 6}},
    {"gap", {4, KS_ABSENT, 8}}, {"X[0]", {1, 1, 1}}, {"X[1]", {2, KS_ABSENT, 8}},
    {"odd name", {7, 7, 7}},
};

static ks_node_id resolve(struct ks_expander *x, const char *name, bool peak, struct ks_error *err)
{
    (void)peak;
    (void)err;
    for (uint32_t i = 0; i < KS_COUNT(inputs); i++)
        if (!strcmp(name, inputs[i].name))
            return ks_graph_input(x->graph, name, i);
    return strcmp(name, "$two") ? ks_graph_absent(x->graph, name) : ks_graph_number(x->graph, 2);
}

static double run_aggregate(struct ks_graph *graph, ks_node_id id)
{
    const struct ks_node *node = ks_graph_node(graph, id);
    ks_node_id value = node->operands[0];
    struct ks_target target = {value, {value, ks_graph_number(graph, 1)}, true, true};
    struct ks_tally tally = {0};
    struct ks_code code;

    if (node->op == KS_OP_POOL)
        target = (struct ks_target){value, ks_formula_fraction(graph, value), false, false};
    ks_code_compile(&code, graph, &target, 1);

    double *columns = ks_code_columns(&code);
    for (size_t i = 0; i < code.inputs.count; i++)
        memcpy(columns + i * KS_COLUMN_STRIDE,
               inputs[(size_t)ks_graph_node(graph, code.inputs.at[i])->number].values,
               sizeof inputs->values);
    ks_code_run(&code, columns, (uint64_t[]){1, 2, 3}, &(struct ks_segment){LAUNCHES, &tally}, 1);

    double result = ks_tally_value(&tally, node->op, node->number);
    ks_tallies_clear(&tally, 1);
    ks_code_free(&code);
    free(columns);
    return result;
}

static double run(struct ks_graph *graph, ks_node_id root)
{
    double *values = KS_NEW(double, graph->nodes.count);
    ks_node_list aggregates = {0};
    ks_node_list order = {0};

    ks_graph_leaves(graph, &root, 1, true, &aggregates);
    ks_graph_order(graph, &root, 1, &order);
    KS_EACH (id, aggregates)
        values[*id] = run_aggregate(graph, *id);
    ks_graph_evaluate(graph, &order, values);

    double result = values[root];
    free(values);
    free(aggregates.at);
    free(order.at);
    return result;
}

static struct ks_error error;

/* Leaves `error` empty unless the formula is refused. */
static double evaluate(const char *text, enum ks_op statistic)
{
    struct ks_arena arena = {0};
    struct ks_graph graph = {0};
    struct ks_expander expander = {.graph = &graph, .resolve = resolve, .instance = KS_NO_ID};
    double result = KS_ABSENT;

    *error.text = '\0';

    const struct ks_expr *expr = ks_formula_parse(text, &arena, &error);
    ks_node_id node = expr ? ks_formula_expand(&expander, expr, &error) : KS_NO_ID;
    if (node != KS_NO_ID)
        result = run(&graph, ks_formula_over_launches(&graph, node, statistic, 0));
    ks_graph_free(&graph);
    ks_arena_free(&arena);
    return result;
}

static void assert_gives(const char *text, double want)
{
    double got = evaluate(text, KS_OP_POOL);

    if (*error.text || (isnan(want) ? !isnan(got) : !(fabs(got - want) <= 1e-12 * fabs(want))))
        fail_msg("%s gives %.17g, not %.17g %s", text, got, want, error.text);
}

static void assert_refused(const char *text, const char *phrase)
{
    evaluate(text, KS_OP_POOL);
    if (!strstr(error.text, phrase))
        fail_msg("%.40s: '%s' lacks '%s'", text, error.text, phrase);
}

TEST(arithmetic)
{
    assert_gives("5 if (1 < 2) & (3 < 2) else 7", 7);
    assert_gives("5 if (1 < 2) | (3 < 2) else 7", 5);
    assert_gives("1 + 2 * 3 - 4 / 8", 6.5);
    assert_gives("10 - 4 - 3", 3);
    assert_gives("-(1 + 1e1) * -$two", 22);
    assert_gives("-7 % 3 + MOD(7, 4)", 5);
    assert_gives("1 if 2 < 1 else 2 if not 0 and 3 >= 3 else 3", 2);
    assert_gives("ROUND(2.5) + round(1.26, 1) + TO_INT(-1.9)", 2.3);
    assert_gives("min(3, 1, 2) + MAX(4, 5) + NOISE_CLAMP(-3, 9)", 6);
    assert_gives("`odd name`", 7);
}

TEST(absence_spreads)
{
    assert_gives("1 / 0", KS_ABSENT);
    assert_gives("0 * missing", KS_ABSENT);
    assert_gives("max(1, None)", KS_ABSENT);
    assert_gives("1 if missing else 2", KS_ABSENT);
    assert_gives("1 if missing != None else 0", KS_ABSENT);
    assert_gives("missing or 1", 1);
    assert_gives("missing and 0", 0);
    assert_gives("missing and 1", KS_ABSENT);
    assert_gives("either(missing, 1 / 0, 3)", 3);
    assert_gives("either(gap, 0)", 4);
}

TEST(pooling)
{
    assert_gives("a", 35);
    assert_gives("a / b", 2.5); /* the third launch divides by zero, and drops out */
    assert_gives("100 - 100 * b / a", 100 - 100 * 40.0 / 105);
    assert_gives("a / c / $two", 105.0 / 9 / 2);
    assert_gives("a / c + b / c", 145.0 / 9);
    assert_gives("(a / c) / (b / c)", 2.5);
    assert_gives("gap / c", 12.0 / 7);
    assert_gives("max(b - 20, 0) / c", 10.0 / 9);
}

TEST(aggregates_are_as_written)
{
    assert_gives("AVG(a / b)", 2);
    assert_gives("AVG((a / b) if (b != 0) else 0)", 4.0 / 3);
    assert_gives("SUM(a) / SUM(b)", 105.0 / 40);
    assert_gives("SUM(a) / SUM(1)", 35);
    assert_gives("MAX(a) - MIN(gap)", 86);
    assert_gives("STD(c)", sqrt(7));
    assert_gives("MEDIAN(a) + QUANTILE(c, 0.75)", 14);
    assert_gives("AVG(a / MAX(c))", 35.0 / 6);
    assert_gives("MIN(a / MAX(c))", 5.0 / 6);
    assert_gives("MIN(a / MIN(-c))", -15);
    assert_gives("MAX(-2 * (a / MAX(c)))", -10.0 / 6);
    assert_gives("MAX(-2 * (a / MIN(-c)))", 30);
    assert_gives("QUANTILE(c * MAX(-c), 0.25)", -4);
    assert_gives("STD(c / MAX(-c))", sqrt(7));
}

TEST(across_instances)
{
    assert_gives("SUM(sum_of(X[i], 3))", 13);
    assert_gives("SUM(count_of(X[i], 3))", 5);
    assert_gives("MAX(mean_of(X[i], $two))", 4.5);
    assert_gives("MIN(max_of(X[i], 2)) + MAX(min_of(X[i], 2))", 2);
}

TEST(errors_say_where)
{
    char deep[2001] = {0};

    assert_refused("", "end of the formula");
    assert_refused("(a + b", "')'");
    assert_refused("a + * b", "'* b'");
    assert_refused("a ** 2", "no ** or //");
    assert_refused("a // 2", "no ** or //");
    assert_refused("a b", "an operator");
    assert_refused("2 < a < 6", "do not chain");
    assert_refused("a if b", "'else'");
    assert_refused("median_of(a)", "no function named median_of");
    assert_refused("abs(a, b)", "wrong number");
    assert_refused("X[i]", "`each`");
    assert_refused("AVG(a + AVG(b))", "factor");
    assert_refused(memset(deep, '(', sizeof deep - 1), "limit");
}

static void add_random_formula(struct ks_buf *text, uint64_t *seed, unsigned depth)
{
    static const char *const leaves[] = {"a", "b", "c", "gap", "3"};
    static const char *const joints[] = {" + ", " * ", " / ", ", "};
    uint64_t random = next_random(seed);

    if (!depth) {
        ks_buf_puts(text, leaves[random % KS_COUNT(leaves)]);
        return;
    }
    ks_buf_puts(text, random % 4 < 3 ? "(" : random & 4 ? "max(" : "either(");
    add_random_formula(text, seed, depth - 1);
    ks_buf_puts(text, joints[random % 4]);
    add_random_formula(text, seed, (unsigned)(random >> 8) % depth);
    ks_buf_putc(text, ')');
}

/* Input 0 changes. Input 1 does not, and is absent, 0 or 2. */
static void check_settling(enum ks_op op, unsigned operands, double fixed)
{
    struct ks_graph graph = {0};
    ks_node_id x[] = {ks_graph_input(&graph, "x", 0), ks_graph_input(&graph, "y", 0)};
    ks_node_id a = x[operands & 1], b = x[operands >> 1 & 1], c = x[operands >> 2];
    ks_node_id root = op == KS_OP_IF             ? ks_graph_if(&graph, a, b, c)
                      : ks_ops[op].operands == 2 ? ks_graph_binary(&graph, op, a, b)
                                                 : ks_graph_unary(&graph, op, a);
    double values[8] = {KS_ABSENT, fixed};
    bool changes[8] = {true};
    ks_node_list order = {0};

    ks_graph_order(&graph, &root, 1, &order);
    ks_graph_settle(&graph, &order, values, changes);
    for (int changed = -1; changed <= 3; changed++) {
        values[x[0]] = changed;
        ks_graph_evaluate(&graph, &order, values);

        double want = ks_op_apply(op, values[a], values[b], values[c]);
        assert_true(values[root] == want || (isnan(values[root]) && isnan(want)));
    }
    free(order.at);
    ks_graph_free(&graph);
}

TEST(settling_changes_no_value)
{
    for (enum ks_op op = KS_OP_IF; op < KS_OP_POOL; op++) {
        for (unsigned operands = 0; operands < 8; operands++) {
            check_settling(op, operands, KS_ABSENT);
            check_settling(op, operands, 0);
            check_settling(op, operands, 2);
        }
    }
}

TEST(a_pooled_value_lies_between_the_extremes)
{
    struct ks_buf text = {0};
    uint64_t seed = 4;

    for (unsigned i = 0; i < 3000; i++) {
        text.count = 0;
        add_random_formula(&text, &seed, 1 + i % 4);

        double pooled = evaluate(ks_buf_text(&text), KS_OP_POOL);
        double min = evaluate(text.at, KS_OP_MIN);
        double max = evaluate(text.at, KS_OP_MAX);
        if (isnan(min) ? !isnan(pooled) : !(min <= pooled && pooled <= max))
            fail_msg("%s: %g is not from %g to %g", text.at, pooled, min, max);
    }
    ks_buf_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic),
        cmocka_unit_test(absence_spreads),
        cmocka_unit_test(pooling),
        cmocka_unit_test(aggregates_are_as_written),
        cmocka_unit_test(across_instances),
        cmocka_unit_test(errors_say_where),
        cmocka_unit_test(settling_changes_no_value),
        cmocka_unit_test(a_pooled_value_lies_between_the_extremes),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
