/*
 * Turning the CSV files of one rocprofv3 run into one gzip file in the long layout that
 * rocprof-compute writes from version 3.9. It streams; memory follows kernels, not rows.
 */
#ifndef KS_COLLECT_RESULTS_H
#define KS_COLLECT_RESULTS_H

#include "base/path.h"
#include "collect/plan.h"

enum { KS_GROUP_LIMIT = 64 };

struct ks_results {
    /* Set these. */
    const struct ks_plan_pass *groups; /* asked of the run: one, or those that it rotated through */
    size_t group_count;
    bool by_shape; /* launches of other sizes count as other kernels */
    uint32_t run;  /* tells its processes from those of other runs */

    uint64_t launches;
    uint64_t node;               /* the GPU of the first launch */
    struct ks_strset kernels;    /* as they would be named to the user */
    KS_VEC(uint64_t) groups_met; /* by kernel: a bit for each group */
    ks_counter_list missing;     /* of groups that some kernel met, yet in no row */
};

/* Reads those of `raw` that hold counters. If there are no rows, it writes nothing. */
int ks_results_convert(struct ks_results *results, const struct ks_files *raw, const char *path,
                       struct ks_error *err);
void ks_results_free(struct ks_results *results);

#endif
