/* From a syntax tree to a graph. What names mean is the caller's business. */
#ifndef KS_FORMULA_EXPAND_H
#define KS_FORMULA_EXPAND_H

#include "formula/graph.h"
#include "formula/parse.h"

enum { KS_INSTANCE_LIMIT = 4096, KS_EXPANSION_LIMIT = 4000000 };

struct ks_expander {
    struct ks_graph *graph;
    /*
     * The node for `name`, or for its peak; KS_NO_ID and an error if there is none. A subscript is
     * part of the name: `X[3]`, or `X[i]` if it is not a constant. It may call ks_formula_expand.
     */
    ks_node_id (*resolve)(struct ks_expander *expander, const char *name, bool peak,
                          struct ks_error *err);
    ks_node_id instance; /* what `i` stands for, or KS_NO_ID */
    bool used_instance;  /* set whenever `i` is read */
    unsigned nesting;
    unsigned steps;
};

/* KS_NO_ID on error. */
ks_node_id ks_formula_expand(struct ks_expander *expander, const struct ks_expr *expr,
                             struct ks_error *err);

#endif
