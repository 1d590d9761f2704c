/* The steps of a job on an AMD GPU: run rocprofv3, keep what it wrote, and say what is amiss. */
#ifndef KS_COLLECT_AMD_JOB_H
#define KS_COLLECT_AMD_JOB_H

#include "collect/gpu.h"
#include "collect/job.h"
#include "collect/rocprof.h"

struct ks_amd_job {
    struct ks_job job; /* set its place, flags and `say`, and its folder's path and flags */
    struct ks_rocprof rocprof;
    const ks_gpu_list *gpus;
    const struct ks_device *device; /* the GPU that the plan is for; it may have no fields */

    uint64_t launches; /* in the first run that had any */
};

/* Makes the plan fit the runs: a rotation that is too long to define loses its channels. */
int ks_amd_job_fit(struct ks_amd_job *amd, enum ks_plan_goal goal, struct ks_error *err);
int ks_amd_job_run(struct ks_amd_job *amd, struct ks_error *err);

#endif
