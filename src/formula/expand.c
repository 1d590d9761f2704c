#include "formula/expand.h"

/* Bounds recursion through terms, and so the depth of every later walk. */
enum { NESTING_LIMIT = 2 * KS_FORMULA_DEPTH_LIMIT, GRAPH_DEPTH_LIMIT = 2000 };

#define fail(err, ...) (ks_error_set(err, __VA_ARGS__), KS_NO_ID)

static ks_node_id either(struct ks_graph *graph, ks_node_id a, ks_node_id b)
{
    if (ks_graph_node(graph, b)->op == KS_OP_NONE && ks_graph_node(graph, a)->op != KS_OP_NONE)
        return a;
    return ks_graph_if(graph, ks_graph_unary(graph, KS_OP_KNOWN, a), a, b);
}

static ks_node_id expand_name(struct ks_expander *x, const struct ks_expr *expr, bool peak,
                              struct ks_error *err)
{
    if (expr->op != KS_OP_NAME)
        return fail(err, "peak() takes the key of a metric");
    if (!strcmp(expr->name, "i")) {
        x->used_instance = true;
        return x->instance != KS_NO_ID
                   ? x->instance
                   : fail(err, "`i` has a value only in a table with `each`, or in sum_of() and "
                               "its like");
    }
    if (!expr->operands[0])
        return x->resolve(x, expr->name, peak, err);

    ks_node_id subscript = ks_formula_expand(x, expr->operands[0], err);
    if (subscript == KS_NO_ID)
        return KS_NO_ID;

    double index = ks_graph_constant(x->graph, subscript);
    struct ks_buf name = {0};

    ks_buf_puts(&name, expr->name);
    ks_buf_putc(&name, '[');
    if (isnan(index))
        ks_buf_putc(&name, 'i');
    else
        ks_buf_double(&name, index);
    ks_buf_putc(&name, ']');

    ks_node_id id = x->resolve(x, ks_buf_text(&name), peak, err);
    ks_buf_free(&name);
    return id;
}

static ks_node_id expand_instance(struct ks_expander *x, const struct ks_expr *body,
                                  ks_node_id instance, struct ks_error *err)
{
    ks_node_id outer = x->instance;
    bool outer_used = x->used_instance;

    x->instance = instance;
    ks_node_id id = ks_formula_expand(x, body, err);
    x->instance = outer;
    x->used_instance = outer_used;
    return id;
}

/* Instances `first` to `end - 1` combined by `op`, in a balanced tree that skips absent ones. */
static ks_node_id combine(struct ks_expander *x, const struct ks_expr *body, enum ks_op op,
                          bool counting, unsigned first, unsigned end, struct ks_error *err)
{
    struct ks_graph *graph = x->graph;

    if (end - first == 1) {
        ks_node_id id = expand_instance(x, body, ks_graph_number(graph, first), err);

        return counting && id != KS_NO_ID ? ks_graph_unary(graph, KS_OP_KNOWN, id) : id;
    }

    unsigned middle = (first + end) / 2;
    ks_node_id a = combine(x, body, op, counting, first, middle, err);
    ks_node_id b = a == KS_NO_ID ? a : combine(x, body, op, counting, middle, end, err);
    if (b == KS_NO_ID)
        return KS_NO_ID;

    ks_node_id both = ks_graph_binary(graph, op, a, b);
    return counting ? both : either(graph, both, either(graph, a, b));
}

static ks_node_id expand_across(struct ks_expander *x, const struct ks_expr *expr,
                                struct ks_error *err)
{
    struct ks_graph *graph = x->graph;
    const struct ks_expr *body = expr->operands[0];
    ks_node_id limit = ks_formula_expand(x, expr->operands[1], err);

    if (limit == KS_NO_ID || ks_graph_node(graph, limit)->op == KS_OP_NONE)
        return limit;

    double count = ks_graph_constant(graph, limit);
    if (isnan(count)) { /* the device is not known: the call stays, to be listed or printed */
        ks_node_id id = expand_instance(x, body, ks_graph_symbol(graph, "i"), err);

        return id == KS_NO_ID ? id : ks_graph_binary(graph, expr->op, id, limit);
    }
    if (count > KS_INSTANCE_LIMIT)
        return fail(err, "%s() passes the limit of %d instances", ks_ops[expr->op].spelling,
                    KS_INSTANCE_LIMIT);
    if (count < 1)
        return ks_graph_absent(graph, NULL);

    enum ks_op op = expr->op == KS_OP_MIN_OF   ? KS_OP_LEAST
                    : expr->op == KS_OP_MAX_OF ? KS_OP_MOST
                                               : KS_OP_ADD;
    ks_node_id id = combine(x, body, op, expr->op == KS_OP_COUNT_OF, 0, (unsigned)count, err);
    if (id == KS_NO_ID || expr->op != KS_OP_MEAN_OF)
        return id;

    ks_node_id known = combine(x, body, op, true, 0, (unsigned)count, err);
    return known == KS_NO_ID ? known : ks_graph_binary(graph, KS_OP_DIV, id, known);
}

/* An aggregate of something that `sign` multiplies or divides: a negative one reverses the order.
 */
static ks_node_id signed_aggregate(struct ks_graph *graph, enum ks_op op, ks_node_id of,
                                   double fraction, ks_node_id sign)
{
    ks_node_id plain = ks_graph_aggregate(graph, op, of, of, fraction);
    ks_node_id reversed = op == KS_OP_STD   ? ks_graph_unary(graph, KS_OP_NEG, plain)
                          : op == KS_OP_MIN ? ks_graph_aggregate(graph, KS_OP_MAX, of, of, 0)
                          : op == KS_OP_MAX ? ks_graph_aggregate(graph, KS_OP_MIN, of, of, 0)
                          : op == KS_OP_QUANTILE
                              ? ks_graph_aggregate(graph, op, of, of, 1 - fraction)
                              : plain;

    if (reversed == plain || ks_graph_constant(graph, sign) >= 0)
        return plain;
    return ks_graph_if(graph, ks_graph_binary(graph, KS_OP_LT, sign, ks_graph_number(graph, 0)),
                       reversed, plain);
}

/*
 * AVG(a / AVG(b)) is AVG(a) / AVG(b): an inner aggregate is a constant, and moves out as a factor.
 * `sign` is the product of the factors that have moved out so far.
 */
static ks_node_id factor_out(struct ks_graph *graph, enum ks_op op, ks_node_id of, double fraction,
                             ks_node_id sign, struct ks_error *err)
{
    const struct ks_node *node = ks_graph_node(graph, of);

    if (!node->aggregates)
        return signed_aggregate(graph, op, of, fraction, sign);
    if (!node->varies && op != KS_OP_SUM && op != KS_OP_STD)
        return of;
    for (unsigned i = node->op == KS_OP_MUL ? 0 : 1;
         i < 2 && (node->op == KS_OP_MUL || node->op == KS_OP_DIV); i++) {
        ks_node_id factor = node->operands[i];

        if (ks_graph_node(graph, factor)->varies)
            continue;

        ks_node_id rest = factor_out(graph, op, node->operands[1 - i], fraction,
                                     ks_graph_binary(graph, KS_OP_MUL, sign, factor), err);
        return rest == KS_NO_ID ? rest : ks_graph_binary(graph, node->op, rest, factor);
    }
    return fail(err, "within %s(), another reduction over launches can only be a factor",
                ks_ops[op].spelling);
}

static ks_node_id aggregate(struct ks_graph *graph, enum ks_op op, ks_node_id of, double fraction,
                            struct ks_error *err)
{
    return factor_out(graph, op, of, fraction, ks_graph_number(graph, 1), err);
}

static ks_node_id apply(struct ks_graph *graph, enum ks_op op, const ks_node_id *operands,
                        struct ks_error *err)
{
    switch (op) {
    case KS_OP_IF:
        return ks_graph_if(graph, operands[0], operands[1], operands[2]);
    case KS_OP_EITHER:
        return either(graph, operands[0], operands[1]);
    case KS_OP_WEIGHTED: /* a value stays known though its weight is not */
        return ks_graph_binary(graph, op, operands[0],
                               either(graph, operands[1], ks_graph_number(graph, 1)));
    case KS_OP_CLAMP:
        return ks_graph_binary(graph, KS_OP_MOST, operands[0], ks_graph_number(graph, 0));
    case KS_OP_MEDIAN:
        return aggregate(graph, KS_OP_QUANTILE, operands[0], 0.5, err);
    case KS_OP_QUANTILE: {
        double fraction = ks_graph_constant(graph, operands[1]);

        return fraction >= 0 && fraction <= 1
                   ? aggregate(graph, op, operands[0], fraction, err)
                   : fail(err, "QUANTILE's second argument must be a number from 0 to 1");
    }
    default:
        return ks_op_is_aggregate(op) ? aggregate(graph, op, operands[0], 0, err)
                                      : ks_graph_binary(graph, op, operands[0], operands[1]);
    }
}

static ks_node_id expand_operation(struct ks_expander *x, const struct ks_expr *expr,
                                   struct ks_error *err)
{
    ks_node_id operands[3] = {KS_NO_ID, KS_NO_ID, KS_NO_ID};

    for (unsigned i = 0; i < ks_ops[expr->op].operands; i++)
        if ((operands[i] = ks_formula_expand(x, expr->operands[i], err)) == KS_NO_ID)
            return KS_NO_ID;
    if ((expr->op != KS_OP_EQ && expr->op != KS_OP_NE) || expr->operands[1]->op != KS_OP_NONE)
        return apply(x->graph, expr->op, operands, err);

    /* As in rocprof-compute, no value equals None; an absent x leaves the answer absent. */
    return ks_graph_binary(x->graph, expr->op == KS_OP_NE ? KS_OP_EQ : KS_OP_NE, operands[0],
                           operands[0]);
}

static ks_node_id expand(struct ks_expander *x, const struct ks_expr *expr, struct ks_error *err)
{
    switch (expr->op) {
    case KS_OP_NUMBER:
        return ks_graph_number(x->graph, expr->number);
    case KS_OP_NONE:
        return ks_graph_absent(x->graph, NULL);
    case KS_OP_NAME:
        return expand_name(x, expr, false, err);
    case KS_OP_PEAK:
        return expand_name(x, expr->operands[0], true, err);
    case KS_OP_SUM_OF ... KS_OP_COUNT_OF:
        return expand_across(x, expr, err);
    default:
        return expand_operation(x, expr, err);
    }
}

ks_node_id ks_formula_expand(struct ks_expander *expander, const struct ks_expr *expr,
                             struct ks_error *err)
{
    if (++expander->steps > KS_EXPANSION_LIMIT)
        return fail(err, "the formulas pass the limit of %d operations in all", KS_EXPANSION_LIMIT);

    ks_node_id id = ++expander->nesting > NESTING_LIMIT ? KS_NO_ID : expand(expander, expr, err);
    if (expander->nesting-- > NESTING_LIMIT ||
        (id != KS_NO_ID && ks_graph_node(expander->graph, id)->depth > GRAPH_DEPTH_LIMIT))
        return fail(err, "the formula and its terms nest too deeply");
    return id;
}
