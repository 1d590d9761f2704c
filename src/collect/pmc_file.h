/*
 * Reading a user's counter file: rocprof's text form, where each `pmc:` line is a pass, or a
 * rocprofv3 job file in YAML or JSON, where each job's `pmc` is.
 */
#ifndef KS_COLLECT_PMC_FILE_H
#define KS_COLLECT_PMC_FILE_H

#include "collect/plan.h"

enum {
    KS_PMC_FILE_LIMIT = 4 << 20 /* bytes */,
    KS_PMC_PASS_LIMIT = 256,
    KS_PMC_EVENT_LIMIT = 2000
};

/* Adds a want for each pass of the file. Says which passes are too full, and what is ignored. */
int ks_pmc_file_read(struct ks_plan *plan, const char *path, ks_say_fn *say, struct ks_error *err);

#endif
