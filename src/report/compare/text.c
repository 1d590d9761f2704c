/* Comparisons as text: the runs, the kernels' times, the metrics that changed, and the checks. */
#include "report/compare/compare.h"

#include "base/text.h"
#include "report/text/names.h"
#include "report/text/text.h"

enum { SUMMARY_KERNELS = 3, SUMMARY_CHANGES = 6, LONE_CHANGES = 16, OBJECTIONS = 10 };

struct page {
    struct ks_output *output;
    struct ks_buf *out;
    const struct ks_comparison *comparison;
    const struct ks_view *view;
    bool marked_spread, marked_impossible;
    ks_changes changes;
};

static void write_run(const struct page *p, int side)
{
    const struct ks_run *run = p->comparison->runs[side];
    struct ks_buf line = {0};

    ks_term_paragraph(p->out, &p->view->term, KS_BOLD, side == KS_BASE ? "Base  " : "New   ",
                      run->request.path);
    ks_text_describe_run(&line, run, p->view);
    if (side == KS_NEW_RUN && !isnan(p->comparison->total.pct))
        ks_buf_printf(&line, " (%+.1f%%)", p->comparison->total.pct);
    ks_term_paragraph(p->out, &p->view->term, KS_PLAIN, "      ", ks_buf_text(&line));
    KS_EACH (note, run->profile->notes)
        ks_term_paragraph(p->out, &p->view->term, KS_YELLOW, "      Note: ", *note);
    ks_buf_free(&line);
}

/* Two cells: the change, and a mark if it should not be trusted. */
static void add_change(struct page *p, struct ks_text_table *table, const struct ks_change *change,
                       enum ks_style style)
{
    const double huge_pct = 1e6;
    bool impossible =
        (change->sides[KS_BASE].flags | change->sides[KS_NEW_RUN].flags) & KS_UNUSABLE;
    bool noise = change->within_spread && change->delta != 0;
    struct ks_buf *cell = ks_table_cell(table, change->size <= 0 || noise ? KS_DIM : style);

    if (change->measure && change->measure->units_differ)
        ks_buf_puts(cell, "units differ");
    else if (isnan(change->delta))
        ks_buf_puts(cell, "-");
    else if (change->delta == 0)
        ks_buf_puts(cell, "same");
    else if (isnan(change->pct))
        ks_buf_puts(cell, "from 0");
    else
        ks_buf_printf(cell, fabs(change->pct) < huge_pct ? "%+.*f%%" : "%+.*e%%", p->view->decimals,
                      change->pct);
    ks_table_text(table, impossible ? KS_RED : KS_DIM, impossible ? "!" : noise ? "~" : "");
    p->marked_impossible |= impossible;
    p->marked_spread |= noise && !impossible;
}

/* The names of two different functions are both given, in brief. */
static void put_pair_name(struct ks_buf *out, const struct ks_match *pair)
{
    const char *base = ks_match_name(pair);
    const char *now = pair->kernels[KS_NEW_RUN] ? pair->kernels[KS_NEW_RUN]->name : base;

    if (ks_str_equal(ks_kernel_brief_name(base), ks_kernel_brief_name(now)))
        ks_buf_puts(out, base);
    else
        ks_buf_printf(out, "%.*s -> %.*s", KS_STR_ARGS(ks_kernel_brief_name(base)),
                      KS_STR_ARGS(ks_kernel_brief_name(now)));
}

static void add_time(const struct page *p, struct ks_text_table *table, struct ks_reading time,
                     const struct ks_time_unit *unit)
{
    struct ks_buf *cell = ks_table_cell(table, KS_PLAIN);

    if (isnan(time.value)) {
        ks_buf_puts(cell, "-");
    } else {
        ks_buf_fixed(cell, time.value / unit->ns, p->view->decimals);
        ks_buf_printf(cell, " %s", unit->name);
    }
    cell = ks_table_cell(table, KS_DIM);
    if (time.min < time.max) {
        ks_buf_rounded(cell, time.min / unit->ns);
        ks_buf_putc(cell, '-');
        ks_buf_rounded(cell, time.max / unit->ns);
    }
}

static void write_times(struct page *p)
{
    const struct ks_comparison *c = p->comparison;
    size_t shown = KS_MIN(c->matched, p->view->max_kernels);
    struct ks_text_table table = {0};

    ks_text_heading(p->out, p->view, "Median time of each kernel, largest changes first");
    ks_table_column(&table, "Kernel", KS_NAMES);
    for (int side = 0; side < KS_ROLES; side++) {
        ks_table_column(&table, side == KS_BASE ? "Base" : "New", KS_RIGHT);
        ks_table_column(&table, "Range", KS_OPTIONAL);
    }
    ks_table_column(&table, "Change", KS_RIGHT);
    ks_table_column(&table, "", KS_LEFT);
    ks_table_column(&table, "Launches", KS_RIGHT | KS_OPTIONAL);
    for (const struct ks_match *pair = c->pairs.at; pair < c->pairs.at + shown; pair++) {
        const struct ks_reading *times = pair->time.sides;
        const struct ks_time_unit *unit =
            ks_text_time_unit(p->view, fmin(times[KS_BASE].value, times[KS_NEW_RUN].value));

        put_pair_name(ks_table_cell(&table, KS_PLAIN), pair);
        for (int side = 0; side < KS_ROLES; side++)
            add_time(p, &table, times[side], unit);
        add_change(p, &table, &pair->time, pair->time.delta > 0 ? KS_RED : KS_GREEN);
        ks_buf_uint(ks_table_cell(&table, KS_DIM), pair->kernels[KS_BASE]->count);
        if (pair->kernels[KS_BASE]->count != pair->kernels[KS_NEW_RUN]->count)
            ks_buf_printf(&table.text, " -> %zu", pair->kernels[KS_NEW_RUN]->count);
    }
    ks_table_write(&table, p->out, &p->view->term, 2);
    ks_text_more(p->out, shown, c->matched);
}

static void write_unmatched(const struct page *p, int side)
{
    const struct ks_comparison *c = p->comparison;
    size_t count = c->runs[side]->selection.kernels.count - c->matched;
    size_t limit = p->view->max_kernels / 2 + p->view->max_kernels % 2;
    struct ks_text_table table = {0};
    size_t shown = 0;

    if (!count)
        return;
    ks_text_heading(p->out, p->view, "Only in the %s run", ks_role_names[side]);
    ks_table_column(&table, "", KS_NAMES);
    ks_table_column(&table, "", KS_RIGHT);
    ks_table_column(&table, "", KS_OPTIONAL);
    KS_EACH (pair, c->pairs) {
        if (pair->kernels[!side] || shown++ >= limit)
            continue;
        ks_table_text(&table, KS_YELLOW, ks_match_name(pair));
        add_time(p, &table, pair->time.sides[side],
                 ks_text_time_unit(p->view, pair->time.sides[side].value));
    }
    ks_table_write(&table, p->out, &p->view->term, 2);
    ks_text_more(p->out, limit, count);
}

static void add_metric_columns(struct ks_text_table *table, bool with_ids)
{
    ks_table_column(table, "Id", KS_LEFT);
    ks_table_column(table, "Metric", with_ids ? KS_FLEXIBLE : KS_NAMES);
    for (int side = 0; side < KS_ROLES; side++) {
        ks_table_column(table, side == KS_BASE ? "Base" : "New", KS_RIGHT);
        ks_table_column(table, "", KS_LEFT);
    }
    ks_table_column(table, "Change", KS_RIGHT);
    ks_table_column(table, "", KS_LEFT);
    ks_table_column(table, "Unit", KS_FLEXIBLE);
}

static void add_metric(struct page *p, struct ks_text_table *table, const struct ks_change *change)
{
    const double least_spread_pct = 0.5;
    const struct ks_measure *measure = change->measure;
    const char *unit = measure->cells[KS_BASE]->unit;
    const struct ks_time_unit *time = ks_text_time_unit(p->view, change->sides[KS_BASE].value);
    bool is_time = !strcmp(unit, "ns") && !measure->units_differ;

    ks_table_text(table, KS_DIM, p->view->panels ? measure->rows[KS_BASE]->id : "");
    ks_table_text(table, KS_PLAIN, p->view->panels ? measure->name : measure->key);
    for (int side = 0; side < KS_ROLES; side++) {
        double value = change->sides[side].value / (is_time ? time->ns : 1);
        double spread = change->sides[side].spread_pct;

        if (p->view->panels || isnan(value))
            ks_table_number(table, KS_PLAIN, value, p->view->decimals);
        else
            ks_buf_rounded(ks_table_cell(table, KS_PLAIN), value);
        ks_table_text(table, KS_DIM, "");
        if (spread >= least_spread_pct)
            ks_buf_printf(&table->text, "±%.0f%%", fmax(spread, 1));
    }
    add_change(p, table, change, KS_BOLD);
    ks_table_text(table, KS_DIM, is_time ? time->name : unit);
    if (measure->units_differ)
        ks_buf_printf(&table->text, " -> %s", measure->cells[KS_NEW_RUN]->unit);
}

static const struct ks_table *table_of(const struct ks_change *change)
{
    return change->measure->rows[KS_BASE]->metric->table;
}

/* A table's metrics tend to change together, so a few of each are enough. */
static void write_largest(struct page *p, const ks_changes *changes, size_t limit)
{
    const struct ks_table *sources[LONE_CHANGES];
    struct ks_text_table table = {0};
    size_t shown = 0;
    bool comparable = false;

    add_metric_columns(&table, false);
    KS_EACH (change, *changes) {
        const struct ks_table *source = table_of(change);
        size_t siblings = 0;

        for (size_t i = 0; i < shown; i++)
            siblings += sources[i] == source;
        comparable |= !isnan(change->delta);
        if (shown < limit && siblings < limit / 3 && ks_change_stands_out(change)) {
            sources[shown++] = source;
            add_metric(p, &table, change);
        }
    }
    ks_table_write(&table, p->out, &p->view->term, 2);
    if (!shown)
        ks_term_paragraph(p->out, &p->view->term, KS_DIM, "  ",
                          comparable ? "No metric changed notably."
                                     : "No metric has a value in both runs.");
}

/* The measures of a table are next to each other; within one, the changes stay by size. */
static int by_table(const void *a, const void *b, void *unused)
{
    const struct ks_change *x = *(const struct ks_change *const *)a;
    const struct ks_change *y = *(const struct ks_change *const *)b;

    (void)unused;
    return table_of(x) == table_of(y) ? KS_ORDER(x, y) : KS_ORDER(x->measure, y->measure);
}

static void write_panels(struct page *p, const ks_changes *changes)
{
    KS_VEC(const struct ks_change *) sorted = {0};

    KS_EACH (change, *changes)
        KS_PUSH(sorted, change);
    KS_SORT(sorted, by_table, NULL);
    for (size_t i = 0; i < sorted.count;) {
        const struct ks_table *of = table_of(sorted.at[i]);
        struct ks_text_table table = {0};
        size_t shown = 0;

        add_metric_columns(&table, true);
        for (; i < sorted.count && table_of(sorted.at[i]) == of; i++) {
            const struct ks_reading *sides = sorted.at[i]->sides;

            if (isnan(sides[KS_BASE].value) && isnan(sides[KS_NEW_RUN].value))
                continue;
            add_metric(p, &table, sorted.at[i]);
            shown++;
        }

        char *title =
            ks_format("%u.%u %s%s", of->panel->id, of->id, of->title, shown ? "" : ": no values");
        ks_term_paragraph(p->out, &p->view->term, shown ? KS_CYAN : KS_DIM, "", title);
        ks_table_write(&table, p->out, &p->view->term, 2);
        free(title);
    }
    free(sorted.at);
}

/* A heading that ends with the pair's name, on one line. */
static void write_pair_heading(const struct page *p, const struct ks_match *pair)
{
    static const char start[] = "Metrics of ";
    struct ks_arena arena = {0};
    struct ks_buf name = {0};

    put_pair_name(&name, pair);

    struct ks_str whole = ks_buf_view(&name);
    ks_text_heading(p->out, p->view, "%s%s", start,
                    *ks_names_shorten(&whole, 1, p->view->term.width - strlen(start), &arena));
    ks_arena_free(&arena);
    ks_buf_free(&name);
}

static void write_verdicts(const struct page *p, const struct ks_match *pair)
{
    struct ks_buf texts[KS_ROLES] = {0};

    for (int side = 0; side < KS_ROLES; side++) {
        const struct ks_verdict *verdict = ks_match_verdict(p->comparison, pair, side);

        ks_buf_puts(&texts[side], ks_bound_names[verdict ? verdict->bound : KS_BOUND_UNKNOWN]);
        if (verdict && verdict->limiter)
            ks_buf_printf(&texts[side], " (%s)", verdict->limiter->name);
    }
    if (!ks_str_equal(ks_buf_view(&texts[KS_BASE]), ks_buf_view(&texts[KS_NEW_RUN]))) {
        ks_buf_printf(&texts[KS_BASE], " -> %s", ks_buf_text(&texts[KS_NEW_RUN]));
        ks_term_paragraph(p->out, &p->view->term, KS_YELLOW,
                          "  Verdict: ", ks_buf_text(&texts[KS_BASE]));
    }
    for (int side = 0; side < KS_ROLES; side++)
        ks_buf_free(&texts[side]);
}

static int write_pair(void *context, size_t pair, const struct ks_values *const *values,
                      struct ks_error *err)
{
    struct page *p = context;

    write_pair_heading(p, &p->comparison->pairs.at[pair]);
    write_verdicts(p, &p->comparison->pairs.at[pair]);
    ks_comparison_changes(p->comparison, values, !p->view->panels, &p->changes);
    if (p->view->panels)
        write_panels(p, &p->changes);
    else
        write_largest(p, &p->changes, p->comparison->matched > 1 ? SUMMARY_CHANGES : LONE_CHANGES);
    return ks_output_flush(p->output, err);
}

static int write_metrics(struct page *p, struct ks_error *err)
{
    const struct ks_comparison *c = p->comparison;

    if (c->matched && (p->view->per_kernel || !p->view->panels))
        return ks_comparison_visit(
            c, p->view->per_kernel ? c->matched : KS_MIN(c->matched, SUMMARY_KERNELS), write_pair,
            p, err);
    if (!c->measures.count && p->view->panels)
        return 0;
    ks_text_heading(p->out, p->view, "Metrics of all the selected launches");
    if (p->view->panels)
        write_panels(p, &c->changes);
    else
        write_largest(p, &c->changes, LONE_CHANGES);
    return 0;
}

static void write_legend(const struct page *p)
{
    const struct ks_comparison *c = p->comparison;
    struct ks_buf text = {0};

    if (p->marked_spread)
        ks_buf_puts(&text, "~ marks a change within the spread across launches. ");
    if (p->marked_impossible)
        ks_buf_puts(&text, "! marks an impossible value; `analyze -b` gives its likely cause. ");
    if (c->one_sided[KS_BASE] || c->one_sided[KS_NEW_RUN])
        ks_buf_printf(&text,
                      "Metrics with a value in one run only: %zu in the base, %zu in the new. ",
                      c->one_sided[KS_BASE], c->one_sided[KS_NEW_RUN]);
    if (c->unlike_units)
        ks_buf_printf(&text, "Metrics left uncompared as their units differ: %zu. ",
                      c->unlike_units);
    if (!c->matched)
        ks_buf_puts(&text, "No kernel is in both runs; `-k BASE_KERNEL -k NEW_KERNEL` pairs two. ");
    if (!p->view->panels)
        ks_buf_puts(&text, "For more, add -k KERNEL, -b PANEL, --all or --format html. ");
    if (text.count) {
        text.count--;
        ks_buf_putc(p->out, '\n');
        ks_term_paragraph(p->out, &p->view->term, KS_DIM, "", ks_buf_text(&text));
    }
    ks_buf_free(&text);
}

static void write_result(const struct page *p, const struct ks_check_result *result)
{
    static const char *const prefixes[] = {"PASSED     ", "UNDECIDED  ", "FAILED     "};
    static const enum ks_style styles[] = {KS_GREEN, KS_YELLOW, KS_RED};
    size_t shown = KS_MIN(result->objections.count, KS_MAX(p->view->max_kernels, OBJECTIONS));
    char *line = ks_format("%s: %zu failed, %zu undecided, %zu passed", result->check->text,
                           result->counts[KS_FAILED], result->counts[KS_UNDECIDED],
                           result->counts[KS_PASSED]);
    struct ks_text_table table = {0};

    ks_buf_putc(p->out, '\n');
    ks_term_paragraph(p->out, &p->view->term, styles[result->outcome], prefixes[result->outcome],
                      line);
    ks_table_column(&table, "", KS_NAMES);
    ks_table_column(&table, "", KS_LEFT);
    for (size_t i = 0; i < shown; i++) {
        const struct ks_objection *objection = &result->objections.at[i];

        put_pair_name(ks_table_cell(&table, KS_PLAIN), objection->pair);
        ks_table_text(&table, styles[objection->outcome], objection->reason);
    }
    ks_table_write(&table, p->out, &p->view->term, 2);
    ks_text_more(p->out, shown, result->objections.count);
    free(line);
}

int ks_compare_text(struct ks_output *out, const struct ks_checked *all, size_t count,
                    const struct ks_view *view, struct ks_error *err)
{
    int status = 0;

    for (const struct ks_checked *checked = all; checked < all + count && !status; checked++) {
        const struct ks_comparison *c = &checked->comparison;
        struct page p = {.output = out, .out = &out->buf, .comparison = c, .view = view};

        ks_buf_puts(p.out, checked > all ? "\n" : "");
        for (int side = 0; side < KS_ROLES; side++)
            write_run(&p, side);
        if (c->matched)
            write_times(&p);
        for (int side = 0; side < KS_ROLES; side++)
            write_unmatched(&p, side);
        status = write_metrics(&p, err);
        write_legend(&p);
        KS_EACH (result, checked->results)
            write_result(&p, result);
        free(p.changes.at);
    }
    return status;
}
