/* The parts of a run's JSON that its page has too. */
#ifndef KS_REPORT_JSON_H
#define KS_REPORT_JSON_H

#include "base/json.h"
#include "report/report.h"

/* Members of a run's object: its path, device, counts and notes. */
void ks_json_overview(struct ks_json *json, const struct ks_run *run);

/* The object of the kernel at this position in the selection. `values` may be NULL. */
void ks_json_kernel(struct ks_json *json, const struct ks_run *run, size_t index,
                    const struct ks_values *values);

#endif
