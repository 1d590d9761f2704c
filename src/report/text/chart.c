/* The memory chart as text: the catalog's boxes from top to bottom, and arrows in the gaps. */
#include "report/text/text.h"

#include "base/text.h"
#include "report/text/canvas.h"

enum { MARGIN = 2, NARROWEST_COLUMN = 18, WIDEST_COLUMN = 30, HOT_PCT = 80 };

struct drawing {
    const struct ks_run *run;
    const struct ks_values *values;
    const struct ks_chart *chart;
    struct ks_canvas canvas;
    int pitch;                         /* from one column to the next */
    int tops[KS_CHART_GRID_LIMIT + 1]; /* by row */
    int heights[KS_CHART_GRID_LIMIT];
    struct ks_buf text;
};

/* The figure's row of the program; SIZE_MAX if it has none, or the chip cannot measure it. */
static size_t row_of(const struct drawing *d, const struct ks_chart_figure *figure)
{
    const struct ks_program *program = &d->run->program;

    /* A user's panel file has metrics of its own under the built-in keys. */
    for (size_t row = 0; row < program->rows.count; row++)
        if (program->rows.at[row].metric == figure->metric ||
            (d->run->chip.replaced.count &&
             !strcmp(program->rows.at[row].metric->key, figure->metric->key)))
            return d->values->flags[row] & KS_NOT_ON_CHIP ? SIZE_MAX : row;
    return SIZE_MAX;
}

static bool is_drawn(const struct drawing *d, const struct ks_chart_arrow *arrow)
{
    return arrow->column >= 0 && row_of(d, &arrow->figure) != SIZE_MAX;
}

static void append_if_it_fits(struct ks_buf *text, int room, const char *before, struct ks_str more)
{
    size_t size = text->count;

    ks_buf_puts(text, before);
    ks_buf_add(text, more.at, more.size);
    if ((int)ks_text_width(ks_buf_view(text)) > room)
        text->count = size;
}

static bool goes_without_saying(struct ks_str unit, const char *label)
{
    return !unit.size || ks_str_is_nocase(unit, label) || ks_str_is(unit, "per") ||
           ks_str_is(unit, "requests") || ks_str_is(unit, "registers");
}

/* Gives `d->text` the value, then its unit and its share of the peak if there is room. */
static enum ks_style format_value(struct drawing *d, const struct ks_chart_figure *figure, int room)
{
    size_t row = row_of(d, figure);
    const struct ks_program *program = &d->run->program;
    struct ks_str unit = ks_str_of(program->rows.at[row].unit);
    double value = d->values->cells[program->rows.at[row].first_cell];
    double pct = ks_values_get(d->values, program, row, KS_CELL_PCT_OF_PEAK);
    bool impossible = d->values->flags[row] & KS_UNUSABLE;

    d->text.count = 0;
    if (isnan(value)) {
        ks_buf_putc(&d->text, '-');
        return KS_DIM;
    }
    ks_buf_puts(&d->text, impossible ? "!" : "");
    ks_text_compact(&d->text, value);
    unit = ks_str_cut(&unit, ' ');
    if (!goes_without_saying(unit, figure->label))
        append_if_it_fits(&d->text, room, *unit.at == '%' ? "" : " ", unit);

    bool is_rate = ks_str_ends(unit, "/s") && !isnan(pct);
    if (is_rate)
        append_if_it_fits(&d->text, room, " ",
                          ks_str_of(ks_arena_format(&d->canvas.arena, "(%.0f%%)", pct)));
    return impossible ? KS_RED : is_rate && pct >= HOT_PCT ? KS_YELLOW : KS_PLAIN;
}

static void draw_figure(struct drawing *d, const struct ks_chart_figure *figure, int x, int y,
                        int room)
{
    int label = (int)ks_text_width(ks_str_of(figure->label)) + 1;
    enum ks_style style = format_value(d, figure, room - label);
    int value = (int)ks_text_width(ks_buf_view(&d->text));

    label = ks_canvas_text(&d->canvas, x, y, room - value - 1, KS_DIM, figure->label) + 1;
    ks_canvas_text(&d->canvas, x + label, y, room - label, style, ks_buf_text(&d->text));
}

static void draw_edge(struct drawing *d, int x, int y, int width, const char *const parts[3])
{
    for (int i = 0; i < width; i++)
        if (parts[(i > 0) + (i == width - 1)])
            ks_canvas_text(&d->canvas, x + i, y, 1, KS_DIM, parts[(i > 0) + (i == width - 1)]);
}

static void draw_box(struct drawing *d, const struct ks_chart_box *box)
{
    int x = MARGIN + (int)box->column * d->pitch, y = d->tops[box->row];
    int width = (int)box->span * d->pitch - 1, height = d->heights[box->row];
    int span = (int)box->span, place = 0;

    draw_edge(d, x, y, width, (const char *[]){"┌", "─", "┐"});
    for (int line = 1; line < height - 1; line++)
        draw_edge(d, x, y + line, width, (const char *[]){"│", NULL, "│"});
    draw_edge(d, x, y + height - 1, width, (const char *[]){"└", "─", "┘"});
    ks_canvas_text(&d->canvas, x + 1, y, width - 2, KS_BOLD,
                   ks_arena_format(&d->canvas.arena, " %s ", box->title));
    KS_EACH (figure, box->figures) {
        if (row_of(d, figure) == SIZE_MAX)
            continue;
        draw_figure(d, figure, x + 2 + place % span * d->pitch, y + 1 + place / span,
                    d->pitch - (place % span == span - 1 ? 4 : 2));
        place++;
    }
}

static unsigned upper_row(const struct ks_chart_arrow *arrow)
{
    return KS_MIN(arrow->from->row, arrow->to->row);
}

/* Arrows that leave the same place downwards take a line each, in order. */
static int line_of(const struct drawing *d, const struct ks_chart_arrow *arrow)
{
    int line = 0;

    for (const struct ks_chart_arrow *other = d->chart->arrows.at; other < arrow; other++)
        line += other->column == arrow->column && upper_row(other) == upper_row(arrow) &&
                is_drawn(d, other);
    return line;
}

static void draw_arrow(struct drawing *d, const struct ks_chart_arrow *arrow)
{
    const struct ks_chart_box *from = arrow->from, *to = arrow->to;
    int x = MARGIN + arrow->column * d->pitch + 2;
    int y = d->tops[upper_row(arrow)] + d->heights[upper_row(arrow)] + line_of(d, arrow);
    bool alone = KS_MIN(from->column + from->span, to->column + to->span) > arrow->column + 1U;

    for (int below = y + 1; below < d->tops[KS_MAX(from->row, to->row)]; below++)
        ks_canvas_text(&d->canvas, x, below, 1, KS_CYAN, "│");
    ks_canvas_text(&d->canvas, x, y, 1, KS_CYAN, from->row < to->row ? "▼" : "▲");
    draw_figure(d, &arrow->figure, x + 2, y, (alone ? 2 : 1) * d->pitch - 3);
}

static void lay_out(struct drawing *d)
{
    int gaps[KS_CHART_GRID_LIMIT] = {0};

    KS_EACH (box, d->chart->boxes) {
        unsigned figures = 0;

        KS_EACH (figure, box->figures)
            figures += row_of(d, figure) != SIZE_MAX;
        d->heights[box->row] =
            KS_MAX(d->heights[box->row], 2 + (int)((figures + box->span - 1) / box->span));
    }
    KS_EACH (arrow, d->chart->arrows)
        if (is_drawn(d, arrow))
            gaps[upper_row(arrow)] = KS_MAX(gaps[upper_row(arrow)], line_of(d, arrow) + 1);
    for (unsigned row = 0; row < d->chart->rows; row++)
        d->tops[row + 1] = d->tops[row] + d->heights[row] + gaps[row];
}

static void list_other_arrows(struct drawing *d, struct ks_buf *out, const struct ks_view *view)
{
    struct ks_text_table table = {0};

    ks_table_column(&table, "", KS_FLEXIBLE);
    ks_table_column(&table, "", KS_FLEXIBLE);
    ks_table_column(&table, "", KS_LEFT);
    KS_EACH (arrow, d->chart->arrows) {
        if (arrow->column >= 0 || row_of(d, &arrow->figure) == SIZE_MAX)
            continue;

        enum ks_style style = format_value(d, &arrow->figure, WIDEST_COLUMN);
        ks_buf_printf(ks_table_cell(&table, KS_PLAIN), "%s ► %s", arrow->from->title,
                      arrow->to->title);
        ks_table_text(&table, KS_DIM, arrow->figure.label);
        ks_table_text(&table, style, ks_buf_text(&d->text));
    }
    ks_table_write(&table, out, &view->term, MARGIN);
}

void ks_text_chart(struct ks_buf *out, const struct ks_run *run, const struct ks_values *values,
                   const struct ks_view *view)
{
    struct drawing d = {.run = run, .values = values, .chart = &run->chart};
    int columns = (int)run->chart.columns;

    if (!columns)
        return;
    d.pitch = KS_MIN(((int)view->term.width - MARGIN) / columns, WIDEST_COLUMN);
    if (d.pitch < NARROWEST_COLUMN) {
        char *hint = ks_format("The picture needs a terminal of %d columns.",
                               MARGIN + columns * NARROWEST_COLUMN);

        ks_term_paragraph(out, &view->term, KS_DIM, "  ", hint);
        free(hint);
        return;
    }
    lay_out(&d);
    ks_canvas_init(&d.canvas, (int)view->term.width, d.tops[run->chart.rows]);
    KS_EACH (box, run->chart.boxes)
        draw_box(&d, box);
    KS_EACH (arrow, run->chart.arrows)
        if (is_drawn(&d, arrow))
            draw_arrow(&d, arrow);
    ks_canvas_write(&d.canvas, out, &view->term);
    list_other_arrows(&d, out, view);
    ks_term_paragraph(out, &view->term, KS_DIM, "  ",
                      ks_arena_format(&d.canvas.arena,
                                      "Requests are counted per %s. Brackets give a rate's share "
                                      "of its peak.",
                                      run->request.unit + strlen("per_")));
    ks_buf_putc(out, '\n');
    ks_arena_free(&d.canvas.arena);
    ks_buf_free(&d.text);
}
