/* Comparisons as JSON. docs/compare.md describes the fields. */
#include "report/compare/compare.h"

#include "report/json.h"
#include "report/json_diagnosis.h"
#include "report/json_metrics.h"

enum { LARGEST_CHANGES = 10 };

static void write_reading(struct ks_json *json, const struct ks_change *change, int side)
{
    const struct ks_reading *reading = &change->sides[side];

    ks_json_open(json, ks_role_names[side], '{');
    ks_json_number(json, "avg", reading->value);
    ks_json_number(json, "min", reading->min);
    ks_json_number(json, "max", reading->max);
    ks_json_string(json, "unit", change->measure->cells[side]->unit);
    ks_json_flags(json, reading->flags);
    ks_json_close(json, '}');
}

static void write_difference(struct ks_json *json, const struct ks_change *change)
{
    ks_json_number(json, "change", change->delta);
    ks_json_number(json, "change_pct", change->pct);
    ks_json_bool(json, "within_spread", change->within_spread);
}

static void write_change(struct ks_json *json, const struct ks_change *change)
{
    const struct ks_measure *measure = change->measure;

    ks_json_open_flat(json, NULL, '{');
    ks_json_string(json, "key", measure->key);
    ks_json_string(json, "name", measure->name);
    for (int side = 0; side < KS_ROLES; side++)
        write_reading(json, change, side);
    write_difference(json, change);
    if (measure->units_differ)
        ks_json_bool(json, "units_differ", true);
    ks_json_close(json, '}');
}

static void write_metrics(struct ks_json *json, const ks_changes *changes)
{
    ks_json_open(json, "metrics", '[');
    KS_EACH (change, *changes)
        write_change(json, change);
    ks_json_close(json, ']');
}

void ks_json_match(struct ks_json *json, const struct ks_comparison *c, const struct ks_match *pair)
{
    ks_json_string(json, "name", ks_match_name(pair));
    for (int side = 0; side < KS_ROLES; side++) {
        const struct ks_kernel *kernel = pair->kernels[side];
        const struct ks_verdict *verdict = ks_match_verdict(c, pair, side);

        if (!kernel) {
            ks_json_string(json, ks_role_names[side], NULL);
            continue;
        }
        ks_json_open_flat(json, ks_role_names[side], '{');
        ks_json_uint(json, "id", kernel->id);
        if (strcmp(kernel->name, ks_match_name(pair)) != 0)
            ks_json_string(json, "name", kernel->name);
        ks_json_uint(json, "count", kernel->count);
        ks_json_number(json, "total_ns", kernel->total_ns);
        ks_json_number(json, "median_ns", kernel->median_ns);
        ks_json_number(json, "min_ns", kernel->min_ns);
        ks_json_number(json, "max_ns", kernel->max_ns);
        if (verdict)
            ks_json_bound(json, verdict);
        ks_json_close(json, '}');
    }
    write_difference(json, &pair->time);
}

struct pair_writer {
    struct ks_json *json;
    struct ks_output *out;
    const struct ks_comparison *comparison;
    bool all_metrics;
    ks_changes changes;
};

static int write_pair(void *context, size_t pair, const struct ks_values *const *values,
                      struct ks_error *err)
{
    struct pair_writer *w = context;
    size_t written = 0;

    ks_comparison_changes(w->comparison, values, !w->all_metrics, &w->changes);
    ks_json_open(w->json, NULL, '{');
    ks_json_match(w->json, w->comparison, &w->comparison->pairs.at[pair]);
    ks_json_open(w->json, "largest_changes", '[');
    KS_EACH (change, w->changes)
        if (ks_change_stands_out(change) && written++ < LARGEST_CHANGES)
            write_change(w->json, change);
    ks_json_close(w->json, ']');
    if (w->all_metrics)
        write_metrics(w->json, &w->changes);
    ks_json_close(w->json, '}');
    return ks_output_flush(w->out, err);
}

static void write_result(struct ks_json *json, const struct ks_check_result *result, size_t limit)
{
    ks_json_open(json, NULL, '{');
    ks_json_string(json, "check", result->check->text);
    ks_json_string(json, "outcome", ks_outcome_names[result->outcome]);
    for (size_t outcome = 0; outcome < KS_COUNT(result->counts); outcome++)
        ks_json_uint(json, ks_outcome_names[outcome], result->counts[outcome]);
    ks_json_open(json, "kernels", '[');
    for (size_t i = 0; i < KS_MIN(result->objections.count, limit); i++) {
        const struct ks_objection *objection = &result->objections.at[i];

        ks_json_open_flat(json, NULL, '{');
        ks_json_string(json, "name", ks_match_name(objection->pair));
        ks_json_string(json, "outcome", ks_outcome_names[objection->outcome]);
        ks_json_number(json, "value", objection->value);
        ks_json_string(json, "reason", objection->reason);
        ks_json_close(json, '}');
    }
    ks_json_close(json, ']');
    ks_json_close(json, '}');
}

void ks_json_comparison_overview(struct ks_json *json, const struct ks_checked *checked,
                                 size_t most_objections)
{
    const struct ks_comparison *c = &checked->comparison;

    for (int side = 0; side < KS_ROLES; side++) {
        const struct ks_run *run = c->runs[side];

        ks_json_open(json, ks_role_names[side], '{');
        ks_json_string(json, "path", run->request.path);
        ks_json_string(json, "vendor", run->profile->device.vendor);
        ks_json_string(json, "arch", run->chip.arch);
        ks_json_string(json, "model", run->profile->device.model);
        ks_json_uint(json, "dispatch_count", run->selection.launch_count);
        ks_json_uint(json, "kernel_count", run->selection.kernels.count);
        ks_json_number(json, "total_ns", run->selection.total_ns);
        ks_json_uint(json, "one_sided_metrics", c->one_sided[side]);
        ks_json_notes(json, run);
        ks_json_close(json, '}');
    }
    ks_json_number(json, "total_change_pct", c->total.pct);
    ks_json_uint(json, "matched_kernels", c->matched);
    ks_json_string(json, "outcome",
                   checked->results.count ? ks_outcome_names[checked->outcome] : NULL);
    ks_json_open(json, "checks", '[');
    KS_EACH (result, checked->results)
        write_result(json, result, most_objections);
    ks_json_close(json, ']');
}

int ks_json_comparisons(struct ks_json *json, struct ks_output *out, const struct ks_checked *all,
                        size_t count, const struct ks_view *view, struct ks_error *err)
{
    struct pair_writer w = {.json = json, .out = out, .all_metrics = view->per_kernel};
    int status = 0;

    ks_json_open(json, "comparisons", '[');
    for (const struct ks_checked *checked = all; checked < all + count && !status; checked++) {
        w.comparison = &checked->comparison;
        ks_json_open(json, NULL, '{');
        ks_json_comparison_overview(json, checked, SIZE_MAX);
        ks_json_open(json, "kernels", '[');
        status = ks_comparison_visit(w.comparison, w.comparison->pairs.count, write_pair, &w, err);
        ks_json_close(json, ']');
        write_metrics(json, &w.comparison->changes);
        ks_json_close(json, '}');
    }
    ks_json_close(json, ']');
    free(w.changes.at);
    return status;
}

int ks_compare_json(struct ks_output *out, const struct ks_checked *all, size_t count,
                    const struct ks_view *view, struct ks_error *err)
{
    struct ks_json json = ks_json_begin(&out->buf);

    if (ks_json_comparisons(&json, out, all, count, view, err))
        return -1;
    ks_json_finish(&json);
    return 0;
}
