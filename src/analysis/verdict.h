/*
 * The verdict: what limits a kernel. The catalog's `units` give the load of each pipe and memory
 * level, and its `verdict` the conditions on those loads. docs/verdicts.md explains both.
 */
#ifndef KS_ANALYSIS_VERDICT_H
#define KS_ANALYSIS_VERDICT_H

#include "analysis/facts.h"

enum ks_bound {
    KS_BOUND_UNKNOWN,
    KS_BOUND_MEMORY,
    KS_BOUND_COMPUTE,
    KS_BOUND_LATENCY,
    KS_BOUND_LAUNCH,
    KS_BOUND_COUNT
};

extern const char *const ks_bound_names[KS_BOUND_COUNT];

/* A pipe or a level of memory. */
struct ks_unit {
    const char *key;
    const char *name;
    const char *about;  /* or NULL */
    enum ks_bound side; /* KS_BOUND_MEMORY or KS_BOUND_COMPUTE */
    bool essential;     /* without it, its side's percentage would mislead */
    ks_node_id formula;
    ks_node_id input; /* `KEY_load`, if a rule reads it */
};

/* Percentages are from 0 to 100, or KS_ABSENT. */
struct ks_verdict {
    enum ks_bound bound;
    const struct ks_unit *limiter; /* NULL unless the bound is memory or compute */
    double compute_pct;
    double memory_pct;
    double *loads;   /* by unit */
    bool impossible; /* some load is absent because its counters give more than the chip can do */
};

/* All zero is a judge that has not been loaded. */
struct ks_judge {
    KS_VEC(struct ks_unit) units;
    ks_node_id launch, busiest, latency; /* the conditions, in the order that they are tried */
    ks_node_list load_order;
    ks_node_list condition_order;
};

/* Between ks_facts_init and ks_facts_compile, after any other formulas have been added. */
int ks_judge_load(struct ks_judge *judge, struct ks_facts *facts, struct ks_error *err);
void ks_judge_free(struct ks_judge *judge);

/* Fills `verdict`, whose `loads` has room for each unit, and sets the facts that follow from it. */
void ks_judge_kernel(const struct ks_judge *judge, struct ks_case *c, struct ks_verdict *verdict);

#endif
