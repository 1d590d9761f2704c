/*
 * Evaluating a bound program over groups of launches, on all threads: the whole run as one group,
 * each kernel, or each launch. Results are handed over as they are made and not kept, so memory
 * does not grow with the groups. They are the same, bit for bit, for any number of threads.
 */
#ifndef KS_ANALYSIS_EVALUATE_H
#define KS_ANALYSIS_EVALUATE_H

#include "analysis/values.h"
#include "base/output.h"

/* Group g is `launches` from `ends[g - 1]` to `ends[g] - 1`; or with no `ends`, just the g-th. */
struct ks_groups {
    const uint32_t *launches;
    const size_t *ends;
    size_t count;
};

struct ks_group_result {
    size_t group;
    const struct ks_values *values;
    struct ks_buf *out; /* what the visitor appends reaches the output in group order */
};

/* The passes that read some launch of a group, as KS_PASS_BIT gives them. */
uint64_t ks_group_passes(const struct ks_profile *profile, const struct ks_groups *groups,
                         size_t group);

/* Called once for each group, in no fixed order, and on several threads at once. */
typedef void ks_group_fn(void *context, const struct ks_group_result *result);

/* No group may be empty. `output` may be NULL if the visitor writes nothing. */
int ks_evaluate(const struct ks_binding *binding, struct ks_groups groups, ks_group_fn *visit,
                void *context, struct ks_output *output, struct ks_error *err);

/* Appends each group's packed tallies instead. Another thread may bind the program meanwhile. */
int ks_evaluate_tallies(const struct ks_binding *binding, struct ks_groups groups,
                        struct ks_buf *packed, struct ks_error *err);

#endif
