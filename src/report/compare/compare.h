/* Views of comparisons. Each compares one more run with the same base. */
#ifndef KS_REPORT_COMPARE_COMPARE_H
#define KS_REPORT_COMPARE_COMPARE_H

#include "analysis/checks.h"
#include "base/json.h"
#include "report/report.h"

typedef int ks_compare_report_fn(struct ks_output *out, const struct ks_checked *all, size_t count,
                                 const struct ks_view *view, struct ks_error *err);

ks_compare_report_fn ks_compare_text;
ks_compare_report_fn ks_compare_json;
ks_compare_report_fn ks_compare_csv;
ks_compare_report_fn ks_compare_html;

/* The member "comparisons" of an object that is being written to `out`. */
int ks_json_comparisons(struct ks_json *json, struct ks_output *out, const struct ks_checked *all,
                        size_t count, const struct ks_view *view, struct ks_error *err);

/* Members of a comparison's object, and of a pair's, that the page shares with JSON. */
void ks_json_comparison_overview(struct ks_json *json, const struct ks_checked *checked,
                                 size_t most_objections);
void ks_json_match(struct ks_json *json, const struct ks_comparison *comparison,
                   const struct ks_match *pair);

#endif
