/* Pool, then divide: how a formula for one launch gives a value for many. */
#ifndef KS_FORMULA_POOL_H
#define KS_FORMULA_POOL_H

#include "formula/graph.h"

struct ks_fraction {
    ks_node_id numerator;
    ks_node_id denominator;
};

/*
 * A formula as one fraction. Its pooled value is the sum of the numerators over the sum of the
 * denominators: the mean of the launches' values, weighted by their denominators. A formula that
 * divides by nothing that varies has the denominator 1, and so gives the plain mean.
 */
struct ks_fraction ks_formula_fraction(struct ks_graph *graph, ks_node_id formula);

/*
 * What to evaluate over many launches. For a formula about one launch, that is `statistic` of it:
 * KS_OP_POOL, KS_OP_MIN, KS_OP_MAX or KS_OP_QUANTILE. A formula with aggregates of its own stays as
 * written, tied so that they take their counters from one pass. KS_NO_ID if it mixes the two.
 */
ks_node_id ks_formula_over_launches(struct ks_graph *graph, ks_node_id formula,
                                    enum ks_op statistic, double fraction);

#endif
