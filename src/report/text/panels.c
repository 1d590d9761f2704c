/* Panels of metrics as text. What was not collected takes one line, however much of it there is. */
#include "report/text/text.h"

#include "base/text.h"

enum { COLUMN_LIMIT = 64, CAUSE_LIMIT = 8 };

/* Rows `begin` to `end - 1` of the program. */
struct span {
    size_t begin;
    size_t end;
};

struct page {
    struct ks_buf *out;
    const struct ks_run *run;
    const struct ks_program *program;
    const struct ks_values *values;
    const struct ks_view *view;
    unsigned flags_shown;
    const char *causes[CAUSE_LIMIT];
    size_t cause_count;
};

static bool has_value(const struct page *p, size_t index)
{
    const struct ks_row *row = &p->program->rows.at[index];

    for (size_t cell = row->first_cell; cell < row->first_cell + row->cell_count; cell++)
        if (!isnan(p->values->cells[cell]) && p->program->cells.at[cell].kind != KS_CELL_PEAK)
            return true;
    return false;
}

static bool is_shown(const struct page *p, size_t row)
{
    return has_value(p, row) || !(p->values->flags[row] & (KS_NOT_COLLECTED | KS_NOT_ON_CHIP) ||
                                  ks_row_is_sparse(&p->program->rows.at[row]));
}

static bool any_shown(const struct page *p, struct span span)
{
    for (size_t row = span.begin; row < span.end; row++)
        if (is_shown(p, row))
            return true;
    return false;
}

/* One line, which ends with as many of the missing counters as fit. */
static void write_missing(struct page *p, struct span span, struct ks_buf *line)
{
    struct ks_strset names = {0};
    size_t listed = 0;

    for (size_t row = span.begin; row < span.end; row++)
        for (const char **name = is_shown(p, row) ? NULL : p->run->binding.rows[row].missing;
             name && *name; name++)
            ks_strset_add(&names, ks_str_of(*name));
    for (; listed < names.count; listed++) {
        const char *name = names.at[listed].at;
        size_t room = listed + 1 < names.count ? sizeof " and 9999 more" : 0;

        if (ks_text_width(ks_buf_view(line)) + sizeof "; needs " + strlen(name) + room >
            p->view->term.width)
            break;
        ks_buf_printf(line, "%s%s", listed ? ", " : "; needs ", name);
    }
    if (listed && listed < names.count)
        ks_buf_printf(line, " and %zu more", names.count - listed);
    line->count = ks_text_head(ks_buf_view(line), p->view->term.width);
    ks_term_put(p->out, &p->view->term, KS_DIM, ks_buf_view(line));
    ks_buf_putc(p->out, '\n');
    ks_strset_free(&names);
    ks_buf_free(line);
}

/* One launch has no spread, and a share's peak goes without saying. */
static bool is_worth_showing(const struct page *p, const struct ks_row *row,
                             const struct ks_cell *cell)
{
    if (ks_row_is_sparse(row))
        return cell->kind == KS_CELL_COLUMN;
    if (cell->kind == KS_CELL_PEAK || cell->kind == KS_CELL_PCT_OF_PEAK)
        return strcmp(row->unit, "%") != 0 || row->metric->peak;
    if (cell->kind == KS_CELL_AVG || cell->kind == KS_CELL_COLUMN ||
        cell == &p->program->cells.at[row->first_cell])
        return true;
    return row->instance < 0 && !p->view->per_dispatch && p->run->selection.launch_count > 1;
}

static bool is_empty_column(const struct page *p, struct span span, size_t position)
{
    for (size_t index = span.begin; index < span.end; index++) {
        const struct ks_row *row = &p->program->rows.at[index];

        if (position < row->cell_count && !isnan(p->values->cells[row->first_cell + position]))
            return false;
    }
    return true;
}

static bool same_key(const struct ks_cell *a, const struct ks_cell *b)
{
    return a->kind == b->kind && (a->key == b->key || !strcmp(a->key, b->key));
}

/* The first cell with each key that the span shows. */
static size_t find_columns(const struct page *p, struct span span, const struct ks_cell **columns)
{
    const struct ks_metric *last = NULL; /* whose other channels have the same cells */
    size_t count = 0;

    for (size_t index = span.begin; index < span.end; index++) {
        const struct ks_row *row = &p->program->rows.at[index];
        const struct ks_cell *cells = &p->program->cells.at[row->first_cell];

        if (row->metric == last || !is_shown(p, index))
            continue;
        last = row->metric;
        for (size_t i = 0; i < row->cell_count; i++) {
            size_t c = 0;

            while (c < count && !same_key(columns[c], &cells[i]))
                c++;
            if (c == count && count < COLUMN_LIMIT && is_worth_showing(p, row, &cells[i]) &&
                !(ks_row_is_sparse(row) && is_empty_column(p, span, i)))
                columns[count++] = &cells[i];
        }
    }
    return count;
}

static void add_marks(struct page *p, struct ks_text_table *table, size_t row)
{
    unsigned flags = p->values->flags[row];
    struct ks_buf *cell = ks_table_cell(table, flags & KS_OUT_OF_RANGE ? KS_RED : KS_DIM);

    p->flags_shown |= flags;
    ks_buf_puts(cell, flags & KS_CROSS_PASS ? "~" : "");
    if (!(flags & KS_OUT_OF_RANGE))
        return;

    const char *cause = ks_likely_cause(&p->program->rows.at[row], &p->run->binding.rows[row]);
    size_t i = 0;

    while (i < p->cause_count && p->causes[i] != cause)
        i++;
    if (i == p->cause_count && i < CAUSE_LIMIT)
        p->causes[p->cause_count++] = cause;
    ks_buf_printf(cell, "!%c", (char)('a' + i));
}

/* A count on one core, in one launch, is a whole number. */
static int decimals_for(const struct page *p, const struct ks_row *row, size_t cell)
{
    const char *unit = p->program->cells.at[cell].unit;
    double value = p->values->cells[cell];

    return ks_row_is_sparse(row) && value == floor(value) && !strpbrk(unit, "%/") &&
                   strcmp(unit, "ns") != 0
               ? 0
               : p->view->decimals;
}

static void add_value(const struct page *p, struct ks_text_table *table, size_t index,
                      const struct ks_cell *column, const struct ks_time_unit *time)
{
    const struct ks_row *row = &p->program->rows.at[index];

    for (size_t i = row->first_cell; i < row->first_cell + row->cell_count; i++) {
        const struct ks_cell *cell = &p->program->cells.at[i];

        if (same_key(cell, column) && is_worth_showing(p, row, cell)) {
            ks_table_number(table, p->values->flags[index] & KS_OUT_OF_RANGE ? KS_RED : KS_PLAIN,
                            p->values->cells[i] / (strcmp(cell->unit, "ns") ? 1 : time->ns),
                            decimals_for(p, row, i));
            return;
        }
    }
    ks_table_text(table, KS_PLAIN, "");
}

static const char *shown_unit(const char *unit, const struct ks_time_unit *time)
{
    return strcmp(unit, "ns") ? unit : time->name;
}

/* One unit for all the times in a span, to suit the first. */
static const struct ks_time_unit *time_unit_for(const struct page *p, struct span span)
{
    const struct ks_row *last = &p->program->rows.at[span.end - 1];

    for (size_t i = p->program->rows.at[span.begin].first_cell;
         i < last->first_cell + last->cell_count; i++)
        if (!strcmp(p->program->cells.at[i].unit, "ns") && p->values->cells[i] > 0)
            return ks_text_time_unit(p->view, p->values->cells[i]);
    return ks_text_time_unit(p->view, 0);
}

static void add_heading(struct ks_text_table *table, const struct ks_cell *column, bool with_unit,
                        const struct ks_time_unit *time)
{
    bool optional = column->kind != KS_CELL_AVG && column->kind != KS_CELL_PCT_OF_PEAK &&
                    column->kind != KS_CELL_COLUMN;
    char *heading = with_unit && *column->unit
                        ? ks_format("%s (%s)", column->name, shown_unit(column->unit, time))
                        : ks_strdup(column->name);

    ks_table_column(table, heading,
                    KS_RIGHT | (optional ? KS_OPTIONAL : 0) |
                        (column->kind == KS_CELL_MIN ? KS_PAIRED : 0));
    free(heading);
}

/* Whether the title gives the unit of a table with `each`, rather than each column's heading. */
static bool has_one_unit(const struct page *p, const struct ks_row *row)
{
    for (size_t i = row->first_cell; i < row->first_cell + row->cell_count; i++)
        if (ks_row_is_sparse(row) && !*p->program->cells.at[i].unit)
            return false;
    return true;
}

static void write_rows(struct page *p, struct span span, const struct ks_time_unit *time)
{
    const struct ks_row *first = &p->program->rows.at[span.begin];
    const struct ks_cell *columns[COLUMN_LIMIT];
    size_t count = find_columns(p, span, columns);
    bool repeated = first->instance >= 0;
    struct ks_text_table table = {.wraps = repeated};

    ks_table_column(&table, repeated ? "" : "Id", KS_LEFT);
    ks_table_column(&table, repeated ? "#" : "Metric", repeated ? KS_RIGHT : KS_FLEXIBLE);
    for (size_t c = 0; c < count; c++)
        add_heading(&table, columns[c],
                    columns[c]->kind == KS_CELL_COLUMN &&
                        (strcmp(columns[c]->unit, first->unit) != 0 || !has_one_unit(p, first)),
                    time);
    ks_table_column(&table, "", KS_LEFT);
    ks_table_column(&table, "Unit", KS_FLEXIBLE);

    for (size_t index = span.begin; index < span.end; index++) {
        const struct ks_row *row = &p->program->rows.at[index];

        if (!is_shown(p, index))
            continue;
        ks_table_text(&table, KS_DIM, repeated ? "" : row->id);
        ks_table_text(&table, repeated ? KS_DIM : KS_PLAIN, row->name);
        for (size_t c = 0; c < count; c++)
            add_value(p, &table, index, columns[c], time);
        add_marks(p, &table, index);
        ks_table_text(&table, KS_DIM, repeated ? "" : shown_unit(row->unit, time));
    }
    ks_table_write(&table, p->out, &p->view->term, 2);
}

static void write_table(struct page *p, struct span span)
{
    const struct ks_row *first = &p->program->rows.at[span.begin];
    const struct ks_table *table = first->metric->table;
    const struct ks_time_unit *time = time_unit_for(p, span);
    struct ks_buf line = {0};
    size_t not_collected = 0;

    ks_buf_printf(&line, "%u.%u %s", table->panel->id, table->id, table->title);
    if (!any_shown(p, span)) {
        ks_buf_puts(&line, ": not collected");
        write_missing(p, span, &line);
        return;
    }
    if (table->each && *first->unit && has_one_unit(p, first))
        ks_buf_printf(&line, ", in %s", shown_unit(first->unit, time));
    if (strcasecmp(table->title, table->panel->title) != 0 || table->each)
        ks_term_paragraph(p->out, &p->view->term, KS_CYAN, "", ks_buf_text(&line));
    write_rows(p, span, time);

    for (size_t row = span.begin; row < span.end; row++)
        not_collected += !is_shown(p, row) && p->values->flags[row] & KS_NOT_COLLECTED;
    line.count = 0;
    ks_buf_printf(&line, "  %zu more not collected", not_collected);
    if (not_collected && ks_row_is_sparse(first))
        ks_term_paragraph(p->out, &p->view->term, KS_DIM, "  ",
                          "The profile has no figures for the other rows.");
    else if (not_collected)
        write_missing(p, span, &line);
    ks_buf_free(&line);
}

/* The rows from `begin` on, within `limit`, that are in the same table, or the same panel. */
static struct span span_from(const struct ks_program *program, size_t begin, size_t limit,
                             bool whole_panel)
{
    const struct ks_table *table = program->rows.at[begin].metric->table;
    size_t end = begin + 1;

    while (end < limit && (whole_panel ? program->rows.at[end].metric->table->panel == table->panel
                                       : program->rows.at[end].metric->table == table))
        end++;
    return (struct span){begin, end};
}

static void write_legend(const struct page *p)
{
    const struct ks_term_info *term = &p->view->term;

    if (p->flags_shown & (KS_CROSS_PASS | KS_OUT_OF_RANGE | KS_UNDEFINED | KS_UNKNOWN_SPEC))
        ks_buf_putc(p->out, '\n');
    if (p->flags_shown & (KS_UNDEFINED | KS_UNKNOWN_SPEC))
        ks_term_paragraph(
            p->out, term, KS_DIM, "-   ",
            p->flags_shown & KS_UNKNOWN_SPEC
                ? "No value: the specification is incomplete, or the divisor is zero."
                : "No value: a divisor is zero, as for an unused cache, or a cell is empty.");
    if (p->flags_shown & KS_CROSS_PASS)
        ks_term_paragraph(p->out, term, KS_DIM, "~   ",
                          "Its counters come from different runs of the application.");
    for (size_t i = 0; i < p->cause_count; i++) {
        char mark[] = {'!', (char)('a' + i), ' ', ' ', '\0'};
        char *text =
            ks_format("Impossible, and not used for advice. Likely cause: %s.", p->causes[i]);

        ks_term_paragraph(p->out, term, KS_RED, mark, text);
        free(text);
    }
}

void ks_text_panels(struct ks_buf *out, const struct ks_run *run, const struct ks_values *values,
                    const struct ks_view *view)
{
    const struct ks_program *program = &run->program;
    struct page p = {.out = out, .run = run, .program = program, .values = values, .view = view};
    bool after_table = true;

    for (struct span panel = {0}; panel.end < program->rows.count;) {
        panel = span_from(program, panel.end, program->rows.count, true);

        const struct ks_panel *heading = program->rows.at[panel.begin].metric->table->panel;
        if (!any_shown(&p, panel)) {
            struct ks_buf line = {0};

            ks_buf_puts(out, after_table ? "\n" : "");
            ks_buf_printf(&line, "%u. %s: not collected", heading->id, heading->title);
            write_missing(&p, panel, &line);
            after_table = false;
            continue;
        }
        ks_text_heading(out, view, "%u. %s", heading->id, heading->title);
        if (ks_panel_is(heading, KS_CHART_PANEL))
            ks_text_chart(out, run, values, view);
        if (ks_panel_is(heading, KS_ROOFLINE_PANEL) && values == &run->values)
            ks_text_roofline(out, run, view);
        for (struct span table = {.end = panel.begin}; table.end < panel.end;) {
            table = span_from(program, table.end, panel.end, false);
            write_table(&p, table);
        }
        after_table = true;
    }
    write_legend(&p);
}
