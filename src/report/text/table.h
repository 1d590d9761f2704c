/*
 * Aligned text that fits the terminal. Declare the columns, add cells row by row, then write it.
 * A table too wide first loses optional columns, from the right, and has its flexible ones
 * narrowed. Columns with no text below their heading are left out.
 */
#ifndef KS_REPORT_TEXT_TABLE_H
#define KS_REPORT_TEXT_TABLE_H

#include "report/text/term.h"

enum ks_column_flag {
    KS_LEFT = 0,
    KS_RIGHT = 1 << 0,
    KS_FLEXIBLE = 1 << 1, /* may be cut short */
    KS_NAMES = 1 << 2,    /* flexible, and shortened so that its entries stay distinct */
    KS_OPTIONAL = 1 << 3,
    KS_PAIRED = 1 << 4, /* left out if the column after it is, as Min is with Max */
};

/* All zero is empty. */
struct ks_text_table {
    KS_VEC(struct ks_text_column) columns;
    KS_VEC(struct ks_text_cell) cells;
    struct ks_buf text;
    bool wraps; /* set it to lay a long, narrow table out in several columns, like a newspaper */
};

void ks_table_column(struct ks_text_table *table, const char *heading, unsigned flags);

/* Starts the next cell, and returns the buffer to append its text to. */
struct ks_buf *ks_table_cell(struct ks_text_table *table, enum ks_style style);
/* NULL is an empty cell. */
void ks_table_text(struct ks_text_table *table, enum ks_style style, const char *text);
/* An absent number is a dash. */
void ks_table_number(struct ks_text_table *table, enum ks_style style, double value, int decimals);

/* Writes the table and frees it. */
void ks_table_write(struct ks_text_table *table, struct ks_buf *out,
                    const struct ks_term_info *term, size_t indent);

#endif
