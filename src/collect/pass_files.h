/*
 * A plan as files that rocprofv3 reads, named as in the `perfmon` folder of rocprof-compute:
 *
 *   pmc_perf_N.txt, .json, .yaml    pass N, from 0, in the forms asked for
 *   counter_def_N.yaml              for `-E`, if the pass needs it
 *   config.yaml, counter_defs.yaml  instead, for ROCPROFILER_METRICS_PATH, if the chip needs that
 */
#ifndef KS_COLLECT_PASS_FILES_H
#define KS_COLLECT_PASS_FILES_H

#include "collect/plan.h"

enum ks_pass_form { KS_PASS_TEXT = 1, KS_PASS_JSON = 2, KS_PASS_YAML = 4 };

/*
 * Makes `folder` if need be, and removes the files that an earlier, longer plan left in it.
 * `forms` is a sum of the above, and `installed` is as for ks_definitions_write.
 */
int ks_pass_files_write(const struct ks_plan *plan, const char *folder, unsigned forms,
                        const struct ks_strset *installed, struct ks_error *err);

/* Appends a job file in JSON that rotates through all the passes within one run. */
void ks_buf_rotating_job(struct ks_buf *out, const struct ks_plan *plan);

#endif
