#include "report/ranks.h"

#include "report/text/text.h"

static void write_straggler(struct ks_json *json, const struct ks_ranks *ranks)
{
    if (!ranks->straggles) {
        ks_json_string(json, "straggler", NULL);
        return;
    }
    ks_json_open_flat(json, "straggler", '{');
    ks_json_uint(json, "rank", ranks->slowest->number);
    ks_json_number(json, "total_ns", ranks->slowest->total_ns);
    ks_json_number(json, "others_median_ns", ranks->others_ns);
    ks_json_number(json, "excess_pct", ranks->excess_pct);
    ks_json_number(json, "kernel", ranks->culprit ? (double)ranks->culprit->id : KS_ABSENT);
    ks_json_number(json, "kernel_excess_ns", ranks->culprit ? ranks->culprit_ns : KS_ABSENT);
    ks_json_close(json, '}');
}

void ks_json_ranks(struct ks_json *json, const struct ks_run *run)
{
    if (!run->ranks)
        return;
    ks_json_open(json, "ranks", '[');
    KS_EACH (rank, *run->ranks) {
        ks_json_open_flat(json, NULL, '{');
        ks_json_uint(json, "rank", rank->number);
        ks_json_number(json, "total_ns", rank->total_ns);
        ks_json_uint(json, "dispatch_count", rank->launch_count);
        ks_json_number(json, "over_median_pct", rank->over_median_pct);
        ks_json_string(json, "path", rank->path);
        ks_json_close(json, '}');
    }
    ks_json_close(json, ']');
    write_straggler(json, run->ranks);
    ks_json_open(json, "damaged_ranks", '[');
    KS_EACH (rank, run->ranks->damaged) {
        ks_json_open_flat(json, NULL, '{');
        ks_json_uint(json, "rank", rank->number);
        ks_json_string(json, "path", rank->path);
        ks_json_string(json, "reason", rank->reason);
        ks_json_close(json, '}');
    }
    ks_json_close(json, ']');
}

void ks_json_spread(struct ks_json *json, const struct ks_run *run, size_t position)
{
    const struct ks_spread *spread = run->ranks ? &run->ranks->spreads[position] : NULL;

    if (!spread)
        return;
    ks_json_open_flat(json, "spread", '{');
    ks_json_uint(json, "ranks", spread->ranks);
    ks_json_number(json, "min_ns", spread->min_ns);
    ks_json_number(json, "mean_ns", spread->mean_ns);
    ks_json_number(json, "max_ns", spread->max_ns);
    ks_json_number(json, "imbalance_pct", spread->imbalance_pct);
    ks_json_number(json, "fastest_rank", spread->ranks ? (double)spread->fastest : KS_ABSENT);
    ks_json_number(json, "slowest_rank", spread->ranks ? (double)spread->slowest : KS_ABSENT);
    ks_json_close(json, '}');
}

static void write_slowest(struct ks_buf *out, const struct ks_ranks *ranks,
                          const struct ks_view *view)
{
    struct ks_buf text = {0};

    ks_buf_printf(&text,
                  ranks->straggles ? "The straggler is rank %u: "
                                   : "No rank lags. The slowest is rank %u: ",
                  ranks->slowest->number);
    ks_text_time(&text, view, ranks->slowest->total_ns);
    ks_buf_puts(&text, ", ");
    ks_text_percent(&text, ranks->excess_pct);
    ks_buf_puts(&text, " above the median of the others.");
    if (ranks->straggles && ranks->culprit) {
        ks_buf_printf(&text, " It loses most in #%u: ", ranks->culprit->id);
        ks_text_time(&text, view, ranks->culprit_ns);
        ks_buf_putc(&text, '.');
    }
    ks_term_paragraph(out, &view->term, ranks->straggles ? KS_YELLOW : KS_PLAIN, "  ",
                      ks_buf_text(&text));
    ks_buf_free(&text);
}

static void add_spread(struct ks_text_table *table, const struct ks_spread *spread,
                       const struct ks_view *view)
{
    ks_table_number(table, KS_PLAIN, (double)spread->ranks, 0);
    ks_table_time(table, view, spread->min_ns);
    ks_table_time(table, view, spread->mean_ns);
    ks_table_time(table, view, spread->max_ns);
    if (spread->ranks)
        ks_buf_uint(ks_table_cell(table, KS_PLAIN), spread->slowest);
    else
        ks_table_text(table, KS_DIM, "-");
    ks_table_number(table, spread->imbalance_pct >= KS_STRAGGLER_PCT ? KS_YELLOW : KS_PLAIN,
                    spread->imbalance_pct, 1);
}

static void write_spreads(struct ks_buf *out, const struct ks_run *run, const struct ks_view *view,
                          size_t count)
{
    struct ks_text_table table = {0};
    ks_kernel_list shown = {0};
    struct ks_arena arena = {0};

    for (size_t i = 0; i < KS_MIN(count, run->selection.kernels.count); i++)
        KS_PUSH(shown, &run->selection.kernels.at[i]);

    const char **names = ks_text_brief_names(&shown, &arena);
    ks_table_column(&table, "#", KS_RIGHT);
    ks_table_column(&table, "Time in a rank", KS_NAMES);
    ks_table_column(&table, "Ranks", KS_RIGHT | KS_OPTIONAL);
    ks_table_column(&table, "Least", KS_RIGHT | KS_OPTIONAL);
    ks_table_column(&table, "Mean", KS_RIGHT);
    ks_table_column(&table, "Most", KS_RIGHT);
    ks_table_column(&table, "In rank", KS_RIGHT);
    ks_table_column(&table, "% over mean", KS_RIGHT | KS_OPTIONAL);
    for (size_t i = 0; i < shown.count; i++) {
        ks_buf_uint(ks_table_cell(&table, KS_DIM), shown.at[i]->id);
        ks_table_text(&table, KS_PLAIN, names[i]);
        add_spread(&table, &run->ranks->spreads[i], view);
    }
    ks_table_write(&table, out, &view->term, 2);
    free(shown.at);
    ks_arena_free(&arena);
}

static int slowest_first(const void *a, const void *b, void *unused)
{
    const struct ks_rank *x = a;
    const struct ks_rank *y = b;
    int order = KS_ORDER(fmax(y->total_ns, 0), fmax(x->total_ns, 0));

    (void)unused;
    return order ? order : KS_ORDER(x->number, y->number);
}

static void write_list(struct ks_buf *out, const struct ks_ranks *ranks, const struct ks_view *view,
                       size_t count)
{
    struct ks_rank *sorted = KS_NEW(struct ks_rank, ranks->count);
    struct ks_text_table table = {0};

    memcpy(sorted, ranks->at, ranks->count * sizeof *sorted);
    ks_sort(sorted, ranks->count, sizeof *sorted, slowest_first, NULL);
    ks_table_column(&table, "Rank", KS_RIGHT);
    ks_table_column(&table, "Launches", KS_RIGHT);
    ks_table_column(&table, "Total", KS_RIGHT);
    ks_table_column(&table, "% over median", KS_RIGHT);
    for (size_t i = 0; i < KS_MIN(count, ranks->count); i++) {
        ks_buf_uint(ks_table_cell(&table, KS_PLAIN), sorted[i].number);
        ks_table_number(&table, KS_PLAIN, (double)sorted[i].launch_count, 0);
        ks_table_time(&table, view, sorted[i].total_ns);
        ks_table_number(&table, KS_PLAIN, sorted[i].over_median_pct, 1);
    }
    ks_buf_putc(out, '\n');
    ks_table_write(&table, out, &view->term, 2);
    ks_text_more(out, count, ranks->count);
    free(sorted);
}

void ks_text_ranks(struct ks_buf *out, const struct ks_run *run, const struct ks_view *view,
                   size_t kernels, size_t ranks)
{
    if (!run->ranks || !run->ranks->slowest)
        return;
    ks_text_heading(out, view, "Across the ranks");
    write_slowest(out, run->ranks, view);
    write_spreads(out, run, view, kernels);
    if (ranks)
        write_list(out, run->ranks, view, ranks);
}
