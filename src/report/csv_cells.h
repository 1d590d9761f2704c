/* The cells of a line of CSV. Each of these writes one, and the comma after it. */
#ifndef KS_REPORT_CSV_CELLS_H
#define KS_REPORT_CSV_CELLS_H

#include "base/number.h"
#include "base/text.h"

/* NULL is an empty cell. */
static inline void ks_csv_put_text(struct ks_buf *out, const char *text)
{
    if (text && *text)
        ks_buf_csv_cell(out, ks_str_of(text));
    ks_buf_putc(out, ',');
}

/* So is an absent number. */
static inline void ks_csv_put_number(struct ks_buf *out, double value)
{
    if (isfinite(value))
        ks_buf_double(out, value);
    ks_buf_putc(out, ',');
}

/* Turns the last cell's comma into the end of the line. */
static inline void ks_csv_end_line(struct ks_buf *out)
{
    out->at[out->count - 1] = '\n';
}

#endif
