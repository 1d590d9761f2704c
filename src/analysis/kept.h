/* The values of a few kernels at a time, for a view that needs them in order and on one thread. */
#ifndef KS_ANALYSIS_KEPT_H
#define KS_ANALYSIS_KEPT_H

#include "analysis/run.h"

/* The kernels that have values: all of a profile's, and the first so many of a job's. */
size_t ks_kept_count(const struct ks_run *run);
/* How many kernels to ask for at once, so that their values take a few megabytes. */
size_t ks_kept_batch(const struct ks_run *run);

/* By row, in `arena`: false where every kernel has the run's values, as when nothing was collected.
 */
bool *ks_kept_varying(const struct ks_run *run, struct ks_arena *arena);

/* The values of the kernels at these positions in the selection, in `arena`; NULL on error. */
struct ks_values *ks_kept_values(const struct ks_run *run, const size_t *positions, size_t count,
                                 struct ks_arena *arena, struct ks_error *err);

/* Returns 0 to go on, 1 to stop, or -1 on error. */
typedef int ks_kept_fn(void *context, size_t position, const struct ks_values *values,
                       struct ks_error *err);

/* Visits the kernels that have values, by total time. */
int ks_kept_visit(const struct ks_run *run, ks_kept_fn *visit, void *context, struct ks_error *err);

#endif
