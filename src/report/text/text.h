/* The parts of the text report. */
#ifndef KS_REPORT_TEXT_TEXT_H
#define KS_REPORT_TEXT_TEXT_H

#include "report/report.h"
#include "report/text/table.h"

/* The unit that -t names, or else the largest in which `ns` is at least 1. */
const struct ks_time_unit *ks_text_time_unit(const struct ks_view *view, double ns);
/* Appends the device, and how many launches and kernels took how long. */
void ks_text_describe_run(struct ks_buf *line, const struct ks_run *run,
                          const struct ks_view *view);
/* A blank line, then a bold one. */
void ks_text_heading(struct ks_buf *out, const struct ks_view *view, const char *format, ...)
    KS_PRINTF(3, 4);

/* The path, the device, and how many launches and kernels took how long. */
void ks_text_overview(struct ks_buf *out, const struct ks_run *run, const struct ks_view *view);
/* At most 60 lines of 100 columns, unless the view asks for more than ten kernels. */
void ks_text_summary(struct ks_buf *out, const struct ks_run *run, const struct ks_view *view);

/* The pictures. Each writes nothing unless the request takes in its panel. */
void ks_text_roofline(struct ks_buf *out, const struct ks_run *run, const struct ks_view *view);
void ks_text_chart(struct ks_buf *out, const struct ks_run *run, const struct ks_values *values,
                   const struct ks_view *view);

/* Each writes nothing unless the profile has these details of the kernel. */
typedef void ks_text_details_fn(struct ks_buf *out, const struct ks_kernel *kernel,
                                const struct ks_view *view);

ks_text_details_fn ks_text_blocks, ks_text_vendor_advice, ks_text_vendor_roofs;

/* One finding, and all those of the kernels that the view lists. */
void ks_text_finding(struct ks_buf *out, const struct ks_run *run, const struct ks_view *view,
                     const struct ks_finding *finding, size_t number);
void ks_text_findings(struct ks_buf *out, const struct ks_run *run, const struct ks_view *view);
/* A cell such as "memory (HBM)". */
void ks_text_verdict(struct ks_text_table *table, const struct ks_verdict *verdict);

typedef KS_VEC(const struct ks_kernel *) ks_kernel_list;

/* Their names without `void` and parameters; or whole, if that would make two alike. */
const char **ks_text_brief_names(const ks_kernel_list *kernels, struct ks_arena *arena);
/* A paragraph of no more than the first `width` columns of `text`. */
void ks_text_clipped(struct ks_buf *out, const struct ks_term_info *term, enum ks_style style,
                     const char *prefix, const char *text, size_t width);

/* Finite numbers in few characters: "1.05M", "17.4 us", "8.2%". */
void ks_text_compact(struct ks_buf *out, double value);
void ks_text_time(struct ks_buf *out, const struct ks_view *view, double ns);
void ks_text_percent(struct ks_buf *out, double pct);
/* A cell with such a time, or a dash. */
void ks_table_time(struct ks_text_table *table, const struct ks_view *view, double ns);
/* The line under a list that --max-stat-num cut short, if it did. */
void ks_text_more(struct ks_buf *out, size_t shown, size_t count);

/* The run's metrics with these values, panel by panel, and what their marks mean. */
void ks_text_panels(struct ks_buf *out, const struct ks_run *run, const struct ks_values *values,
                    const struct ks_view *view);

#endif
