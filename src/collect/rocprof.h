/* What is asked of rocprofv3, and the command line for each of its runs. */
#ifndef KS_COLLECT_ROCPROF_H
#define KS_COLLECT_ROCPROF_H

#include "collect/plan.h"
#include "collect/process.h"

/* Within a workload. Passes are there as pass_files.h names them. */
#define KS_PERFMON "perfmon"
#define KS_ROTATION_JOB KS_PERFMON "/rotation.json"
#define KS_ROTATION_DEFINITIONS KS_PERFMON "/counter_def_rotation.yaml"

struct ks_sampling {
    const char *method; /* NULL for no PC sampling */
    const char *unit;
    uint64_t interval;
};

struct ks_rocprof {
    const char *const *application; /* ends with NULL */
    struct ks_plan *plan;           /* it has no passes if only sampling is wanted */
    const char *multiplexing;       /* "kernel" or "kernel_launch_params" for one run; or NULL */
    struct ks_sampling sampling;
    struct ks_buf kernels; /* a regular expression, or empty */
    struct ks_buf range;   /* such as "1,3-5", or empty */

    char *program;              /* NULL until found */
    struct ks_strset installed; /* the counters that it defines by itself, if that is known */
};

void ks_rocprof_free(struct ks_rocprof *rocprof);

/* Adds launches of each kernel, counted from 1: `3`, `3-5` or `3:5`, with commas between. */
int ks_rocprof_add_range(struct ks_rocprof *rocprof, const char *text, struct ks_error *err);
/* Checks `sampling` against the chip, and fills in what is not set. */
int ks_rocprof_choose_sampling(struct ks_rocprof *rocprof, struct ks_error *err);
/* Finds rocprofv3 and its own definitions, or says how to get it. */
int ks_rocprof_find(struct ks_rocprof *rocprof, struct ks_error *err);

/* The runs that collect counters come first. A run for PC sampling may follow. */
size_t ks_rocprof_counter_runs(const struct ks_rocprof *rocprof);
size_t ks_rocprof_runs(const struct ks_rocprof *rocprof);

/* Appends the definitions that a run of counters adds to rocprofv3's own. */
void ks_rocprof_definitions(const struct ks_rocprof *rocprof, size_t run, struct ks_buf *text);
/* The command for a run, which reads its files in `workload` and writes into `output`. */
void ks_rocprof_command(const struct ks_rocprof *rocprof, size_t run, const char *workload,
                        const char *output, struct ks_command *command);

#endif
