/*
 * Formulas with their names resolved, as one graph in which equal terms are one node and constants
 * are folded. A node's operands have lower ids than it has, so id order is evaluation order.
 *
 * All zero is an empty graph. Adding to it is single-threaded; reading is not.
 */
#ifndef KS_FORMULA_GRAPH_H
#define KS_FORMULA_GRAPH_H

#include "base/strset.h"
#include "formula/op.h"

typedef uint32_t ks_node_id;

/*
 *   KS_OP_NUMBER  `number`
 *   KS_OP_NONE    an absent value; `name`, unless KS_NO_ID, is what would have supplied it
 *   KS_OP_NAME    the input called `name`, from the place that its user numbers `number`
 *   an aggregate  of operand 0, with QUANTILE's fraction in `number`. Operand 1 is the per-launch
 *                 form of the whole formula around it, whose counters should come from one pass;
 *                 it is KS_NO_ID where operand 0 is the whole formula, and pooled.
 */
struct ks_node {
    double number;
    uint32_t op;
    uint32_t name;
    ks_node_id operands[3]; /* KS_NO_ID where unused */
    uint16_t depth;
    bool varies;     /* with the launch: it reads an input other than through an aggregate */
    bool aggregates; /* it is or contains one */
};

/* Scratch for walking a graph without meeting a shared node twice. */
struct ks_visit {
    uint32_t walk;
    ks_node_id result;
};

struct ks_graph {
    struct ks_strset nodes;
    struct ks_strset names;
    KS_VEC(struct ks_visit) visits; /* by node */
    uint32_t walks;
};

typedef KS_VEC(ks_node_id) ks_node_list;

static inline const struct ks_node *ks_graph_node(const struct ks_graph *graph, ks_node_id id)
{
    return (const void *)graph->nodes.at[id].at;
}

/* The name of an input or an absent value, or NULL. */
const char *ks_graph_name(const struct ks_graph *graph, ks_node_id id);
/* The value of a constant; KS_ABSENT for any other node. */
double ks_graph_constant(const struct ks_graph *graph, ks_node_id id);
/* Whether it is `a if known(a) else b`, which is what either(a, b) expands to. */
bool ks_graph_is_either(const struct ks_graph *graph, ks_node_id id);

ks_node_id ks_graph_number(struct ks_graph *graph, double number);
/* `cause` may be NULL. */
ks_node_id ks_graph_absent(struct ks_graph *graph, const char *cause);
ks_node_id ks_graph_input(struct ks_graph *graph, const char *name, uint32_t place);
/* An input from place 0 that is the same for every launch: a constant that is not known yet. */
ks_node_id ks_graph_symbol(struct ks_graph *graph, const char *name);
ks_node_id ks_graph_unary(struct ks_graph *graph, enum ks_op op, ks_node_id a);
ks_node_id ks_graph_binary(struct ks_graph *graph, enum ks_op op, ks_node_id a, ks_node_id b);
ks_node_id ks_graph_if(struct ks_graph *graph, ks_node_id condition, ks_node_id then,
                       ks_node_id otherwise);
ks_node_id ks_graph_aggregate(struct ks_graph *graph, enum ks_op op, ks_node_id of,
                              ks_node_id whole, double fraction);

/*
 * Appends to `found` each distinct input under `roots`, left to right; or with `aggregates`, each
 * aggregate that is not inside another. This is how a formula tells which counters it needs.
 */
void ks_graph_leaves(struct ks_graph *graph, const ks_node_id *roots, size_t count, bool aggregates,
                     ks_node_list *found);

/*
 * Gives the node that stands for `id`, or KS_NO_ID to keep it and go on to its operands. It must
 * not start another walk of the same graph.
 */
typedef ks_node_id ks_rewrite_fn(void *context, ks_node_id id);

/* Copies the formula at `root` from one graph into another, or the same, folding as it goes. */
ks_node_id ks_graph_rewrite(struct ks_graph *from, ks_node_id root, struct ks_graph *into,
                            ks_rewrite_fn *rewrite, void *context);

/* The nodes under some roots, in evaluation order, down to but without inputs and aggregates. */
void ks_graph_order(struct ks_graph *graph, const ks_node_id *roots, size_t count,
                    ks_node_list *order);
/* Computes those nodes. `values` has a place for each node, and holds the leaves' on entry. */
void ks_graph_evaluate(const struct ks_graph *graph, const ks_node_list *order, double *values);

/*
 * For many evaluations that share some leaves: computes `order`, and takes out of it the nodes that
 * will not change. `changes` has a place for each node, and marks the leaves that will on entry.
 */
void ks_graph_settle(const struct ks_graph *graph, ks_node_list *order, double *values,
                     bool *changes);

void ks_graph_free(struct ks_graph *graph);

#endif
