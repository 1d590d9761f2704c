#include "formula/graph.h"

#include <assert.h>

static_assert(sizeof(struct ks_node) == 32, "nodes are compared as bytes, so must have no padding");

static struct ks_node blank(enum ks_op op)
{
    return (struct ks_node){.op = op, .name = KS_NO_ID, .operands = {KS_NO_ID, KS_NO_ID, KS_NO_ID}};
}

static ks_node_id intern(struct ks_graph *graph, struct ks_node node)
{
    node.depth = 0;
    node.varies &= node.op == KS_OP_NAME;
    node.aggregates = false;
    for (unsigned i = 0; i < KS_COUNT(node.operands) && node.operands[i] != KS_NO_ID; i++) {
        const struct ks_node *operand = ks_graph_node(graph, node.operands[i]);

        node.depth = (uint16_t)KS_MAX(node.depth, operand->depth + 1);
        node.varies |= operand->varies;
        node.aggregates |= operand->aggregates;
    }
    if (ks_op_is_aggregate(node.op)) {
        node.varies = false;
        node.aggregates = true;
    }
    return ks_strset_add(&graph->nodes, KS_KEY_OF(node));
}

const char *ks_graph_name(const struct ks_graph *graph, ks_node_id id)
{
    uint32_t name = ks_graph_node(graph, id)->name;

    return name == KS_NO_ID ? NULL : ks_strset_text(&graph->names, name);
}

double ks_graph_constant(const struct ks_graph *graph, ks_node_id id)
{
    const struct ks_node *node = ks_graph_node(graph, id);

    return node->op == KS_OP_NUMBER ? node->number : KS_ABSENT;
}

bool ks_graph_is_either(const struct ks_graph *graph, ks_node_id id)
{
    const struct ks_node *node = ks_graph_node(graph, id);

    if (node->op != KS_OP_IF)
        return false;

    const struct ks_node *condition = ks_graph_node(graph, node->operands[0]);
    return condition->op == KS_OP_KNOWN && condition->operands[0] == node->operands[1];
}

ks_node_id ks_graph_number(struct ks_graph *graph, double number)
{
    struct ks_node node = blank(KS_OP_NUMBER);

    node.number = number + 0.0; /* -0 becomes 0 */
    return isfinite(number) ? intern(graph, node) : ks_graph_absent(graph, NULL);
}

ks_node_id ks_graph_absent(struct ks_graph *graph, const char *cause)
{
    struct ks_node node = blank(KS_OP_NONE);

    if (cause)
        node.name = ks_strset_add(&graph->names, ks_str_of(cause));
    return intern(graph, node);
}

ks_node_id ks_graph_input(struct ks_graph *graph, const char *name, uint32_t place)
{
    struct ks_node node = blank(KS_OP_NAME);

    node.name = ks_strset_add(&graph->names, ks_str_of(name));
    node.number = place;
    node.varies = true;
    return intern(graph, node);
}

ks_node_id ks_graph_symbol(struct ks_graph *graph, const char *name)
{
    struct ks_node node = blank(KS_OP_NAME);

    node.name = ks_strset_add(&graph->names, ks_str_of(name));
    return intern(graph, node);
}

static bool is_absent(const struct ks_graph *graph, ks_node_id id)
{
    return ks_graph_node(graph, id)->op == KS_OP_NONE;
}

/* The node that `node` comes to without evaluating anything, or KS_NO_ID. */
static ks_node_id fold(struct ks_graph *graph, const struct ks_node *node)
{
    const ks_node_id *operands = node->operands;
    bool tolerates_absent =
        node->op == KS_OP_KNOWN || node->op == KS_OP_AND || node->op == KS_OP_OR;
    bool all_fixed = true;
    double x[3] = {0};

    if (node->op == KS_OP_IF) {
        double condition = ks_graph_constant(graph, operands[0]);

        if (!isnan(condition))
            return operands[condition != 0 ? 1 : 2];
        if (is_absent(graph, operands[0]))
            return operands[0];
        return is_absent(graph, operands[1]) && is_absent(graph, operands[2]) ? operands[1]
                                                                              : KS_NO_ID;
    }
    if (ks_op_is_aggregate(node->op)) {
        bool is_fixed = ks_graph_node(graph, operands[0])->op <= KS_OP_NONE;
        bool counts_launches = node->op == KS_OP_SUM || node->op == KS_OP_STD;

        return is_absent(graph, operands[0]) || (is_fixed && !counts_launches) ? operands[0]
                                                                               : KS_NO_ID;
    }
    for (unsigned i = 0; i < ks_ops[node->op].operands; i++) {
        if (is_absent(graph, operands[i]) && !tolerates_absent)
            return operands[i];
        all_fixed &= ks_graph_node(graph, operands[i])->op <= KS_OP_NONE;
        x[i] = ks_graph_constant(graph, operands[i]);
    }
    if (all_fixed)
        return ks_graph_number(graph, ks_op_apply(node->op, x[0], x[1], x[2]));
    if ((node->op == KS_OP_MUL || node->op == KS_OP_DIV) && x[1] == 1)
        return operands[0];
    if (node->op == KS_OP_MUL && x[0] == 1)
        return operands[1];
    return node->op == KS_OP_SUB && x[1] == 0 ? operands[0] : KS_NO_ID;
}

static ks_node_id add(struct ks_graph *graph, struct ks_node node)
{
    ks_node_id folded = fold(graph, &node);

    return folded != KS_NO_ID ? folded : intern(graph, node);
}

static ks_node_id add_op(struct ks_graph *graph, enum ks_op op, ks_node_id a, ks_node_id b,
                         ks_node_id c)
{
    return add(graph, (struct ks_node){.op = op, .name = KS_NO_ID, .operands = {a, b, c}});
}

ks_node_id ks_graph_unary(struct ks_graph *graph, enum ks_op op, ks_node_id a)
{
    return add_op(graph, op, a, KS_NO_ID, KS_NO_ID);
}

ks_node_id ks_graph_binary(struct ks_graph *graph, enum ks_op op, ks_node_id a, ks_node_id b)
{
    return add_op(graph, op, a, b, KS_NO_ID);
}

ks_node_id ks_graph_if(struct ks_graph *graph, ks_node_id condition, ks_node_id then,
                       ks_node_id otherwise)
{
    return add_op(graph, KS_OP_IF, condition, then, otherwise);
}

ks_node_id ks_graph_aggregate(struct ks_graph *graph, enum ks_op op, ks_node_id of,
                              ks_node_id whole, double fraction)
{
    struct ks_node node = blank(op);

    node.operands[0] = of;
    node.operands[1] = whole;
    node.number = fraction;
    return add(graph, node);
}

static void start_walk(struct ks_graph *graph)
{
    KS_RESERVE(graph->visits, graph->nodes.count);
    while (graph->visits.count < graph->nodes.count)
        graph->visits.at[graph->visits.count++] = (struct ks_visit){0};
    graph->walks++;
}

static bool first_visit(struct ks_graph *graph, ks_node_id id)
{
    if (id == KS_NO_ID || graph->visits.at[id].walk == graph->walks)
        return false;
    graph->visits.at[id].walk = graph->walks;
    return true;
}

static void find_leaves(struct ks_graph *graph, ks_node_id id, bool aggregates, ks_node_list *found)
{
    if (!first_visit(graph, id))
        return;

    const struct ks_node *node = ks_graph_node(graph, id);
    if (aggregates ? ks_op_is_aggregate(node->op) : node->op == KS_OP_NAME) {
        KS_PUSH(*found, id);
        return;
    }
    for (unsigned i = 0; i < KS_COUNT(node->operands); i++)
        find_leaves(graph, node->operands[i], aggregates, found);
}

void ks_graph_leaves(struct ks_graph *graph, const ks_node_id *roots, size_t count, bool aggregates,
                     ks_node_list *found)
{
    start_walk(graph);
    for (size_t i = 0; i < count; i++)
        find_leaves(graph, roots[i], aggregates, found);
}

struct rewriter {
    struct ks_graph *from;
    struct ks_graph *into;
    ks_rewrite_fn *rewrite;
    void *context;
};

static ks_node_id copy(const struct rewriter *r, ks_node_id id)
{
    if (!first_visit(r->from, id))
        return id == KS_NO_ID ? id : r->from->visits.at[id].result;

    struct ks_node node = *ks_graph_node(r->from, id);
    ks_node_id result = r->rewrite(r->context, id);

    if (result == KS_NO_ID) {
        for (unsigned i = 0; i < KS_COUNT(node.operands); i++)
            node.operands[i] = copy(r, node.operands[i]);
        if (node.name != KS_NO_ID)
            node.name = ks_strset_add(&r->into->names, r->from->names.at[node.name]);
        result = node.op <= KS_OP_NAME ? intern(r->into, node) : add(r->into, node);
    }
    return r->from->visits.at[id].result = result;
}

ks_node_id ks_graph_rewrite(struct ks_graph *from, ks_node_id root, struct ks_graph *into,
                            ks_rewrite_fn *rewrite, void *context)
{
    start_walk(from);
    return copy(&(struct rewriter){from, into, rewrite, context}, root);
}

static void add_in_order(struct ks_graph *graph, ks_node_id id, ks_node_list *order)
{
    if (!first_visit(graph, id))
        return;

    const struct ks_node *node = ks_graph_node(graph, id);
    if (node->op == KS_OP_NAME || ks_op_is_aggregate(node->op))
        return;
    for (unsigned i = 0; i < KS_COUNT(node->operands); i++)
        add_in_order(graph, node->operands[i], order);
    KS_PUSH(*order, id);
}

void ks_graph_order(struct ks_graph *graph, const ks_node_id *roots, size_t count,
                    ks_node_list *order)
{
    start_walk(graph);
    for (size_t i = 0; i < count; i++)
        add_in_order(graph, roots[i], order);
}

/* Each case loads just the operands that it has, which leaves one branch to predict for a node. */
#define EVALUATE_CASE(op, spelling, count, precedence, value)                   \
    case KS_OP_##op:                                                            \
        values[*id] = ks_op_apply(KS_OP_##op, values[node->operands[0]],        \
                                  (count) > 1 ? values[node->operands[1]] : 0,  \
                                  (count) > 2 ? values[node->operands[2]] : 0); \
        break;

void ks_graph_evaluate(const struct ks_graph *graph, const ks_node_list *order, double *values)
{
    KS_EACH (id, *order) {
        const struct ks_node *node = ks_graph_node(graph, *id);

        switch (node->op) {
            KS_ARITHMETIC(EVALUATE_CASE)
        default:
            values[*id] = node->op == KS_OP_NUMBER ? node->number : KS_ABSENT;
        }
    }
}

static bool can_change(const struct ks_node *node, const double *values, const bool *changes)
{
    const ks_node_id *operands = node->operands;
    bool needs_all = node->op != KS_OP_IF && node->op != KS_OP_AND && node->op != KS_OP_OR &&
                     node->op != KS_OP_WEIGHTED;
    bool any_changes = false;

    if (node->op == KS_OP_IF && !changes[operands[0]])
        return !isnan(values[operands[0]]) && changes[operands[values[operands[0]] != 0 ? 1 : 2]];
    for (unsigned i = 0; i < ks_ops[node->op].operands; i++) {
        if (needs_all && !changes[operands[i]] && isnan(values[operands[i]]))
            return false;
        any_changes |= changes[operands[i]];
    }
    return any_changes;
}

void ks_graph_settle(const struct ks_graph *graph, ks_node_list *order, double *values,
                     bool *changes)
{
    size_t kept = 0;

    ks_graph_evaluate(graph, order, values);
    KS_EACH (id, *order)
        if ((changes[*id] = can_change(ks_graph_node(graph, *id), values, changes)))
            order->at[kept++] = *id;
    order->count = kept;
}

void ks_graph_free(struct ks_graph *graph)
{
    ks_strset_free(&graph->nodes);
    ks_strset_free(&graph->names);
    free(graph->visits.at);
    *graph = (struct ks_graph){0};
}
