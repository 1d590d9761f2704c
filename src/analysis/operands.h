/* For explain: the counters and launch figures that went into rows of a run, and their passes. */
#ifndef KS_ANALYSIS_OPERANDS_H
#define KS_ANALYSIS_OPERANDS_H

#include "analysis/explain.h"

/* Appends the operands of each of these explanations of the run's rows. It reads the launches once.
 */
int ks_operands_add(struct ks_explanation *explanations, size_t count, struct ks_run *run,
                    struct ks_error *err);

#endif
