/*
 * From paths to runs. A profile makes one run. So does a job, which is a folder of ranks' profiles,
 * or one for each chip that its ranks ran on. A rank that cannot be read is named and left out.
 */
#ifndef KS_ANALYSIS_RUNS_H
#define KS_ANALYSIS_RUNS_H

#include "analysis/run.h"
#include "base/team.h"

typedef KS_VEC(struct ks_run *) ks_run_list;

/*
 * Appends the runs of each request in turn; they are the caller's to free, even after a failure.
 * Every process of the team calls it with the same requests, and only the leader gets runs.
 */
int ks_analyze(ks_run_list *runs, const struct ks_request *requests, size_t count,
               const struct ks_team *team, struct ks_error *err);

#endif
