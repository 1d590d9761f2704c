/*
 * The text of each row of a program, with holes for what differs between kernels or launches. A
 * breakdown repeats the same names and punctuation thousands of times, and fills a stencil for
 * them.
 *
 * A view cuts one by writing every row to `text` as usual, with the flags of the whole run, but
 * calling ks_stencil_hole in place of writing a number. All zero is empty.
 */
#ifndef KS_REPORT_STENCIL_H
#define KS_REPORT_STENCIL_H

#include "analysis/values.h"

/* In place of a cell's index: a hole for the text that starts each line. */
#define KS_STENCIL_LEAD SIZE_MAX

struct ks_stencil {
    const char *absent; /* what stands for an absent number */
    struct ks_buf text;
    KS_VEC(struct ks_stencil_hole) holes;
    KS_VEC(struct ks_stencil_row) rows;
};

void ks_stencil_hole(struct ks_stencil *stencil, size_t cell);
void ks_stencil_end_row(struct ks_stencil *stencil);
void ks_stencil_free(struct ks_stencil *stencil);

/* Appends one row. Its flags in `values` must be those that it was cut with. */
void ks_stencil_fill(struct ks_buf *out, const struct ks_stencil *stencil, size_t row,
                     const struct ks_values *values, struct ks_str lead);

#endif
