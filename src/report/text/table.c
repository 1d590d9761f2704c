#include "report/text/table.h"

#include "base/number.h"
#include "base/text.h"
#include "report/text/names.h"

enum { GAP = 2, WRAP_GAP = 4, NARROWEST_FLEXIBLE = 10, COMFORTABLE_FLEXIBLE = 32 };

struct ks_text_column {
    unsigned flags;
    size_t width;           /* 0 if it is left out */
    const char **shortened; /* by row, for KS_NAMES */
};

/* Its text runs to where the next cell's starts. The headings are the first row. */
struct ks_text_cell {
    size_t start;
    enum ks_style style;
    unsigned width; /* once measured */
};

struct ks_buf *ks_table_cell(struct ks_text_table *table, enum ks_style style)
{
    KS_PUSH(table->cells, {table->text.count, style, 0});
    return &table->text;
}

void ks_table_text(struct ks_text_table *table, enum ks_style style, const char *text)
{
    struct ks_buf *cell = ks_table_cell(table, style);

    if (text && *text)
        ks_buf_puts(cell, text);
}

void ks_table_number(struct ks_text_table *table, enum ks_style style, double value, int decimals)
{
    if (isfinite(value))
        ks_buf_fixed(ks_table_cell(table, style), value, decimals);
    else
        ks_table_text(table, KS_DIM, "-");
}

void ks_table_column(struct ks_text_table *table, const char *heading, unsigned flags)
{
    KS_PUSH(table->columns, {.flags = flags & KS_NAMES ? flags | KS_FLEXIBLE : flags});
    ks_table_text(table, KS_DIM, heading);
}

static size_t row_count(const struct ks_text_table *table)
{
    return table->cells.count / table->columns.count;
}

static struct ks_str cell_text(const struct ks_text_table *table, size_t row, size_t column)
{
    size_t i = row * table->columns.count + column;
    size_t end = i + 1 < table->cells.count ? table->cells.at[i + 1].start : table->text.count;

    return (struct ks_str){table->text.at + table->cells.at[i].start,
                           end - table->cells.at[i].start};
}

static void measure(struct ks_text_table *table)
{
    size_t rows = row_count(table);

    for (size_t c = 0; c < table->columns.count; c++) {
        size_t widest = 0;

        for (size_t row = rows; row-- && (row || widest);) {
            struct ks_str text = cell_text(table, row, c);
            size_t width = text.size ? ks_text_width(text) : 0;

            table->cells.at[row * table->columns.count + c].width = (unsigned)width;
            widest = KS_MAX(widest, width);
        }
        table->columns.at[c].width = widest;
    }
}

/* The table's width if no flexible column were wider than `cap`. */
static size_t width_with(const struct ks_text_table *table, size_t cap)
{
    size_t total = 0;

    KS_EACH (column, table->columns)
        if (column->width)
            total += (total ? GAP : 0) +
                     (column->flags & KS_FLEXIBLE ? KS_MIN(column->width, cap) : column->width);
    return total;
}

static void fit(struct ks_text_table *table, size_t room)
{
    size_t cap = room;

    for (size_t c = table->columns.count; c-- && width_with(table, COMFORTABLE_FLEXIBLE) > room;)
        if (table->columns.at[c].flags & KS_OPTIONAL)
            table->columns.at[c].width = 0;
    for (size_t c = table->columns.count - 1; c--;)
        if (table->columns.at[c].flags & KS_PAIRED && !table->columns.at[c + 1].width)
            table->columns.at[c].width = 0;
    while (cap > NARROWEST_FLEXIBLE && width_with(table, cap) > room)
        cap--;
    KS_EACH (column, table->columns)
        if (column->flags & KS_FLEXIBLE)
            column->width = KS_MIN(column->width, cap);
}

static void shorten_names(struct ks_text_table *table, size_t c, struct ks_arena *arena)
{
    size_t rows = row_count(table);
    struct ks_str *names = KS_ARENA_NEW(arena, struct ks_str, rows);
    bool all_fit = true;

    for (size_t row = 0; row < rows; row++) {
        names[row] = cell_text(table, row, c);
        all_fit &=
            table->cells.at[row * table->columns.count + c].width <= table->columns.at[c].width;
    }
    if (!all_fit)
        table->columns.at[c].shortened =
            ks_names_shorten(names, rows, table->columns.at[c].width, arena);
}

/* `owed` is the spaces to come before the next text, which the end of a line never gets. */
static void write_row(const struct ks_text_table *table, size_t row, size_t *owed,
                      struct ks_buf *out, const struct ks_term_info *term)
{
    for (size_t c = 0; c < table->columns.count; c++) {
        const struct ks_text_column *column = &table->columns.at[c];
        const struct ks_text_cell *cell = &table->cells.at[row * table->columns.count + c];

        if (!column->width)
            continue;

        struct ks_str text =
            column->shortened ? ks_str_of(column->shortened[row]) : cell_text(table, row, c);
        size_t width = column->shortened ? ks_text_width(text) : cell->width;
        bool cut = width > column->width;
        if (cut) {
            text.size = ks_text_head(text, column->width - 1);
            width = ks_text_width(text) + 1;
        }
        *owed += column->flags & KS_RIGHT ? column->width - width : 0;
        if (width) {
            memset(ks_buf_room(out, *owed), ' ', *owed);
            out->count += *owed;
            ks_term_put(out, term, cell->style, text);
            if (cut)
                ks_buf_puts(out, "…");
            *owed = 0;
        }
        *owed += GAP + (column->flags & KS_RIGHT ? 0 : column->width - width);
    }
}

static void write_rows(const struct ks_text_table *table, struct ks_buf *out,
                       const struct ks_term_info *term, size_t indent)
{
    size_t rows = row_count(table) - 1;
    size_t across = (term->width - indent + WRAP_GAP) / (width_with(table, SIZE_MAX) + WRAP_GAP);
    size_t lines = table->wraps && across > 1 ? (rows + across - 1) / across : rows;
    bool has_headings = table->cells.at[table->columns.count].start > 0;

    for (size_t line = !has_headings; line <= lines; line++) {
        size_t owed = indent;

        for (size_t first = 0; first + KS_MAX(line, 1) <= rows; first += lines) {
            write_row(table, line ? first + line : 0, &owed, out, term);
            owed += WRAP_GAP - GAP;
        }
        ks_buf_putc(out, '\n');
    }
}

void ks_table_write(struct ks_text_table *table, struct ks_buf *out,
                    const struct ks_term_info *term, size_t indent)
{
    struct ks_arena arena = {0};

    if (table->columns.count && row_count(table) > 1) {
        measure(table);
        fit(table, term->width - indent);
        for (size_t c = 0; c < table->columns.count; c++)
            if (table->columns.at[c].flags & KS_NAMES && table->columns.at[c].width)
                shorten_names(table, c, &arena);
        write_rows(table, out, term, indent);
    }
    ks_arena_free(&arena);
    free(table->columns.at);
    free(table->cells.at);
    ks_buf_free(&table->text);
    *table = (struct ks_text_table){0};
}
