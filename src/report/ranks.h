/* The parts of reports that only a job has. Each writes nothing for one profile. */
#ifndef KS_REPORT_RANKS_H
#define KS_REPORT_RANKS_H

#include "base/json.h"
#include "report/report.h"

/* Members of a run's object, and of the object of the kernel at this position. */
void ks_json_ranks(struct ks_json *json, const struct ks_run *run);
void ks_json_spread(struct ks_json *json, const struct ks_run *run, size_t position);

/* The straggler, the spread of the first `kernels` kernels, and the slowest `ranks` ranks. */
void ks_text_ranks(struct ks_buf *out, const struct ks_run *run, const struct ks_view *view,
                   size_t kernels, size_t ranks);

#endif
