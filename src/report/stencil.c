#include "report/stencil.h"

struct ks_stencil_hole {
    size_t offset;
    size_t cell;
};

/* Where it ends, in the text and among the holes. */
struct ks_stencil_row {
    size_t text;
    size_t holes;
};

void ks_stencil_hole(struct ks_stencil *stencil, size_t cell)
{
    KS_PUSH(stencil->holes, {stencil->text.count, cell});
    ks_buf_puts(&stencil->text, cell == KS_STENCIL_LEAD ? "" : stencil->absent);
}

void ks_stencil_end_row(struct ks_stencil *stencil)
{
    KS_PUSH(stencil->rows, {stencil->text.count, stencil->holes.count});
}

void ks_stencil_free(struct ks_stencil *stencil)
{
    ks_buf_free(&stencil->text);
    free(stencil->holes.at);
    free(stencil->rows.at);
}

/* The text has every number as absent, so a row that was not collected is one copy. */
void ks_stencil_fill(struct ks_buf *out, const struct ks_stencil *stencil, size_t row,
                     const struct ks_values *values, struct ks_str lead)
{
    struct ks_stencil_row at = row ? stencil->rows.at[row - 1] : (struct ks_stencil_row){0};
    struct ks_stencil_row end = stencil->rows.at[row];
    size_t absent_size = strlen(stencil->absent);

    for (; at.holes < end.holes; at.holes++) {
        struct ks_stencil_hole hole = stencil->holes.at[at.holes];

        if (hole.cell != KS_STENCIL_LEAD && isnan(values->cells[hole.cell]))
            continue;
        ks_buf_add(out, stencil->text.at + at.text, hole.offset - at.text);
        at.text = hole.offset;
        if (hole.cell == KS_STENCIL_LEAD) {
            ks_buf_add(out, lead.at, lead.size);
        } else {
            ks_buf_double(out, values->cells[hole.cell]);
            at.text += absent_size;
        }
    }
    ks_buf_add(out, stencil->text.at + at.text, end.text - at.text);
}
