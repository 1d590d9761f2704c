/* A run as a page: the data that web/analyze.js draws. It has JSON's names wherever it can. */
#include "report/html_data.h"

#include "analysis/kept.h"
#include "analysis/shares.h"
#include "report/hotspots/hotspots.h"
#include "report/json.h"
#include "report/json_diagnosis.h"
#include "report/json_metrics.h"

enum { TOP_FINDINGS = 30, TOP_OF_A_RULE = 5, PLOTTED_LAUNCHES = 200, HOT_SPOTS = 100 };

extern const char ks_web_analyze_css[], ks_web_roofline_js[], ks_web_chart_js[],
    ks_web_heatmap_js[], ks_web_panels_js[], ks_web_answers_js[], ks_web_details_js[],
    ks_web_hotspots_js[], ks_web_ranks_js[], ks_web_analyze_js[];

struct writer {
    struct ks_json json;
    const struct ks_run *run;
    size_t listed; /* the kernels in the table: the first so many */
    size_t limit;  /* the size of the page past which kernels get no details */
    struct ks_packer packer;

    /* Each kernel's findings as a list, in rank order. These are indexes plus 1; 0 ends a list. */
    size_t *first_finding; /* by position in the selection */
    size_t *next_finding;  /* by finding */
};

static void link_findings(struct writer *w)
{
    const struct ks_run *run = w->run;

    w->first_finding = KS_NEW(size_t, run->selection.kernels.count);
    w->next_finding = KS_NEW(size_t, run->diagnosis.findings.count);
    for (size_t i = run->diagnosis.findings.count; i--;) {
        size_t *first =
            &w->first_finding[run->diagnosis.findings.at[i].kernel - run->selection.kernels.at];

        w->next_finding[i] = *first;
        *first = i + 1;
    }
}

static void write_metric(struct ks_json *json, const struct ks_run *run, const struct ks_row *row)
{
    size_t index = (size_t)(row - run->program.rows.at);

    ks_json_string(json, "id", row->id);
    ks_json_string(json, "key", row->metric->key);
    ks_json_string(json, "name", row->metric->name);
    ks_json_string(json, "about", row->metric->about);
    ks_json_string(json, "formula", row->metric->formula);
    ks_json_string(json, "panel", row->metric->table->panel->title);
    ks_json_string(json, "table", row->metric->table->title);
    if (ks_row_is_sparse(row)) {
        ks_json_bool(json, "sparse", true);
        ks_json_bool(json, "headline", row->metric->table->in_summary);
    }
    ks_json_string(json, "cause", ks_likely_cause(row, &run->binding.rows[index]));
    ks_json_missing(json, run, index);
    ks_json_open(json, "cells", '[');
    for (size_t i = row->first_cell; i < row->first_cell + row->cell_count; i++) {
        const struct ks_cell *cell = &run->program.cells.at[i];

        if (!ks_row_shows_cell(row, i, cell))
            continue;
        ks_json_open(json, NULL, '[');
        ks_json_string(json, NULL, cell->key);
        ks_json_string(json, NULL, cell->name);
        ks_json_string(json, NULL, cell->unit);
        ks_json_close(json, ']');
    }
    ks_json_close(json, ']');
}

/* A metric that repeats is described once, with the instances that its rows are for. */
static void write_metrics(struct ks_json *json, const struct ks_run *run)
{
    size_t count = run->program.rows.count;
    const struct ks_row *end = count ? run->program.rows.at + count : NULL;

    ks_json_open(json, "metrics", '[');
    for (const struct ks_row *row = run->program.rows.at; end && row < end;) {
        const struct ks_metric *metric = row->metric;

        ks_json_open(json, NULL, '{');
        write_metric(json, run, row);
        if (row->instance < 0) {
            row++;
        } else {
            ks_json_open(json, "instances", '[');
            for (; row < end && row->metric == metric; row++)
                ks_json_string(json, NULL, row->name);
            ks_json_close(json, ']');
        }
        ks_json_close(json, '}');
    }
    ks_json_close(json, ']');
}

static void write_values(struct ks_json *json, const struct ks_program *program,
                         const struct ks_values *values)
{
    ks_json_open(json, "cells", '[');
    KS_EACH (row, program->rows)
        for (size_t i = row->first_cell; i < row->first_cell + row->cell_count; i++)
            if (ks_row_shows_cell(row, i, &program->cells.at[i]))
                ks_json_rounded(json, NULL, values->cells[i],
                                row->instance < 0 ? KS_PAGE_DIGITS : KS_PAGE_FEW_DIGITS);
    ks_json_close(json, ']');
    ks_json_open(json, "flags", '[');
    for (size_t row = 0; row < program->rows.count; row++)
        ks_json_uint(json, NULL, values->flags[row]);
    ks_json_close(json, ']');
}

static void write_shares(struct ks_json *json, const struct ks_run *run)
{
    ks_shares shares = ks_shares_of(run);

    ks_json_open(json, "shares", '[');
    KS_EACH (share, shares) {
        ks_json_open(json, NULL, '{');
        ks_json_bound(json, share->verdict);
        ks_json_uint(json, "kernels", share->kernels);
        ks_json_rounded(json, "pct", share->pct, KS_PAGE_FEW_DIGITS);
        ks_json_close(json, '}');
    }
    ks_json_close(json, ']');
    free(shares.at);
}

/* Of one rule, which may fire on a hundred instances of a template. */
struct tally {
    double pct;
    size_t written;
};

/* No rule may hide the others, and minor ones come last. */
static void write_top_findings(struct ks_json *json, const struct ks_diagnosis *diagnosis)
{
    const struct ks_rule *rules = diagnosis->facts.rules.rules.at;
    struct tally *tallies = KS_NEW(struct tally, diagnosis->facts.rules.rules.count);
    size_t written = 0;

    KS_EACH (finding, diagnosis->findings)
        tallies[finding->rule - rules].pct += ks_finding_pct(finding);
    ks_json_uint(json, "finding_count", diagnosis->findings.count);
    ks_json_open(json, "findings", '[');
    for (int minor = 0; minor <= 1; minor++) {
        KS_EACH (finding, diagnosis->findings) {
            struct tally *tally = &tallies[finding->rule - rules];

            if ((tally->pct < KS_MINOR_PCT) == minor && written < TOP_FINDINGS &&
                tally->written++ < TOP_OF_A_RULE) {
                ks_json_finding(json, finding);
                written++;
            }
        }
    }
    ks_json_close(json, ']');
    free(tallies);
}

static void pack_whole_run(struct writer *w)
{
    struct ks_json document = ks_packer_begin(&w->packer);

    write_metrics(&document, w->run);
    write_values(&document, &w->run->program, &w->run->values);
    write_shares(&document, w->run);
    ks_json_hotspots(&document, w->run, w->run->hot.at, HOT_SPOTS);
    write_top_findings(&document, &w->run->diagnosis);
    ks_packer_end(&w->packer, &document, &w->json, "overall");
}

static void write_verdict(struct ks_json *json, const struct ks_diagnosis *diagnosis,
                          size_t position)
{
    const struct ks_verdict *verdict = &diagnosis->verdicts[position];
    const struct ks_roofline *roofline = &diagnosis->roofline;

    ks_json_bound(json, verdict);
    ks_json_rounded(json, "compute_pct", verdict->compute_pct, KS_PAGE_FEW_DIGITS);
    ks_json_rounded(json, "memory_pct", verdict->memory_pct, KS_PAGE_FEW_DIGITS);
    if (!roofline->points)
        return;
    ks_json_rounded(json, "gflops", roofline->points[position].rate, KS_PAGE_FEW_DIGITS);
    ks_json_open(json, "intensities", '[');
    for (size_t i = 0; i < roofline->level_count; i++)
        ks_json_rounded(json, NULL, roofline->points[position].intensities[i], KS_PAGE_FEW_DIGITS);
    ks_json_close(json, ']');
}

static void write_kernel(struct writer *w, size_t position)
{
    const struct ks_kernel *kernel = &w->run->selection.kernels.at[position];
    struct ks_json *json = &w->json;
    size_t findings = 0;

    for (size_t i = w->first_finding[position]; i; i = w->next_finding[i - 1])
        findings++;
    ks_json_open(json, NULL, '{');
    ks_json_uint(json, "id", kernel->id);
    ks_json_string(json, "name", kernel->name);
    if (kernel->labels.op_type)
        ks_json_string(json, "op_type", kernel->labels.op_type);
    if (kernel->labels.operator_name)
        ks_json_string(json, "operator", kernel->labels.operator_name);
    ks_json_uint(json, "count", kernel->count);
    ks_json_rounded(json, "total_ns", kernel->total_ns, KS_PAGE_DIGITS);
    ks_json_rounded(json, "median_ns", kernel->median_ns, KS_PAGE_DIGITS);
    ks_json_rounded(json, "pct", kernel->pct, KS_PAGE_FEW_DIGITS);
    ks_json_uint(json, "finding_count", findings);
    if (w->run->diagnosis.verdicts)
        write_verdict(json, &w->run->diagnosis, position);
    ks_json_close(json, '}');
}

static void write_kernels(struct writer *w, size_t allowance)
{
    size_t start = w->json.out->count;

    ks_json_uint(&w->json, "kernel_count", w->run->selection.kernels.count);
    ks_json_open(&w->json, "kernels", '[');
    while (w->listed < w->run->selection.kernels.count && w->json.out->count - start < allowance)
        write_kernel(w, w->listed++);
    ks_json_close(&w->json, ']');
}

/* The numbers and times of a kernel's launches, or of some that are evenly spaced among them.
 * A job has the spread over its ranks instead. */
static void write_launches(struct ks_json *json, const struct ks_run *run, size_t position)
{
    size_t count = run->ranks ? 0 : run->selection.kernels.at[position].count;
    const uint32_t *launches = run->selection.by_kernel + run->selection.ends[position] - count;
    size_t shown = KS_MIN(count, PLOTTED_LAUNCHES);

    ks_json_open(json, "launches", '[');
    for (size_t i = 0; i < shown; i++) {
        uint32_t launch = launches[i * count / shown];

        ks_json_open(json, NULL, '[');
        ks_json_uint(json, NULL, launch);
        ks_json_rounded(json, NULL, ks_profile_launch(run->profile, launch)->duration_ns,
                        KS_PAGE_FEW_DIGITS);
        ks_json_close(json, ']');
    }
    ks_json_close(json, ']');
}

static int pack_kernel(void *context, size_t position, const struct ks_values *values,
                       struct ks_error *err)
{
    struct writer *w = context;
    struct ks_json document = ks_packer_begin(&w->packer);
    const struct ks_hot_kernel *hot =
        ks_hot_kernels_find(&w->run->hot, &w->run->selection.kernels.at[position]);

    (void)err;
    ks_json_open(&document, "kernel", '{');
    ks_json_kernel(&document, w->run, position);
    ks_json_close(&document, '}');
    ks_json_open(&document, "findings", '[');
    for (size_t i = w->first_finding[position]; i; i = w->next_finding[i - 1])
        ks_json_finding(&document, &w->run->diagnosis.findings.at[i - 1]);
    ks_json_close(&document, ']');
    write_launches(&document, w->run, position);
    if (hot)
        ks_json_hotspots(&document, w->run, hot, HOT_SPOTS);
    write_values(&document, &w->run->program, values);
    ks_packer_end(&w->packer, &document, &w->json, NULL);
    return position + 1 == w->listed || w->json.out->count >= w->limit;
}

static int write_data(struct writer *w, const struct ks_view *view, struct ks_error *err)
{
    ks_json_overview(&w->json, w->run);
    ks_json_string(&w->json, "model", w->run->profile->device.model);
    ks_json_number(&w->json, "total_ns", w->run->selection.total_ns);
    ks_json_open(&w->json, "flag_names", '[');
    for (size_t bit = 0; bit < KS_FLAG_COUNT; bit++)
        ks_json_string(&w->json, NULL, ks_flag_names[bit]);
    ks_json_close(&w->json, ']');
    ks_json_scenery(&w->json, w->run);
    pack_whole_run(w);
    write_kernels(w, ks_page_allowance(view, KS_PAGE_LIST_BYTES));

    ks_json_open(&w->json, "details", '[');
    int status = ks_kept_visit(w->run, pack_kernel, w, err);
    ks_json_close(&w->json, ']');
    return status;
}

int ks_report_html(struct ks_output *out, struct ks_run *const *runs, size_t count,
                   const struct ks_view *view, struct ks_error *err)
{
    struct writer w = {.run = runs[0], .limit = ks_page_allowance(view, KS_PAGE_BYTES)};
    struct ks_page page = {
        .title = w.run->request.path,
        .styles = {ks_web_report_css, ks_web_analyze_css},
        .scripts = {ks_web_format_js, ks_web_table_js, ks_web_roofline_js, ks_web_chart_js,
                    ks_web_heatmap_js, ks_web_panels_js, ks_web_answers_js, ks_web_details_js,
                    ks_web_hotspots_js, ks_web_ranks_js, ks_web_analyze_js},
    };

    (void)count;
    link_findings(&w);
    ks_page_begin(&out->buf, &page);
    w.json = ks_page_data_begin(&out->buf, "data");

    int status = write_data(&w, view, err);
    ks_page_data_end(&w.json);
    ks_page_end(&out->buf, &page);
    ks_packer_free(&w.packer);
    free(w.first_finding);
    free(w.next_finding);
    return status;
}
