/* Runs as JSON. docs/analyze.md describes the fields. */
#include "report/json.h"

#include "report/compare/compare.h"
#include "report/hotspots/hotspots.h"
#include "report/json_diagnosis.h"
#include "report/json_metrics.h"
#include "report/ranks.h"

/* Writes the members of the object of one kernel or launch. */
typedef void item_fn(struct ks_json *json, const struct ks_run *run, size_t index);

void ks_json_kernel(struct ks_json *json, const struct ks_run *run, size_t index)
{
    const struct ks_kernel *kernel = &run->selection.kernels.at[index];

    ks_json_uint(json, "id", kernel->id);
    ks_json_string(json, "name", kernel->name);
    ks_json_uint(json, "count", kernel->count);
    ks_json_number(json, "total_ns", kernel->total_ns);
    ks_json_number(json, "mean_ns", kernel->mean_ns);
    ks_json_number(json, "median_ns", kernel->median_ns);
    ks_json_number(json, "min_ns", kernel->min_ns);
    ks_json_number(json, "max_ns", kernel->max_ns);
    ks_json_number(json, "pct", kernel->pct);
    ks_json_spread(json, run, index);
    ks_json_verdict(json, run, index);
    ks_json_details(json, run, kernel);
}

static void write_launch(struct ks_json *json, const struct ks_run *run, size_t index)
{
    uint32_t launch = run->selection.in_order[index];
    const struct ks_record *record = ks_profile_launch(run->profile, launch);
    const struct ks_shape *shape = ks_record_shape(run->profile, record);

    ks_json_uint(json, "id", launch);
    if (run->rank)
        ks_json_uint(json, "rank", run->rank->number);
    ks_json_uint(json, "kernel", ks_run_kernel_of(run, launch)->id);
    ks_json_uint(json, "gpu_id", shape->device);
    ks_json_number(json, "grid_size", shape->grid_size);
    ks_json_number(json, "group_size", shape->group_size);
    ks_json_number(json, "duration_ns", record->duration_ns);
}

struct list {
    struct ks_json start; /* the writer as it stands before the first item */
    const struct ks_run *run;
    item_fn *write;
    struct ks_stencil stencil;
};

static void write_broken_down(void *context, const struct ks_group_result *result)
{
    const struct list *list = context;
    struct ks_json json = list->start;

    json.out = result->out;
    json.needs_comma |= result->group > 0;
    ks_json_open(&json, NULL, '{');
    list->write(&json, list->run, result->group);
    ks_json_breakdown(&json, list->run, &list->stencil, result->values);
    ks_json_close(&json, '}');
}

static int write_list(struct ks_json *json, struct ks_output *out, const struct ks_run *run,
                      struct ks_groups groups, item_fn *write, bool broken_down,
                      struct ks_error *err)
{
    if (broken_down) {
        struct list list = {*json, run, write, ks_json_stencil(run)};
        int status = ks_evaluate(&run->binding, groups, write_broken_down, &list, out, err);

        json->needs_comma = true;
        ks_stencil_free(&list.stencil);
        return status;
    }
    for (size_t i = 0; i < groups.count; i++) {
        ks_json_open_flat(json, NULL, '{');
        write(json, run, i);
        ks_json_close(json, '}');
        if (ks_output_flush(out, err))
            return -1;
    }
    return 0;
}

void ks_json_spec(struct ks_json *json, const char *key, const struct ks_spec *spec)
{
    ks_json_key(json, key);
    if (isnan(spec->value))
        ks_json_string(json, NULL, spec->text);
    else
        ks_json_number(json, NULL, spec->value);
}

void ks_json_notes(struct ks_json *json, const struct ks_run *run)
{
    ks_json_open(json, "notes", '[');
    KS_EACH (note, run->profile->notes)
        ks_json_string(json, NULL, *note);
    ks_json_close(json, ']');
}

void ks_json_overview(struct ks_json *json, const struct ks_run *run)
{
    const struct ks_profile *profile = run->profile;

    ks_json_string(json, "path", run->request.path);
    ks_json_string(json, "vendor", profile->device.vendor);
    ks_json_string(json, "arch", run->chip.arch);
    ks_json_open(json, "device", '{');
    KS_EACH (spec, profile->device.specs)
        ks_json_spec(json, spec->name, spec);
    ks_json_close(json, '}');
    ks_json_uint(json, "dispatch_count", run->selection.launch_count);
    ks_json_uint(json, "unmatched_dispatches", profile->unmatched);
    ks_json_uint(json, "pass_count", profile->passes.count);
    ks_json_bool(json, "partial", profile->partial);
    ks_json_string(json, "normalization", run->request.unit);
    ks_json_notes(json, run);
    ks_json_ranks(json, run);
}

struct launches {
    struct ks_json *json;
    struct ks_output *out;
    bool broken_down;
};

static int write_launches(void *context, const struct ks_run *run, struct ks_error *err)
{
    const struct launches *to = context;

    return write_list(to->json, to->out, run, ks_groups_by_launch(&run->selection), write_launch,
                      to->broken_down, err);
}

static int write_run(struct ks_json *json, struct ks_output *out, const struct ks_run *run,
                     const struct ks_view *view, struct ks_error *err)
{
    ks_json_open(json, NULL, '{');
    ks_json_overview(json, run);

    ks_json_open(json, "kernels", '[');
    if (write_list(json, out, run, ks_groups_by_kernel(&run->selection), ks_json_kernel,
                   view->per_kernel, err))
        return -1;
    ks_json_close(json, ']');

    if (view->per_dispatch || view->list_launches) {
        ks_json_open(json, "dispatches", '[');
        if (ks_run_each_profile(run, write_launches,
                                &(struct launches){json, out, view->per_dispatch}, err))
            return -1;
        ks_json_close(json, ']');
    }
    ks_json_metrics(json, run);
    ks_json_diagnosis(json, run);
    ks_json_hotspots(json, run, NULL, SIZE_MAX);
    ks_json_close(json, '}');
    return 0;
}

int ks_report_json(struct ks_output *out, struct ks_run *const *runs, size_t count,
                   const struct ks_view *view, struct ks_error *err)
{
    struct ks_json json = ks_json_begin(&out->buf);

    ks_json_open(&json, "runs", '[');
    for (size_t i = 0; i < count; i++)
        if (write_run(&json, out, runs[i], view, err))
            return -1;
    ks_json_close(&json, ']');
    if (view->comparison_count &&
        ks_json_comparisons(&json, out, view->comparisons, view->comparison_count, view, err))
        return -1;
    ks_json_finish(&json);
    return 0;
}
