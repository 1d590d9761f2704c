/* The roofline as text: the plot on logarithmic axes, its roofs, and its kernels. */
#include "report/text/text.h"

#include "base/text.h"
#include "report/text/canvas.h"

enum { PLOT_ROWS = 20, LEFT = 9, LABEL_ROOM = 22, WIDEST = 120, NARROWEST = 60, LABEL_PITCH = 8 };

static const struct {
    const char *mark;
    enum ks_style style;
} level_looks[] = {{"●", KS_RED},     {"■", KS_GREEN}, {"▲", KS_BLUE},
                   {"◆", KS_MAGENTA}, {"▼", KS_CYAN},  {"+", KS_YELLOW}};

#define LOOK(level) level_looks[(level) % KS_COUNT(level_looks)]

/* Its ends are powers of ten. */
struct axis {
    double low, high;
    int dots;
};

struct plot {
    const struct ks_run *run;
    const struct ks_roofline *roofline;
    struct ks_canvas canvas;
    struct axis x, y;
    double top_rate, top_bandwidth; /* of the highest roofs; KS_ABSENT if there are none */
    struct ks_buf text;
};

static bool is_plotted(const struct ks_roofline *roofline, const struct ks_point *point)
{
    for (size_t level = 0; level < roofline->level_count; level++)
        if (point->rate > 0 && point->intensities[level] > 0)
            return true;
    return false;
}

static void take_in(struct axis *axis, double value)
{
    if (value > 0 && isfinite(value)) {
        axis->low = fmin(axis->low, floor(log10(value)));
        axis->high = fmax(axis->high, log10(value) + 0.2);
    }
}

static void choose_axes(struct plot *p)
{
    const struct ks_roofline *roofline = p->roofline;

    p->top_rate = p->top_bandwidth = p->x.low = p->x.high = p->y.low = p->y.high = KS_ABSENT;
    for (size_t i = 0; i < roofline->roofs.count; i++) {
        double *top = i < roofline->level_count ? &p->top_bandwidth : &p->top_rate;

        *top = fmax(*top, roofline->roofs.at[i].value);
        if (i >= roofline->level_count)
            take_in(&p->y, roofline->roofs.at[i].value);
    }
    take_in(&p->x, 0.1);
    for (size_t level = 0; level < roofline->level_count; level++) {
        take_in(&p->x, p->top_rate / roofline->roofs.at[level].value);
        take_in(&p->y, roofline->roofs.at[level].value);
    }
    for (size_t kernel = 0; kernel < roofline->kernel_count; kernel++) {
        const struct ks_point *point = &roofline->points[kernel];

        for (size_t level = 0; level < roofline->level_count && point->rate > 0; level++)
            take_in(&p->x, point->intensities[level]);
        if (is_plotted(roofline, point))
            take_in(&p->y, point->rate);
    }
}

/* In dots from the low end; far off the axis is -1 or its length. */
static int position(const struct axis *axis, double value)
{
    double dots = (log10(value) - axis->low) / (axis->high - axis->low) * axis->dots;

    return (int)floor(fmin(fmax(dots, -1), axis->dots));
}

static int column_of(const struct plot *p, double intensity)
{
    return LEFT + position(&p->x, intensity) / KS_DOTS_ACROSS;
}

static int row_of(const struct plot *p, double rate)
{
    return PLOT_ROWS - position(&p->y, rate) / KS_DOTS_DOWN;
}

static double intensity_at(const struct plot *p, double dot)
{
    return pow(10, p->x.low + (p->x.high - p->x.low) * dot / p->x.dots);
}

/* Half steps leave no gap in a steep line. */
static void draw_roof(struct plot *p, size_t index)
{
    const struct ks_ceiling *roof = &p->roofline->roofs.at[index];
    bool slopes = index < p->roofline->level_count;

    for (int step = 0; step < 2 * p->x.dots && !isnan(roof->value); step++) {
        double intensity = intensity_at(p, step / 2.0);
        double rate = slopes ? roof->value * intensity : roof->value;
        int height = position(&p->y, rate);

        if (rate > (slopes ? p->top_rate : p->top_bandwidth * intensity) || height < 0 ||
            height == p->y.dots || (!slopes && !roof->used && step % 4))
            continue;
        ks_canvas_dot(&p->canvas, LEFT * KS_DOTS_ACROSS + step / 2,
                      (PLOT_ROWS + 1) * KS_DOTS_DOWN - 1 - height,
                      slopes       ? LOOK(index).style
                      : roof->used ? KS_PLAIN
                                   : KS_DIM);
    }
}

/* Precisions that share a row share its label, those in use first. */
static void label_precisions(struct plot *p, int row)
{
    const struct ks_roofline *roofline = p->roofline;
    int x = LEFT + p->x.dots / KS_DOTS_ACROSS + 1, end = p->canvas.width, first = x;

    for (int used = 1; used >= 0; used--) {
        for (size_t i = roofline->level_count; i < roofline->roofs.count; i++) {
            const struct ks_ceiling *roof = &roofline->roofs.at[i];

            if (roof->used != used || isnan(roof->value) || row_of(p, roof->value) != row)
                continue;
            if (x > first && x + 2 + (int)ks_text_width(ks_str_of(roof->name)) >= end) {
                ks_canvas_text(&p->canvas, x, row, end - x, KS_DIM, "…");
                return;
            }
            x += ks_canvas_text(&p->canvas, x, row, end - x, KS_DIM, x > first ? ", " : "");
            x += ks_canvas_text(&p->canvas, x, row, end - x, used ? KS_BOLD : KS_DIM, roof->name);
        }
    }
}

static const char *power_of_ten(struct plot *p, int power)
{
    p->text.count = 0;
    if (power < -3 || power > 14)
        ks_buf_printf(&p->text, "1e%d", power);
    else if (power < 0)
        ks_buf_fixed(&p->text, pow(10, power), -power);
    else
        ks_buf_printf(&p->text, "%d%.1s", (int)pow(10, power % 3), &"\0KMGT"[power / 3]);
    return ks_buf_text(&p->text);
}

static void draw_axes(struct plot *p)
{
    struct ks_canvas *canvas = &p->canvas;
    int columns = p->x.dots / KS_DOTS_ACROSS;

    ks_canvas_text(canvas, 2, 0, LEFT, KS_DIM, "GFLOP/s");
    for (int row = 1; row <= PLOT_ROWS + 1; row++)
        ks_canvas_text(canvas, LEFT - 1, row, 1, KS_DIM, row <= PLOT_ROWS ? "│" : "└");
    for (int column = 0; column < columns; column++)
        ks_canvas_text(canvas, LEFT + column, PLOT_ROWS + 1, 1, KS_DIM, "─");
    ks_canvas_text(canvas, LEFT + columns + 1, PLOT_ROWS + 1, LABEL_ROOM, KS_DIM, "FLOPs per byte");

    for (int power = (int)p->y.low; power < p->y.high; power++) {
        const char *label = power_of_ten(p, power);
        int row = row_of(p, pow(10, power) * 1.0001), width = (int)strlen(label);

        if (!ks_canvas_is_free(canvas, LEFT - 3, row, 1))
            continue;
        ks_canvas_text(canvas, LEFT - 2 - width, row, width, KS_DIM, label);
        ks_canvas_text(canvas, LEFT - 1, row, 1, KS_DIM, "┤");
    }
    for (int power = (int)p->x.low; power < p->x.high; power++) {
        int column = column_of(p, pow(10, power) * 1.0001);

        if (!ks_canvas_is_free(canvas, column - 1, PLOT_ROWS + 2, 1) ||
            !ks_canvas_is_free(canvas, column, PLOT_ROWS + 2, 1))
            continue;
        ks_canvas_text(canvas, column, PLOT_ROWS + 1, 1, KS_DIM, "┬");
        ks_canvas_text(canvas, column, PLOT_ROWS + 2, LABEL_PITCH, KS_DIM, power_of_ten(p, power));
    }
}

static void draw_marks(struct plot *p, size_t kernel, bool bright)
{
    const struct ks_point *point = &p->roofline->points[kernel];

    for (size_t level = 0; level < p->roofline->level_count && point->rate > 0; level++) {
        if (isnan(point->intensities[level]))
            continue;

        int x = column_of(p, point->intensities[level]), y = row_of(p, point->rate);
        if (ks_canvas_is_free(&p->canvas, x, y, 1))
            ks_canvas_text(&p->canvas, x, y, 1, bright ? LOOK(level).style : KS_DIM,
                           LOOK(level).mark);
    }
}

/* The kernel's number goes after its rightmost mark, or failing that before its leftmost. */
static void draw_number(struct plot *p, size_t kernel)
{
    const struct ks_point *point = &p->roofline->points[kernel];
    double least = KS_ABSENT, most = KS_ABSENT;

    for (size_t level = 0; level < p->roofline->level_count; level++) {
        least = fmin(least, point->intensities[level]);
        most = fmax(most, point->intensities[level]);
    }
    p->text.count = 0;
    ks_buf_uint(&p->text, p->run->selection.kernels.at[kernel].id);

    int width = (int)p->text.count, y = row_of(p, point->rate);
    int places[] = {column_of(p, most) + 1, column_of(p, least) - width};
    for (int i = 0; i < 2; i++) {
        if (ks_canvas_is_free(&p->canvas, places[i] - i, y, width + 1)) {
            ks_canvas_text(&p->canvas, places[i], y, width, KS_BOLD, ks_buf_text(&p->text));
            return;
        }
    }
}

/* The first `listed` kernels that are plotted stand out, and have their numbers. */
static void draw_kernels(struct plot *p, size_t listed)
{
    const struct ks_roofline *roofline = p->roofline;

    for (size_t kernel = 0, drawn = 0; kernel < roofline->kernel_count; kernel++) {
        if (!is_plotted(roofline, &roofline->points[kernel]))
            continue;
        draw_marks(p, kernel, drawn < listed);
        if (drawn++ < listed)
            draw_number(p, kernel);
    }
}

static void write_plot(struct ks_buf *out, const struct ks_run *run, const struct ks_view *view)
{
    struct plot p = {.run = run, .roofline = &run->diagnosis.roofline};
    int width = (int)KS_MIN(view->term.width, WIDEST);

    p.x.dots = (width - LEFT - LABEL_ROOM - 1) * KS_DOTS_ACROSS;
    p.y.dots = PLOT_ROWS * KS_DOTS_DOWN;
    choose_axes(&p);
    ks_canvas_init(&p.canvas, width, PLOT_ROWS + 3);
    draw_axes(&p);
    for (int row = 1; row <= PLOT_ROWS; row++)
        label_precisions(&p, row);
    draw_kernels(&p, view->max_kernels);
    for (size_t i = p.roofline->roofs.count; i--;)
        draw_roof(&p, i);
    ks_canvas_write(&p.canvas, out, &view->term);
    ks_buf_putc(out, '\n');
    ks_buf_free(&p.text);
}

static void add_rounded(struct ks_text_table *table, double value)
{
    if (isnan(value))
        ks_table_number(table, KS_DIM, value, 0);
    else
        ks_buf_rounded(ks_table_cell(table, KS_PLAIN), value);
}

static void write_roofs(struct ks_buf *out, const struct ks_roofline *roofline,
                        const struct ks_view *view)
{
    struct ks_text_table table = {0};

    ks_table_column(&table, "", KS_LEFT);
    ks_table_column(&table, "Roof", KS_FLEXIBLE);
    ks_table_column(&table, "Peak", KS_RIGHT);
    ks_table_column(&table, "Unit", KS_LEFT);
    ks_table_column(&table, "From", KS_LEFT);
    ks_table_column(&table, "Specified", KS_RIGHT | KS_OPTIONAL);
    ks_table_column(&table, "", KS_FLEXIBLE);
    for (size_t i = 0; i < roofline->roofs.count; i++) {
        const struct ks_ceiling *roof = &roofline->roofs.at[i];
        bool is_level = i < roofline->level_count;

        ks_table_text(&table, LOOK(i).style, is_level ? LOOK(i).mark : "");
        ks_table_text(&table, KS_PLAIN, roof->name);
        add_rounded(&table, roof->value);
        ks_table_text(&table, KS_DIM, is_level ? "GB/s" : "GFLOP/s");
        ks_table_text(&table, KS_PLAIN, isnan(roof->value) ? "unknown" : ks_ceiling_source(roof));
        if (isnan(roof->measured))
            ks_table_text(&table, KS_PLAIN, "");
        else
            add_rounded(&table, roof->specified);
        ks_table_text(&table, KS_RED, roof->above_spec ? "! above the specification" : "");
    }
    ks_table_write(&table, out, &view->term, 2);
    KS_EACH (roof, roofline->roofs) {
        if (roof->above_spec) {
            ks_term_paragraph(out, &view->term, KS_RED, "  ! ",
                              "A benchmark cannot beat the specification: the recorded clocks are "
                              "too low, a cache served it, or it ran on another device.");
            break;
        }
    }
}

enum fate { PLOTTED, NO_FLOPS, NOT_COUNTED };

static enum fate fate_of(const struct ks_roofline *roofline, const struct ks_point *point)
{
    return is_plotted(roofline, point) ? PLOTTED : point->rate == 0 ? NO_FLOPS : NOT_COUNTED;
}

static void add_point(struct ks_text_table *table, const struct ks_roofline *roofline,
                      const struct ks_point *point)
{
    add_rounded(table, point->rate);
    for (size_t level = 0; level < roofline->level_count; level++)
        add_rounded(table, point->intensities[level]);
    ks_table_text(table, KS_PLAIN, point->roof ? point->roof->name : "");
    ks_table_number(table, KS_PLAIN, point->pct_of_roof, 0);
}

static void add_point_columns(struct ks_text_table *table, const struct ks_roofline *roofline)
{
    ks_table_column(table, "GFLOP/s", KS_RIGHT);
    for (size_t level = 0; level < roofline->level_count; level++)
        ks_table_column(table, roofline->roofs.at[level].name, KS_RIGHT | KS_OPTIONAL);
    ks_table_column(table, "Lowest roof", KS_LEFT);
    ks_table_column(table, "% of it", KS_RIGHT);
}

static void list_kernels(struct ks_buf *out, const struct ks_run *run, const struct ks_view *view,
                         enum fate fate)
{
    static const char *const headings[] = {
        [PLOTTED] = "Plotted, with their FLOPs per byte at each level:",
        [NO_FLOPS] = "Not plotted, as they do no floating-point work:",
        [NOT_COUNTED] = "Not plotted, as the profile lacks their FLOPs, bytes or times:",
    };
    const struct ks_roofline *roofline = &run->diagnosis.roofline;
    struct ks_text_table table = {0};
    ks_kernel_list listed = {0};
    struct ks_arena arena = {0};
    size_t count = 0;

    for (size_t i = 0; i < roofline->kernel_count; i++)
        if (fate_of(roofline, &roofline->points[i]) == fate && count++ < view->max_kernels)
            KS_PUSH(listed, &run->selection.kernels.at[i]);
    if (!count)
        return;

    const char **names = ks_text_brief_names(&listed, &arena);
    ks_buf_putc(out, '\n');
    ks_term_paragraph(out, &view->term, KS_PLAIN, "  ", headings[fate]);
    ks_table_column(&table, fate == PLOTTED ? "#" : "", KS_RIGHT);
    ks_table_column(&table, fate == PLOTTED ? "Kernel" : "", KS_NAMES);
    if (fate == PLOTTED)
        add_point_columns(&table, roofline);
    for (size_t i = 0; i < listed.count; i++) {
        ks_buf_uint(ks_table_cell(&table, KS_DIM), listed.at[i]->id);
        ks_table_text(&table, KS_PLAIN, names[i]);
        if (fate == PLOTTED)
            add_point(&table, roofline,
                      &roofline->points[listed.at[i] - run->selection.kernels.at]);
    }
    ks_table_write(&table, out, &view->term, 2);
    ks_text_more(out, listed.count, count);
    free(listed.at);
    ks_arena_free(&arena);
}

void ks_text_roofline(struct ks_buf *out, const struct ks_run *run, const struct ks_view *view)
{
    const struct ks_roofline *roofline = &run->diagnosis.roofline;
    bool any_plotted = false;

    if (!roofline->points)
        return;
    KS_EACH (roof, roofline->roofs)
        any_plotted |= roof->used && roof < roofline->roofs.at + roofline->level_count;
    if (any_plotted && view->term.width >= NARROWEST)
        write_plot(out, run, view);
    write_roofs(out, roofline, view);
    for (enum fate fate = PLOTTED; fate <= NOT_COUNTED; fate++)
        list_kernels(out, run, view, fate);
    ks_buf_putc(out, '\n');
}
