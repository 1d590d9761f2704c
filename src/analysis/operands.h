/* For explain: the counters and launch figures that went into a row of a run, and their passes. */
#ifndef KS_ANALYSIS_OPERANDS_H
#define KS_ANALYSIS_OPERANDS_H

#include "analysis/explain.h"

/* What each input of a binding's code comes to over the run's launches. Free it with free(). */
struct ks_tally *ks_operands_tally(const struct ks_run *run, const struct ks_binding *binding,
                                   struct ks_error *err);

/* Appends the operands of `e`'s row. `tallies` are those of the run's own binding. */
int ks_operands_add(struct ks_explanation *e, struct ks_run *run, const struct ks_tally *tallies,
                    struct ks_error *err);

#endif
