/* The parts of the text report. */
#ifndef KS_REPORT_TEXT_H
#define KS_REPORT_TEXT_H

#include "report/report.h"
#include "report/table.h"

/* The unit that -t names, or else the largest in which `ns` is at least 1. */
const struct ks_time_unit *ks_text_time_unit(const struct ks_view *view, double ns);
/* A blank line, then a bold one. */
void ks_text_heading(struct ks_buf *out, const struct ks_view *view, const char *format, ...)
    KS_PRINTF(3, 4);

/* The run's metrics with these values, panel by panel, and what their marks mean. */
void ks_text_panels(struct ks_buf *out, const struct ks_run *run, const struct ks_values *values,
                    const struct ks_view *view);

#endif
