#include "formula/pool.h"

/* Fractions are found bottom-up: `parts` runs beside the formula's nodes, sorted by id. */
struct splitter {
    struct ks_graph *graph;
    ks_node_id one;
    struct ks_fraction *parts;
};

static ks_node_id times(const struct splitter *s, ks_node_id a, ks_node_id b)
{
    return ks_graph_binary(s->graph, KS_OP_MUL, a, b);
}

/* Any formula can be weighted by a denominator that one of its operands has. */
static struct ks_fraction weighted(const struct splitter *s, ks_node_id id,
                                   const struct ks_fraction *operands, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        if (operands[i].denominator != s->one)
            return (struct ks_fraction){times(s, id, operands[i].denominator),
                                        operands[i].denominator};
    return (struct ks_fraction){id, s->one};
}

static struct ks_fraction split(const struct splitter *s, ks_node_id id,
                                const struct ks_fraction *of)
{
    struct ks_graph *graph = s->graph;
    const struct ks_node *node = ks_graph_node(graph, id);
    struct ks_fraction a = of[0];
    struct ks_fraction b = of[1];

    switch (node->op) {
    case KS_OP_MUL:
        return (struct ks_fraction){times(s, a.numerator, b.numerator),
                                    times(s, a.denominator, b.denominator)};
    case KS_OP_DIV:
        if (!ks_graph_node(graph, node->operands[1])->varies)
            return (struct ks_fraction){
                ks_graph_binary(graph, KS_OP_DIV, a.numerator, node->operands[1]), a.denominator};
        if (a.denominator == b.denominator)
            return (struct ks_fraction){a.numerator, b.numerator};
        return (struct ks_fraction){times(s, a.numerator, b.denominator),
                                    times(s, a.denominator, b.numerator)};
    case KS_OP_ADD:
    case KS_OP_SUB:
        if (a.denominator == s->one)
            a = (struct ks_fraction){times(s, a.numerator, b.denominator), b.denominator};
        else if (b.denominator == s->one)
            b = (struct ks_fraction){times(s, b.numerator, a.denominator), a.denominator};
        if (a.denominator != b.denominator)
            return weighted(s, id, of, 2);
        return (struct ks_fraction){ks_graph_binary(graph, node->op, a.numerator, b.numerator),
                                    a.denominator};
    case KS_OP_IF:
        if (of[1].denominator == s->one || of[2].denominator == s->one)
            return weighted(s, id, of + 1, 2);
        return (struct ks_fraction){
            ks_graph_if(graph, node->operands[0], of[1].numerator, of[2].numerator),
            ks_graph_if(graph, node->operands[0], of[1].denominator, of[2].denominator)};
    case KS_OP_WEIGHTED:
        return (struct ks_fraction){times(s, node->operands[0], node->operands[1]),
                                    node->operands[1]};
    case KS_OP_OR ... KS_OP_GT:
    case KS_OP_KNOWN:
        return (struct ks_fraction){id, s->one};
    default:
        return weighted(s, id, of, ks_ops[node->op].operands);
    }
}

static int by_id(const void *a, const void *b)
{
    return KS_ORDER(*(const ks_node_id *)a, *(const ks_node_id *)b);
}

/* The fraction found for `id`; an input is its own numerator. */
static struct ks_fraction part_of(const struct splitter *s, const ks_node_list *order,
                                  ks_node_id id)
{
    const ks_node_id *found =
        order->count ? bsearch(&id, order->at, order->count, sizeof id, by_id) : NULL;

    return found ? s->parts[found - order->at] : (struct ks_fraction){id, s->one};
}

struct ks_fraction ks_formula_fraction(struct ks_graph *graph, ks_node_id formula)
{
    struct splitter s = {.graph = graph, .one = ks_graph_number(graph, 1)};
    ks_node_list order = {0};

    ks_graph_order(graph, &formula, 1, &order);
    if (order.count)
        qsort(order.at, order.count, sizeof *order.at, by_id);
    s.parts = KS_NEW(struct ks_fraction, order.count);
    for (size_t i = 0; i < order.count; i++) {
        const struct ks_node *node = ks_graph_node(graph, order.at[i]);
        struct ks_fraction of[3] = {0};

        for (unsigned k = 0; k < ks_ops[node->op].operands; k++)
            of[k] = part_of(&s, &order, node->operands[k]);
        s.parts[i] = split(&s, order.at[i], of);
    }

    struct ks_fraction fraction = part_of(&s, &order, formula);
    free(s.parts);
    free(order.at);
    return fraction;
}

struct tie {
    struct ks_graph *graph;
    ks_node_id whole;
};

static ks_node_id without_aggregate(void *graph, ks_node_id id)
{
    const struct ks_node *node = ks_graph_node(graph, id);

    return ks_op_is_aggregate(node->op) ? node->operands[0] : KS_NO_ID;
}

static ks_node_id tied_aggregate(void *context, ks_node_id id)
{
    const struct tie *tie = context;
    const struct ks_node *node = ks_graph_node(tie->graph, id);

    if (!ks_op_is_aggregate(node->op))
        return KS_NO_ID;
    return ks_graph_aggregate(tie->graph, node->op, node->operands[0], tie->whole, node->number);
}

ks_node_id ks_formula_over_launches(struct ks_graph *graph, ks_node_id formula,
                                    enum ks_op statistic, double fraction)
{
    const struct ks_node *node = ks_graph_node(graph, formula);

    if (!node->aggregates)
        return ks_graph_aggregate(graph, statistic, formula, KS_NO_ID, fraction);
    if (node->varies)
        return KS_NO_ID;

    struct tie tie = {graph, ks_graph_rewrite(graph, formula, graph, without_aggregate, graph)};
    return ks_graph_rewrite(graph, formula, graph, tied_aggregate, &tie);
}
