/* Hot spots as text. */
#include "report/hotspots/hotspots.h"

#include <ctype.h>

#include "base/path.h"
#include "report/text/text.h"

enum { WIDTH_PER_REASON = 60, REASONS_IN_TOTAL = 5, FIGURES = 8, SUMMARY_ROWS = 5 };

struct page {
    struct ks_buf *out;
    const struct ks_hotspots *hot;
    const struct ks_view *view;
    size_t rows;
    bool brief;
};

static void put_reasons(struct ks_buf *out, const struct ks_hotspots *hot,
                        const struct ks_spot *spot, size_t most)
{
    size_t shown = 0;

    KS_EACH (value, spot->values) {
        if (hot->columns.at[value->column].kind != KS_SPOT_REASON || shown == most || !value->sum)
            continue;
        ks_buf_printf(out, "%s%s ", shown++ ? ", " : "", hot->columns.at[value->column].name);
        if (spot->weight > 0)
            ks_text_percent(out, ks_spot_pct(value->sum, spot));
    }
}

/* The figures that the kernel has, less the two that the reasons already tell. */
static size_t find_figures(const struct page *p, const struct ks_hot_kernel *kernel,
                           uint32_t *columns)
{
    size_t count = 0;

    KS_EACH (value, kernel->total.values) {
        const struct ks_spot_column *column = &p->hot->columns.at[value->column];

        if (column->kind <= KS_SPOT_MEAN && count < FIGURES && !p->brief &&
            strcmp(column->name, KS_SPOT_ISSUED) != 0 && strcmp(column->name, KS_SPOT_STALLED) != 0)
            columns[count++] = value->column;
    }
    return count;
}

static void put_address(struct ks_buf *out, const struct ks_site *place)
{
    if (place->has_address)
        ks_buf_printf(out, "0x%llx", (unsigned long long)place->address);
}

static void add_place(struct ks_text_table *table, const struct ks_site *place, bool is_cause)
{
    put_address(ks_table_cell(table, KS_DIM), place);
    ks_buf_printf(ks_table_cell(table, is_cause ? KS_CYAN : KS_PLAIN), "%s%s",
                  is_cause ? "waits for " : "",
                  place->text      ? place->text
                  : place->is_line ? ""
                                   : "?");
    ks_table_text(table, place->is_line ? KS_PLAIN : KS_DIM,
                  place->source ? ks_path_name(place->source) : "");
    ks_table_text(table, KS_DIM, place->pipe ? place->pipe : "");
}

static void add_heading(struct ks_text_table *table, const char *name, unsigned flags)
{
    char *heading = ks_strdup(name);

    *heading = (char)toupper((unsigned char)*heading);
    ks_table_column(table, heading, flags);
    free(heading);
}

static void write_spots(const struct page *p, const struct ks_hot_kernel *kernel,
                        const ks_spot_list *spots, const char *what)
{
    size_t shown = KS_MIN(spots->count, p->rows);
    struct ks_text_table table = {0};
    uint32_t figures[FIGURES];
    size_t count = find_figures(p, kernel, figures);

    ks_table_column(&table, "Share", KS_RIGHT);
    add_heading(&table, p->hot->unit, KS_RIGHT);
    ks_table_column(&table, "Address", KS_RIGHT);
    ks_table_column(&table, what, KS_FLEXIBLE);
    ks_table_column(&table, "Line", KS_FLEXIBLE);
    ks_table_column(&table, "Pipe", KS_OPTIONAL);
    ks_table_column(&table, "Stalled on", KS_FLEXIBLE);
    for (size_t i = 0; i < count; i++)
        add_heading(&table, p->hot->columns.at[figures[i]].name, KS_RIGHT | KS_OPTIONAL);
    for (size_t row = 0; row < shown; row++) {
        const struct ks_spot *spot = spots->at[row];
        struct ks_buf *share = ks_table_cell(&table, KS_PLAIN);

        if (kernel->total.weight > 0)
            ks_text_percent(share, ks_spot_pct(spot->weight, &kernel->total));
        ks_table_number(&table, KS_PLAIN, spot->weight, 0);
        add_place(&table, &spot->place, false);
        put_reasons(ks_table_cell(&table, KS_PLAIN), p->hot, spot,
                    KS_MAX(p->view->term.width / WIDTH_PER_REASON, 1));
        for (size_t i = 0; i < count; i++)
            ks_table_number(&table, KS_PLAIN, ks_spot_get(p->hot, spot, figures[i]),
                            p->hot->columns.at[figures[i]].kind == KS_SPOT_MEAN);
        if (!spot->cause.text)
            continue;
        ks_table_text(&table, KS_PLAIN, "");
        ks_table_text(&table, KS_PLAIN, "");
        add_place(&table, &spot->cause, true);
        for (size_t i = 0; i <= count; i++)
            ks_table_text(&table, KS_PLAIN, "");
    }
    ks_buf_puts(p->out, p->brief ? "" : "\n");
    ks_table_write(&table, p->out, &p->view->term, 2);
    if (!p->brief)
        ks_text_more(p->out, shown, spots->count);
}

static void write_kernel(const struct page *p, const struct ks_hot_kernel *kernel)
{
    struct ks_buf line = {0};

    if (kernel->kernel)
        ks_buf_printf(&line, "Kernel %u: ", kernel->kernel->id);
    ks_buf_puts(&line, kernel->name);
    ks_text_clipped(p->out, &p->view->term, KS_CYAN, "", ks_buf_text(&line),
                    2 * p->view->term.width);

    line.count = 0;
    ks_buf_fixed(&line, kernel->total.weight, 0);
    ks_buf_printf(&line, " %s; stalled on ", p->hot->unit);

    size_t before = line.count;
    put_reasons(&line, p->hot, &kernel->total, REASONS_IN_TOTAL);
    line.count -= line.count == before ? strlen("; stalled on ") : 0;
    ks_term_paragraph(p->out, &p->view->term, KS_PLAIN, "  ", ks_buf_text(&line));
    ks_buf_free(&line);

    if (kernel->instructions.count)
        write_spots(p, kernel, &kernel->instructions, "Instruction");
    if (kernel->lines.count)
        write_spots(p, kernel, &kernel->lines, "Source");
}

void ks_text_hotspots(struct ks_buf *out, const struct ks_run *run, const struct ks_view *view)
{
    const struct ks_hot_kernels *ranked = &run->hot;
    struct page p = {out, ranked->profile, view, view->max_kernels, false};
    size_t shown = KS_MIN(ranked->count, view->max_kernels);

    if (!ranked->count) {
        if (run->request.blocks.count && ks_request_shows(&run->request, KS_PANEL_HOTSPOTS))
            ks_buf_printf(out, "\n%d. Hot Spots: %s\n", KS_PANEL_HOTSPOTS,
                          run->profile->hotspots.spots.count ? "none in these kernels"
                          : strcmp(run->chip.vendor, "amd")
                              ? "not collected"
                              : "not collected; `kernscope profile --pc-sampling` collects them");
        return;
    }
    ks_text_heading(out, view, "%d. Hot Spots (%s)", KS_PANEL_HOTSPOTS, p.hot->method);
    for (size_t i = 0; i < shown; i++) {
        ks_buf_puts(out, i ? "\n" : "");
        write_kernel(&p, &ranked->at[i]);
    }
    if (shown < ranked->count)
        ks_buf_printf(out, "\nand %zu more kernels (--max-stat-num)\n", ranked->count - shown);
}

void ks_text_hottest(struct ks_buf *out, const struct ks_run *run, const struct ks_view *view)
{
    const struct ks_hot_kernel *kernel = run->hot.at;
    struct page p = {out, run->hot.profile, view, SUMMARY_ROWS, true};

    if (!run->hot.count)
        return;
    if (kernel->kernel)
        ks_text_heading(out, view, "Hot spots of kernel %u (-b %d shows more)", kernel->kernel->id,
                        KS_PANEL_HOTSPOTS);
    else
        ks_text_heading(out, view, "Hot spots (-b %d shows more)", KS_PANEL_HOTSPOTS);
    write_spots(&p, kernel, kernel->instructions.count ? &kernel->instructions : &kernel->lines,
                kernel->instructions.count ? "Instruction" : "Source");
}
