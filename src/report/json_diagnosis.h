/* A run's verdicts, findings and pictures as members of JSON objects that the caller has open. */
#ifndef KS_REPORT_JSON_DIAGNOSIS_H
#define KS_REPORT_JSON_DIAGNOSIS_H

#include "analysis/run.h"
#include "base/json.h"

/* `bound` and `limiter`. */
void ks_json_bound(struct ks_json *json, const struct ks_verdict *verdict);
/* For the kernel at this position in the selection: `bound`, `loads`, `roofline` and the like. */
void ks_json_verdict(struct ks_json *json, const struct ks_run *run, size_t kernel);
/* For a kernel made of blocks: `op_type`, `blocks`, `vendor_advice` and `vendor_roofline`. */
void ks_json_details(struct ks_json *json, const struct ks_run *run,
                     const struct ks_kernel *kernel);
/* For the run: `units`, `findings`, `roofline` and `memory_chart`. */
void ks_json_diagnosis(struct ks_json *json, const struct ks_run *run);
/* The same without `findings`; and one item of those. */
void ks_json_scenery(struct ks_json *json, const struct ks_run *run);
void ks_json_finding(struct ks_json *json, const struct ks_finding *finding);

#endif
