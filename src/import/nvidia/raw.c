/*
 * The raw page: a header, a row of units, and a row for each launch. The first rows give the device
 * and a plan of which columns to read; then all threads read the launches by that plan.
 */
#include "import/nvidia/nvidia.h"

static const char *const marks[] = {"Kernel Name", "Process ID", NULL};

struct plan {
    struct ks_nvidia *nvidia;
    struct ks_nvidia_columns columns;
    int model;
    KS_VEC(struct ks_nvidia_metric) metrics;
    KS_VEC(uint32_t) fields;         /* beside `metrics` */
    uint32_t facts[KS_NVIDIA_FACTS]; /* positions in `metrics`, from 1 */
    const char **units;              /* by column, as written */
};

/* Launch columns and NVTX ranges have words for names, but a metric's name has none. */
static bool is_metric(const char *column)
{
    return strchr(column, '_') && !strchr(column, ' ') && !strstr(column, ":Domain:");
}

static bool is_units_row(const struct plan *plan, const struct ks_csv *csv)
{
    return !ks_csv_text(csv, plan->columns.id).size && !ks_csv_text(csv, plan->columns.kernel).size;
}

/* As ks_nvidia_next, for whole rows. */
static int next_row(struct ks_csv *csv, struct ks_error *err)
{
    int status = ks_nvidia_next(csv, err);
    size_t wanted = csv->header->count;

    if (status > 0 && (csv->count < wanted || ks_nvidia_ends_before(csv, wanted - 1)))
        return ks_nvidia_fail_short_row(csv, err);
    for (size_t i = wanted; status > 0 && i < csv->count; i++)
        if (ks_csv_text(csv, (int)i).size)
            return ks_csv_fail(err, csv,
                               "this row has %zu fields but the header has %zu; is it damaged, or "
                               "from another export?",
                               csv->count, wanted);
    return status;
}

/* Reads the row of units, which is blank and so unseen if no metric has one, and steps past it. */
static int list_metrics(struct plan *plan, struct ks_csv *csv, struct ks_error *err)
{
    const struct ks_csv_header *header = csv->header;
    struct ks_arena *arena = &plan->nvidia->arena;
    int status = next_row(csv, err);
    bool has_units = status > 0 && is_units_row(plan, csv);

    plan->units = KS_ARENA_NEW(arena, const char *, header->count);
    for (uint32_t i = 0; i < header->count && status >= 0; i++) {
        struct ks_str unit = has_units ? ks_csv_text(csv, (int)i) : ks_str_of("");
        struct ks_nvidia_spelling as = {.name = ks_str_of(header->names[i]), .unit = unit};
        struct ks_nvidia_metric metric;

        plan->units[i] = ks_arena_copy(arena, unit.at, unit.size);
        if (!is_metric(header->names[i]))
            continue;
        if (ks_nvidia_metric_of(plan->nvidia, &as, csv, &metric, err))
            return -1;
        if (metric.fact == KS_NVIDIA_DURATION && status && !unit.size)
            return ks_csv_fail(err, csv,
                               "the row of units that follows the header is missing; "
                               "restore it, or export again");
        KS_PUSH(plan->metrics, metric);
        KS_PUSH(plan->fields, i);
    }
    return has_units ? next_row(csv, err) : status;
}

/* Learns the device from the current row, and drops the columns that hold text there. */
static int read_device(struct plan *plan, const struct ks_csv *csv, uint32_t gpu,
                       struct ks_error *err)
{
    struct ks_str capability = ks_csv_text(csv, plan->columns.capability);
    int major = ks_csv_column(csv->header, "device__attribute_compute_capability_major");
    int minor = ks_csv_column(csv->header, "device__attribute_compute_capability_minor");
    size_t kept = 0;

    if (ks_means_absent(capability) && ks_csv_text(csv, major).size)
        capability = ks_str_of(ks_arena_format(&plan->nvidia->arena, "%.*s.%.*s",
                                               KS_STR_ARGS(ks_csv_text(csv, major)),
                                               KS_STR_ARGS(ks_csv_text(csv, minor))));
    for (size_t i = 0; i < plan->metrics.count; i++) {
        int column = (int)plan->fields.at[i];
        double value;
        int is_text = ks_nvidia_value(csv, column, &plan->metrics.at[i], &value, err);

        if (is_text < 0)
            return -1;
        ks_nvidia_keep_field(plan->nvidia, &plan->metrics.at[i], value,
                             ks_csv_text(csv, is_text && column != plan->model ? column : -1));
        plan->metrics.at[kept] = plan->metrics.at[i];
        plan->fields.at[kept] = plan->fields.at[i];
        kept += !is_text;
    }
    plan->metrics.count = plan->fields.count = kept;
    return ks_nvidia_meet_gpu(plan->nvidia, csv, gpu, capability, ks_csv_text(csv, plan->model),
                              err);
}

/* Keeps the columns that something needs; of two with one name, the first. */
static void choose_columns(struct plan *plan)
{
    const struct ks_import *import = plan->nvidia->import;
    struct ks_strset names = {0};

    for (size_t i = 0; i < plan->metrics.count; i++) {
        struct ks_nvidia_metric metric = plan->metrics.at[i];
        struct ks_str name = ks_str_of(metric.name);
        size_t kept = names.count;
        bool is_fact = metric.fact != KS_NVIDIA_FACTS;

        if ((!is_fact && import->wants && !import->wants(import->context, name)) ||
            ks_strset_add(&names, name) != kept)
            continue;
        plan->metrics.at[kept] = metric;
        plan->fields.at[kept] = plan->fields.at[i];
        if (is_fact)
            plan->facts[metric.fact] = (uint32_t)kept + 1;
        ks_profile_describe_counter(import->profile, metric.name, metric.label, metric.unit);
    }
    plan->metrics.count = plan->fields.count = names.count;
    ks_strset_free(&names);
}

static int make_plan(struct plan *plan, struct ks_csv *csv, struct ks_error *err)
{
    const struct ks_import *import = plan->nvidia->import;
    double gpu = 0;
    int status;

    plan->model = ks_csv_column(csv->header, "device__attribute_display_name");
    if (ks_nvidia_find_columns(csv->header, &plan->columns, err))
        return -1;
    for (status = list_metrics(plan, csv, err); status > 0; status = next_row(csv, err)) {
        if (ks_csv_number(csv, plan->columns.device, &gpu, err))
            return -1;
        gpu = gpu >= 0 && gpu < UINT32_MAX ? gpu : 0;
        if (!is_units_row(plan, csv) && ks_nvidia_wants_gpu(plan->nvidia, (uint32_t)gpu))
            break;
    }
    if (status < 0 || (status && read_device(plan, csv, (uint32_t)gpu, err)))
        return -1;
    ks_nvidia_identify(plan->nvidia);
    if (status && import->device_known && import->device_known(import->context, err))
        return -1;
    choose_columns(plan);
    return 0;
}

/* Exports that were pasted together repeat the row of units. */
static int check_units(const struct plan *plan, const struct ks_csv *csv, struct ks_error *err)
{
    for (size_t i = 0; i < csv->header->count; i++)
        if (!ks_str_is(ks_csv_text(csv, (int)i), plan->units[i]))
            return ks_csv_fail(err, csv,
                               "the unit of %s changes here; put each export in a file of its "
                               "own, and analyze their folder",
                               csv->header->names[i]);
    return 0;
}

static int read_values(const struct plan *plan, const struct ks_csv *csv, double *values,
                       struct ks_error *err)
{
    size_t count = plan->metrics.count;

    if (!ks_csv_numbers(csv, plan->fields.at, count, values, err)) {
        for (size_t i = 0; i < count; i++)
            values[i] = ks_nvidia_scaled(values[i], plan->metrics.at[i].scale);
        return 0;
    }
    /* Some cell is more than a plain number. */
    for (size_t i = 0; i < count; i++)
        if (ks_nvidia_value(csv, (int)plan->fields.at[i], &plan->metrics.at[i], &values[i], err) <
            0)
            return -1;
    return 0;
}

static int read_launch(const struct plan *plan, const struct ks_csv *csv, struct ks_batch *batch,
                       uint32_t layout, double *values, struct ks_error *err)
{
    struct ks_launch launch;
    double facts[KS_NVIDIA_FACTS];

    if (ks_nvidia_read_launch(csv, &plan->columns, batch, &launch, facts, err) ||
        ks_nvidia_check_gpu(plan->nvidia, csv, launch.shape.device,
                            ks_csv_text(csv, plan->columns.capability),
                            ks_csv_text(csv, plan->model), err) ||
        read_values(plan, csv, values, err))
        return -1;
    for (size_t i = 0; i < KS_NVIDIA_FACTS; i++)
        if (plan->facts[i] && isnan(facts[i]))
            facts[i] = values[plan->facts[i] - 1];
    ks_nvidia_apply_facts(&launch, facts);
    ks_batch_add(batch, &launch, layout, values);
    return 0;
}

static int read_launches(const struct ks_import *import, const struct ks_csv_file *file,
                         struct ks_csv *csv, struct ks_batch *batch, struct ks_error *err)
{
    const struct plan *plan = file->context;
    size_t count = plan->metrics.count;
    uint32_t *counters = KS_NEW(uint32_t, count);
    double *values = KS_NEW(double, ks_row_padded(count + 1));
    int status;

    (void)import;
    csv->ragged = csv->decimal_point = true;
    for (size_t i = 0; i < count; i++)
        counters[i] = ks_batch_counter(batch, ks_str_of(plan->metrics.at[i].name));

    uint32_t layout = ks_batch_layout(batch, counters, count);
    do {
        status = next_row(csv, err);
        if (status > 0 &&
            (is_units_row(plan, csv) ? check_units(plan, csv, err)
                                     : read_launch(plan, csv, batch, layout, values, err)))
            status = -1;
    } while (status > 0);
    free(counters);
    free(values);
    return status;
}

int ks_nvidia_read_raw(struct ks_nvidia *nvidia, const struct ks_file *file, struct ks_error *err)
{
    struct plan plan = {.nvidia = nvidia};
    struct ks_csv_file table = {
        file, marks, {.name = file->relative, .one_pass = true}, read_launches, &plan};
    struct ks_csv csv;
    int status = ks_nvidia_open(&csv, file, marks, NULL, err) || make_plan(&plan, &csv, err);

    ks_csv_close(&csv);
    status = status ? -1 : ks_import_csv_files(nvidia->import, &table, 1, err);
    free(plan.metrics.at);
    free(plan.fields.at);
    return status;
}
