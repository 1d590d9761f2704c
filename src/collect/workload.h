/* The files of an AMD workload other than its counters, as rocprof-compute 3.9 lays them out. */
#ifndef KS_COLLECT_WORKLOAD_H
#define KS_COLLECT_WORKLOAD_H

#include "collect/rocprof.h"
#include "profile/device.h"

/*
 * What belongs to a workload of this or any earlier layout, for `struct ks_folder`. Overwriting
 * deletes whatever matches, so no pattern is wider than the names that collectors write.
 */
#define KS_WORKLOAD_FILES                                                                 \
    "sysinfo.csv|profiling_config.yaml|perfmon|roofline.csv|timestamps.csv|"              \
    "empirRoof_gpu-*.@(pdf|html)|results_@(pmc_perf|SQ?(C)_)*.csv?(.gz)|"                 \
    "pmc_@(perf*([A-Z0-9_])|kernel_top|dispatch_info).csv?(.gz)|pmc_perf*([A-Z0-9_]).db|" \
    "SQ?(C)_*LEVEL*([A-Z0-9_]).@(csv|db)|?(+([0-9])_)ps_file_*.@(json|csv)|"              \
    "+([0-9])_code_obj_info.json"

/* Appends the recipe: the version of the layout, the command, the filters and the plan, as JSON. */
void ks_workload_recipe(const struct ks_rocprof *rocprof, struct ks_buf *out);

/* Writes profiling_config.yaml, and the passes and definitions that rocprofv3 will read. */
int ks_workload_prepare(const struct ks_rocprof *rocprof, const char *folder, struct ks_error *err);
/* Writes sysinfo.csv. `name` is the workload's final path. */
int ks_workload_write_sysinfo(const struct ks_rocprof *rocprof, const struct ks_device *device,
                              const char *name, const char *folder, struct ks_error *err);

#endif
