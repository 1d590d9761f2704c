/* Views of analysed runs. They format what the analysis found, and work nothing out themselves. */
#ifndef KS_REPORT_REPORT_H
#define KS_REPORT_REPORT_H

#include "analysis/run.h"
#include "report/text/term.h"

struct ks_time_unit {
    const char *name;
    double ns;
};

/* s, ms, us and ns. */
extern const struct ks_time_unit ks_time_units[4];

struct ks_view {
    bool per_kernel;
    bool per_dispatch;
    bool list_launches;
    bool panels;                    /* -b or --all */
    struct ks_checked *comparisons; /* of each later run with the first */
    size_t comparison_count;

    /* For text alone. */
    struct ks_term_info term;
    const struct ks_time_unit *time_unit; /* NULL to suit each table's times */
    int decimals;
    size_t max_kernels;
};

typedef int ks_report_fn(struct ks_output *out, struct ks_run *const *runs, size_t count,
                         const struct ks_view *view, struct ks_error *err);

ks_report_fn ks_report_text;
ks_report_fn ks_report_json;
ks_report_fn ks_report_csv;
ks_report_fn ks_report_html; /* of the first run */
ks_report_fn ks_report_db;

/* The check that ks_report_db makes, for a caller to make before a long analysis. */
int ks_db_refuse_terminal(int fd, struct ks_error *err);

/* Pages and databases give each channel its average alone, which makes them a third the size. */
static inline bool ks_row_shows_cell(const struct ks_row *row, size_t index,
                                     const struct ks_cell *cell)
{
    return row->instance < 0 || index == row->first_cell || cell->kind == KS_CELL_COLUMN;
}

/* The ids, keys and names of a chip's metrics. */
typedef void ks_listing_fn(struct ks_buf *out, const struct ks_chip *chip,
                           const struct ks_view *view);

ks_listing_fn ks_list_metrics_text;
ks_listing_fn ks_list_metrics_json;
ks_listing_fn ks_list_metrics_csv;

#endif
