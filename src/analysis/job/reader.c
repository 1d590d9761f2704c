#include "analysis/job/reader.h"

#include "analysis/corrections.h"

static void name_chip(struct ks_buf *text, const struct ks_device *device)
{
    const char *parts[] = {device->vendor, device->arch, device->model};

    for (size_t i = 0; i < KS_COUNT(parts); i++)
        ks_buf_printf(text, "%s\n", parts[i] ? parts[i] : "");
}

/* Measured ceilings always differ between ranks, and extents may. */
static void add_specification(struct ks_buf *text, const struct ks_strset *fields,
                              const struct ks_device *device)
{
    KS_EACH (field, *fields) {
        const struct ks_spec *spec = ks_device_find(device, field->at);

        if (spec && spec->origin != KS_SPEC_MEASURED && spec->origin != KS_SPEC_EXTENT &&
            !isnan(spec->value))
            ks_buf_double(text, spec->value);
        ks_buf_putc(text, ',');
    }
}

void ks_rank_reader_init(struct ks_rank_reader *reader, struct ks_run *run,
                         const struct ks_strset *names)
{
    *reader = (struct ks_rank_reader){.run = run, .filter = run->request.filter};
    reader->filter.names = names;
    reader->filter.of_rank = true;
    ks_chip_spec_fields(&run->chip, &reader->fields);
    name_chip(&reader->chip, &run->profile->device);
    add_specification(&reader->chip, &reader->fields, &run->profile->device);
    pthread_mutex_init(&reader->lock, NULL);
}

static void free_bindings(struct ks_binding *bindings)
{
    for (size_t i = 0; i < KS_RUN_BINDINGS; i++)
        ks_binding_free(&bindings[i]);
}

void ks_rank_reader_free(struct ks_rank_reader *reader)
{
    for (size_t i = 0; i < reader->outlines.count; i++)
        free_bindings(reader->shared[i]);
    ks_strset_free(&reader->outlines);
    ks_strset_free(&reader->fields);
    ks_buf_free(&reader->chip);
    pthread_mutex_destroy(&reader->lock);
}

static int check_chip(void *context, struct ks_error *err)
{
    struct ks_rank_visit *v = context;
    const struct ks_rank_reader *reader = v->reader;
    struct ks_str first = {reader->chip.at, reader->chip.count};
    struct ks_device *device = &v->profile->device;

    if (v->chip.count)
        return 0;
    name_chip(&v->chip, device);
    if (ks_str_starts(first, ks_buf_text(&v->chip)) &&
        !ks_corrections_apply(v->profile, reader->run->request.catalog, &reader->run->chip, err))
        add_specification(&v->chip, &reader->fields, device);
    v->other_chip = !ks_str_equal(first, ks_buf_view(&v->chip));
    return v->other_chip ? ks_fail(err, "this rank ran on another chip") : 0;
}

int ks_rank_read(struct ks_rank_visit *v, const struct ks_rank_folder *rank, struct ks_error *err)
{
    v->profile = ks_profile_new();
    v->profile->rank = rank->number;
    v->owns_profile = true;

    struct ks_run_source source = {rank->path, v->profile, check_chip, v, NULL, 0};
    return ks_run_import(v->reader->run, &source, err);
}

/* Ranks nearly always have the same passes, and binding costs more than reading a small rank. */
void ks_rank_bind(struct ks_rank_visit *v)
{
    struct ks_rank_reader *reader = v->reader;
    struct ks_buf outline = {0};

    ks_binding_outline(&outline, v->profile);
    pthread_mutex_lock(&reader->lock);

    uint32_t id = ks_strset_find(&reader->outlines, ks_buf_view(&outline));
    if (id == KS_NO_ID) {
        for (size_t i = 0; i < ks_run_binding_count(reader->run); i++)
            ks_bind(&v->bindings[i], ks_run_program(reader->run, i), v->profile);
        v->owns_bindings = reader->outlines.count == KS_SHARED_BINDINGS;
        if (!v->owns_bindings)
            memcpy(reader->shared[ks_strset_add(&reader->outlines, ks_buf_view(&outline))],
                   v->bindings, sizeof v->bindings);
    } else {
        memcpy(v->bindings, reader->shared[id], sizeof v->bindings);
    }
    pthread_mutex_unlock(&reader->lock);
    for (size_t i = 0; i < KS_RUN_BINDINGS; i++)
        v->bindings[i].profile = v->profile;
    ks_buf_free(&outline);
}

void ks_rank_end(struct ks_rank_visit *v)
{
    if (v->owns_bindings)
        free_bindings(v->bindings);
    ks_selection_free(&v->selection);
    ks_buf_free(&v->chip);
    if (v->owns_profile)
        ks_profile_free(v->profile);
}

static int visit_rank(struct ks_rank_reader *reader, const struct ks_rank *rank,
                      ks_profile_fn *visit, void *context, struct ks_error *err)
{
    struct ks_rank_visit v = {.reader = reader};
    int status = ks_rank_read(&v, &(struct ks_rank_folder){rank->number, rank->path}, err) ||
                 ks_select(&v.selection, v.profile, &reader->filter, err);

    if (!status && v.selection.kernels.count) {
        const struct ks_run *job = reader->run;
        struct ks_run part = *job;

        ks_rank_bind(&v);
        KS_EACH (kernel, v.selection.kernels) {
            uint32_t position = ks_strset_find(&job->ranks->selected, ks_str_of(kernel->name));

            kernel->id = job->selection.kernels.at[position].id;
        }
        part.request.path = rank->path;
        part.profile = v.profile;
        part.selection = v.selection;
        part.binding = v.bindings[KS_MAIN_BINDING];
        part.ranks = NULL;
        part.rank = rank;
        status = visit(context, &part, err);
    }
    ks_rank_end(&v);
    return status ? -1 : 0;
}

int ks_run_each_profile(const struct ks_run *run, ks_profile_fn *visit, void *context,
                        struct ks_error *err)
{
    struct ks_rank_reader reader;
    int status = 0;

    if (!run->ranks)
        return visit(context, run, err);
    /* Binding adds scratch nodes to a program, which changes none of the run's results. */
    ks_rank_reader_init(&reader, (struct ks_run *)run, &run->ranks->selected);
    KS_EACH (rank, *run->ranks)
        if (!status && rank->launch_count)
            status = visit_rank(&reader, rank, visit, context, err);
    ks_rank_reader_free(&reader);
    return status;
}
