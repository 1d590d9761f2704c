/* Collecting an Ascend profile with `msprof op`, which replays each kernel itself: one step. */
#ifndef KS_COLLECT_MSPROF_H
#define KS_COLLECT_MSPROF_H

#include "collect/job.h"
#include "collect/process.h"

enum { KS_MSPROF_LAUNCH_LIMIT = 5000, KS_MSPROF_SKIP_LIMIT = 1000, KS_MSPROF_WARM_UP_LIMIT = 500 };

struct ks_msprof {
    struct ks_job job;
    char *program;
    const char *const *application; /* ends with NULL */
    struct ks_buf metrics;          /* as --aic-metrics takes them */
    struct ks_buf kernels;          /* as --kernel-name does */
    const char *launch_count;       /* these three are numbers, or NULL for msprof's own choice */
    const char *launch_skip;
    const char *warm_up;
};

/* The installed msprof, or NULL with an error. free() releases it. */
char *ks_msprof_find(struct ks_error *err);
/* Adds prefixes of kernels' names, which `|` may separate, if msprof can take them. */
int ks_msprof_add_kernels(struct ks_msprof *msprof, const char *prefixes, struct ks_error *err);

/* Appends what would be run, as lines of text. */
void ks_msprof_describe(const struct ks_msprof *msprof, struct ks_buf *out);
int ks_msprof_run(struct ks_msprof *msprof, struct ks_error *err);
void ks_msprof_free(struct ks_msprof *msprof);

#endif
