/* The parts of a run's JSON that other views have too. */
#ifndef KS_REPORT_JSON_H
#define KS_REPORT_JSON_H

#include "base/json.h"
#include "report/report.h"

/* Members of a run's object: its path, device, counts and notes. */
void ks_json_overview(struct ks_json *json, const struct ks_run *run);
void ks_json_notes(struct ks_json *json, const struct ks_run *run);
/* A field of the device, under any key. */
void ks_json_spec(struct ks_json *json, const char *key, const struct ks_spec *spec);

/* Members of the object of the kernel at this position in the selection. */
void ks_json_kernel(struct ks_json *json, const struct ks_run *run, size_t index);

#endif
