/* The views of `kernscope explain`. */
#ifndef KS_REPORT_EXPLAIN_H
#define KS_REPORT_EXPLAIN_H

#include "analysis/explain.h"
#include "report/report.h"

typedef void ks_explain_view_fn(struct ks_buf *out, const struct ks_explanations *all,
                                const struct ks_view *view);

ks_explain_view_fn ks_explain_text;
ks_explain_view_fn ks_explain_json;
ks_explain_view_fn ks_explain_csv;

#endif
