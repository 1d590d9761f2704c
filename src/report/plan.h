/* Views of a plan, and of a chip's sets. */
#ifndef KS_REPORT_PLAN_H
#define KS_REPORT_PLAN_H

#include "collect/plan.h"

enum ks_plan_format { KS_PLAN_TEXT, KS_PLAN_JSON, KS_PLAN_CSV };

void ks_report_plan(struct ks_buf *out, const struct ks_plan *plan, enum ks_plan_format format);
/* How to run rocprofv3 on the files that `plan -o folder` wrote. */
void ks_report_plan_usage(struct ks_buf *out, const struct ks_plan *plan, const char *folder);

void ks_report_sets(struct ks_buf *out, const struct ks_chip *chip, enum ks_plan_format format);

#endif
