/* Runs as JSON. docs/output.md describes the fields. */
#include "report/json.h"

#include "report/compare/compare.h"
#include "report/hotspots/hotspots.h"
#include "report/json_diagnosis.h"
#include "report/ranks.h"

static void write_flags(struct ks_json *json, const struct ks_run *run, size_t index,
                        unsigned flags)
{
    const struct ks_row *row = &run->program.rows.at[index];
    const struct ks_bound_row *bound = &run->binding.rows[index];

    ks_json_open(json, "flags", '[');
    for (unsigned bit = 0; flags >> bit && bit < KS_FLAG_COUNT; bit++)
        if (flags & 1U << bit)
            ks_json_string(json, NULL, ks_flag_names[bit]);
    ks_json_close(json, ']');

    if (flags & (KS_NOT_COLLECTED | KS_UNKNOWN_SPEC)) {
        ks_json_open(json, "missing", '[');
        for (const char **name = bound->missing; name && *name; name++)
            ks_json_string(json, NULL, *name);
        if (row->unknown_spec)
            ks_json_string(json, NULL, row->unknown_spec);
        ks_json_close(json, ']');
    }
    if (flags & KS_OUT_OF_RANGE)
        ks_json_string(json, "cause", ks_likely_cause(row, bound));
}

void ks_json_row_values(struct ks_json *json, const struct ks_run *run, size_t index,
                        const struct ks_values *values)
{
    const struct ks_program *program = &run->program;
    const struct ks_row *row = &program->rows.at[index];
    unsigned kinds = 0;

    ks_json_open(json, "values", '{');
    for (size_t i = row->first_cell; i < row->first_cell + row->cell_count; i++) {
        const struct ks_cell *cell = &program->cells.at[i];

        if (cell->kind == KS_CELL_COLUMN)
            ks_json_key(json, cell->key);
        ks_json_number(json, cell->kind == KS_CELL_COLUMN ? NULL : cell->key, values->cells[i]);
        kinds |= 1U << cell->kind;
    }
    /* A user's panel file need not define these, but scripts count on the keys. */
    for (unsigned kind = KS_CELL_MIN; kind <= KS_CELL_MAX && kinds & 1U << KS_CELL_AVG; kind++)
        if (!(kinds & 1U << kind))
            ks_json_number(json, ks_cell_keys[kind], KS_ABSENT);
    ks_json_close(json, '}');
    write_flags(json, run, index, values->flags[index]);
}

/* Only the run's own list is `described`: breakdowns do not repeat names and units. */
static void write_metrics(struct ks_json *json, const struct ks_run *run,
                          const struct ks_values *values, bool described)
{
    const struct ks_program *program = &run->program;

    ks_json_open(json, "metrics", '[');
    for (size_t index = 0; index < program->rows.count; index++) {
        const struct ks_row *row = &program->rows.at[index];

        ks_json_open_flat(json, NULL, '{');
        ks_json_string(json, "id", row->id);
        ks_json_string(json, "key", row->key);
        if (described) {
            ks_json_string(json, "name", row->name);
            ks_json_string(json, "table", row->metric->table->title);
            ks_json_string(json, "unit", row->unit);
        }
        ks_json_row_values(json, run, index, values);
        ks_json_close(json, '}');
    }
    ks_json_close(json, ']');
}

/* `values` is NULL unless metrics are broken down. */
typedef void item_fn(struct ks_json *json, const struct ks_run *run, size_t index,
                     const struct ks_values *values);

void ks_json_kernel(struct ks_json *json, const struct ks_run *run, size_t index,
                    const struct ks_values *values)
{
    const struct ks_kernel *kernel = &run->selection.kernels.at[index];

    (values ? ks_json_open : ks_json_open_flat)(json, NULL, '{');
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
    if (values)
        write_metrics(json, run, values, false);
    ks_json_close(json, '}');
}

static void write_launch(struct ks_json *json, const struct ks_run *run, size_t index,
                         const struct ks_values *values)
{
    uint32_t launch = run->selection.in_order[index];
    const struct ks_record *record = ks_profile_launch(run->profile, launch);
    const struct ks_shape *shape = ks_record_shape(run->profile, record);

    (values ? ks_json_open : ks_json_open_flat)(json, NULL, '{');
    ks_json_uint(json, "id", launch);
    if (run->rank)
        ks_json_uint(json, "rank", run->rank->number);
    ks_json_uint(json, "kernel", ks_run_kernel_of(run, launch)->id);
    ks_json_uint(json, "gpu_id", shape->device);
    ks_json_number(json, "grid_size", shape->grid_size);
    ks_json_number(json, "group_size", shape->group_size);
    ks_json_number(json, "duration_ns", record->duration_ns);
    if (values)
        write_metrics(json, run, values, false);
    ks_json_close(json, '}');
}

struct list {
    struct ks_json start; /* the writer as it stands before the first item */
    const struct ks_run *run;
    item_fn *write;
};

static void write_broken_down(void *context, const struct ks_group_result *result)
{
    const struct list *list = context;
    struct ks_json json = list->start;

    json.out = result->out;
    json.needs_comma |= result->group > 0;
    list->write(&json, list->run, result->group, result->values);
}

static int write_list(struct ks_json *json, struct ks_output *out, const struct ks_run *run,
                      struct ks_groups groups, item_fn *write, bool broken_down,
                      struct ks_error *err)
{
    if (broken_down) {
        struct list list = {*json, run, write};

        json->needs_comma = true;
        return ks_evaluate(&run->binding, groups, write_broken_down, &list, out, err);
    }
    for (size_t i = 0; i < groups.count; i++) {
        write(json, run, i, NULL);
        if (ks_output_flush(out, err))
            return -1;
    }
    return 0;
}

void ks_json_overview(struct ks_json *json, const struct ks_run *run)
{
    const struct ks_profile *profile = run->profile;

    ks_json_string(json, "path", run->request.path);
    ks_json_string(json, "vendor", profile->device.vendor);
    ks_json_string(json, "arch", run->chip.arch);
    ks_json_open(json, "device", '{');
    KS_EACH (spec, profile->device.specs) {
        ks_json_key(json, spec->name);
        if (isnan(spec->value))
            ks_json_string(json, NULL, spec->text);
        else
            ks_json_number(json, NULL, spec->value);
    }
    ks_json_close(json, '}');
    ks_json_uint(json, "dispatch_count", run->selection.launch_count);
    ks_json_uint(json, "unmatched_dispatches", profile->unmatched);
    ks_json_uint(json, "pass_count", profile->passes.count);
    ks_json_bool(json, "partial", profile->partial);
    ks_json_string(json, "normalization", run->request.unit);
    ks_json_open(json, "notes", '[');
    KS_EACH (note, profile->notes)
        ks_json_string(json, NULL, *note);
    ks_json_close(json, ']');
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
    write_metrics(json, run, &run->values, true);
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
