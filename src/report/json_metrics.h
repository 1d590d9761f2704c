/* Metrics and their flags, as members of JSON objects that the caller has open. */
#ifndef KS_REPORT_JSON_METRICS_H
#define KS_REPORT_JSON_METRICS_H

#include "analysis/run.h"
#include "base/json.h"
#include "report/stencil.h"

/* `flags`: the names of those of enum ks_flag. */
void ks_json_flags(struct ks_json *json, unsigned flags);
/* For a row of the run's program. `missing`: the counters and the field that it lacks. */
void ks_json_missing(struct ks_json *json, const struct ks_run *run, size_t index);
/* `values`, `flags`, and what explains the flags, over all the run's launches. */
void ks_json_row_values(struct ks_json *json, const struct ks_run *run, size_t index);

/* `metrics`, over all the run's launches, with names and units. */
void ks_json_metrics(struct ks_json *json, const struct ks_run *run);

/* `metrics` of one kernel or launch, without them. The caller frees the stencil. */
struct ks_stencil ks_json_stencil(const struct ks_run *run);
void ks_json_breakdown(struct ks_json *json, const struct ks_run *run,
                       const struct ks_stencil *stencil, const struct ks_values *values);

#endif
