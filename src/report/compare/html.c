/* Comparisons as a page: the data that web/compare.js draws. */
#include "report/compare/compare.h"

#include "report/html_data.h"

extern const char ks_web_compare_js[];

struct writer {
    struct ks_json json;
    const struct ks_comparison *comparison;
    const struct ks_view *view;
    size_t limit; /* the size of the page past which this comparison gets no more metrics */
    struct ks_packer packer;
    ks_changes changes;
};

static void write_measures(struct writer *w)
{
    ks_json_open(&w->json, "measures", '[');
    KS_EACH (measure, w->comparison->measures) {
        const struct ks_metric *metric = measure->rows[KS_BASE]->metric;

        if (!measure->headline && !w->view->panels) {
            ks_json_string(&w->json, NULL, NULL);
            continue;
        }
        ks_json_open(&w->json, NULL, '{');
        ks_json_string(&w->json, "key", measure->key);
        ks_json_string(&w->json, "name", measure->name);
        ks_json_string(&w->json, "table", metric->table->title);
        ks_json_string(&w->json, "about", metric->about);
        ks_json_open(&w->json, "units", '[');
        for (int side = 0; side < KS_ROLES; side++)
            ks_json_string(&w->json, NULL, measure->cells[side]->unit);
        ks_json_close(&w->json, ']');
        ks_json_close(&w->json, '}');
    }
    ks_json_close(&w->json, ']');
}

/* `readChange` in compare.js names these numbers. */
static void write_change(struct ks_json *json, const struct ks_comparison *c,
                         const struct ks_change *change)
{
    ks_json_open(json, NULL, '[');
    ks_json_uint(json, NULL, (size_t)(change->measure - c->measures.at));
    for (const struct ks_reading *side = change->sides; side < change->sides + KS_ROLES; side++) {
        ks_json_rounded(json, NULL, side->value, KS_PAGE_DIGITS);
        ks_json_rounded(json, NULL, side->min, KS_PAGE_FEW_DIGITS);
        ks_json_rounded(json, NULL, side->max, KS_PAGE_FEW_DIGITS);
        ks_json_uint(json, NULL, !!(side->flags & KS_UNUSABLE));
    }
    ks_json_rounded(json, NULL, change->pct, KS_PAGE_FEW_DIGITS);
    ks_json_rounded(json, NULL, change->size, 2);
    ks_json_uint(json, NULL, change->within_spread);
    ks_json_uint(json, NULL, ks_change_stands_out(change));
    ks_json_close(json, ']');
}

static void pack_changes(struct writer *w, const char *key, const struct ks_values *const *values)
{
    struct ks_json document = ks_packer_begin(&w->packer);

    ks_comparison_changes(w->comparison, values, !w->view->panels, &w->changes);
    ks_json_open(&document, "changes", '[');
    KS_EACH (change, w->changes)
        if (!isnan(change->sides[KS_BASE].value) || !isnan(change->sides[KS_NEW_RUN].value))
            write_change(&document, w->comparison, change);
    ks_json_close(&document, ']');
    ks_packer_end(&w->packer, &document, &w->json, key);
}

static int pack_pair(void *context, size_t pair, const struct ks_values *const *values,
                     struct ks_error *err)
{
    struct writer *w = context;

    (void)pair;
    (void)err;
    pack_changes(w, NULL, values);
    return w->json.out->count >= w->limit;
}

/* Returns how many fit. */
static size_t write_pairs(struct writer *w, size_t allowance)
{
    size_t start = w->json.out->count;
    size_t count = 0;

    ks_json_uint(&w->json, "pair_count", w->comparison->pairs.count);
    ks_json_open(&w->json, "kernels", '[');
    for (; count < w->comparison->pairs.count && w->json.out->count - start < allowance; count++) {
        const struct ks_match *pair = &w->comparison->pairs.at[count];

        ks_json_open(&w->json, NULL, '{');
        ks_json_match(&w->json, w->comparison, pair);
        ks_json_rounded(&w->json, "size", pair->time.size, KS_PAGE_FEW_DIGITS);
        ks_json_close(&w->json, '}');
    }
    ks_json_close(&w->json, ']');
    return count;
}

static int write_comparison(struct writer *w, const struct ks_checked *checked, size_t list_bytes,
                            struct ks_error *err)
{
    const struct ks_comparison *c = &checked->comparison;

    w->comparison = c;
    ks_json_open(&w->json, NULL, '{');
    ks_json_comparison_overview(&w->json, checked, ks_page_allowance(w->view, KS_PAGE_OBJECTIONS));
    write_measures(w);
    pack_changes(
        w, "overall",
        (const struct ks_values *[]){&c->runs[KS_BASE]->values, &c->runs[KS_NEW_RUN]->values});

    size_t listed = write_pairs(w, list_bytes);
    ks_json_open(&w->json, "details", '[');
    if (ks_comparison_visit(c, listed, pack_pair, w, err))
        return -1;
    ks_json_close(&w->json, ']');
    ks_json_close(&w->json, '}');
    return 0;
}

int ks_compare_html(struct ks_output *out, const struct ks_checked *all, size_t count,
                    const struct ks_view *view, struct ks_error *err)
{
    const struct ks_run *const *runs = all->comparison.runs;
    char *title = ks_format("%s compared with %s",
                            count > 1 ? "Several runs" : runs[KS_NEW_RUN]->request.path,
                            runs[KS_BASE]->request.path);
    struct ks_page page = {.title = title,
                           .styles = {ks_web_report_css},
                           .scripts = {ks_web_format_js, ks_web_table_js, ks_web_compare_js}};
    int status = 0;

    ks_page_begin(&out->buf, &page);

    struct writer w = {.json = ks_page_data_begin(&out->buf, "data"), .view = view};
    ks_json_open(&w.json, "comparisons", '[');
    for (size_t i = 0; i < count && !status; i++) {
        w.limit = ks_page_allowance(view, KS_PAGE_BYTES * (i + 1) / count);
        status =
            write_comparison(&w, &all[i], ks_page_allowance(view, KS_PAGE_LIST_BYTES / count), err);
    }
    ks_json_close(&w.json, ']');
    ks_page_data_end(&w.json);
    ks_page_end(&out->buf, &page);
    ks_packer_free(&w.packer);
    free(w.changes.at);
    free(title);
    return status;
}
