/* The files of an AMD workload other than its counters, as rocprof-compute 3.9 lays them out. */
#ifndef KS_COLLECT_WORKLOAD_H
#define KS_COLLECT_WORKLOAD_H

#include "collect/rocprof.h"
#include "profile/device.h"

/* What belongs to a workload of this or any earlier layout, for `struct ks_folder`. */
#define KS_WORKLOAD_FILES                                                                    \
    "sysinfo.csv|profiling_config.yaml|perfmon|roofline.csv|timestamps.csv|empirRoof_gpu-*|" \
    "results_@(pmc_perf|SQ)*.csv?(.gz)|pmc_@(perf*|kernel_top|dispatch_info).csv?(.gz)|"     \
    "SQ?(C)_*LEVEL*.csv|@(pmc_perf|SQ)*.db|?(+([0-9])_)ps_file_*.@(json|csv)|"               \
    "+([0-9])_code_obj_info.json"

/* Appends the recipe: the version of the layout, the command, the filters and the plan, as JSON. */
void ks_workload_recipe(const struct ks_rocprof *rocprof, struct ks_buf *out);

/* Writes profiling_config.yaml, and the passes and definitions that rocprofv3 will read. */
int ks_workload_prepare(const struct ks_rocprof *rocprof, const char *folder, struct ks_error *err);
/* Writes sysinfo.csv. `name` is the workload's final path. */
int ks_workload_write_sysinfo(const struct ks_rocprof *rocprof, const struct ks_device *device,
                              const char *name, const char *folder, struct ks_error *err);

#endif
