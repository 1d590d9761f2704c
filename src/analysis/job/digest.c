#include "analysis/job/digest.h"

#include "analysis/corrections.h"
#include "analysis/extents.h"
#include "analysis/hot_waits.h"
#include "base/pack.h"

typedef KS_VEC(size_t) position_list;

/* One rank while it is in memory. */
struct visit {
    struct ks_rank_reader *reader;
    struct ks_profile *profile;
    struct ks_buf chip; /* as in the reader; empty until the device is known */
    bool other_chip;
    struct ks_selection selection; /* for a digest, of every kernel: the job numbers them all */
    position_list selected;
    position_list detailed;
    struct ks_binding bindings[KS_RUN_BINDINGS];
    bool owns_bindings;
};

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

/* A rank on another chip is given up as soon as that is known. */
static int check_chip(void *context, struct ks_error *err)
{
    struct visit *v = context;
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

static int read_rank(struct visit *v, const struct ks_rank_folder *rank, struct ks_error *err)
{
    v->profile = ks_profile_new();
    v->profile->rank = rank->number;

    struct ks_run_source source = {rank->path, v->profile, check_chip, v, NULL, 0};
    return ks_run_import(v->reader->run, &source, err);
}

/* Ranks nearly always have the same passes, and binding costs more than reading a small rank. */
static void bind_rank(struct visit *v)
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

static void end_visit(struct visit *v, bool owns_profile)
{
    if (v->owns_bindings)
        free_bindings(v->bindings);
    ks_selection_free(&v->selection);
    ks_buf_free(&v->chip);
    free(v->selected.at);
    free(v->detailed.at);
    if (owns_profile)
        ks_profile_free(v->profile);
}

uint64_t ks_digest_programs(struct ks_run *run)
{
    size_t sizes[KS_RUN_BINDINGS][3] = {0};

    for (size_t i = 0; i < ks_run_binding_count(run); i++) {
        sizes[i][0] = ks_run_program(run, i)->rows.count;
        sizes[i][1] = ks_run_program(run, i)->tallies.count;
        sizes[i][2] = ks_run_program(run, i)->scope.graph.names.count;
    }
    return ks_hash(KS_KEY_OF(sizes));
}

static void write_head(char *place, const struct visit *v)
{
    struct ks_digest_head head;

    memset(&head, 0, sizeof head);
    head.programs = ks_digest_programs(v->reader->run);
    head.all_launches = v->profile->launch_count;
    head.total_ns = v->selected.count ? KS_ABSENT : 0;
    head.unmatched = v->profile->unmatched;
    head.kernel_count = v->selection.kernels.count;
    head.has_blocks = v->profile->has_blocks;
    head.partial = v->profile->partial;
    head.multiplexed = v->profile->multiplexed;
    KS_EACH (position, v->selected) {
        const struct ks_kernel *kernel = &v->selection.kernels.at[*position];

        head.launch_count += kernel->count;
        if (!isnan(kernel->total_ns))
            head.total_ns = fmax(head.total_ns, 0) + kernel->total_ns;
    }
    memcpy(place, &head, sizeof head);
}

static void pack_remarks(struct ks_buf *out, const struct visit *v)
{
    struct ks_strset devices = {0};

    ks_extents_pack(out, &v->profile->device);
    if (v->reader->filter.devices.count)
        ks_list_devices(&devices, v->profile);
    ks_pack_size(out, devices.count);
    KS_EACH (device, devices)
        ks_buf_add(out, device->at, device->size);
    ks_strset_free(&devices);

    ks_pack_size(out, v->profile->notes.count);
    KS_EACH (note, v->profile->notes)
        ks_pack_text(out, *note);
}

/* Ranks may number their passes and counters differently. */
static void pack_passes(struct ks_buf *out, const struct ks_profile *profile)
{
    ks_pack_size(out, profile->multiplexed ? profile->passes.count : 0);
    for (size_t pass = 0; profile->multiplexed && pass < profile->passes.count; pass++) {
        uint64_t hash = 0;

        for (size_t counter = 0; counter < profile->counters.count; counter++)
            if (profile->passes.at[pass].has[counter])
                hash += ks_hash(profile->counters.at[counter]);
        KS_PACK(out, hash);
    }
}

static bool lacks_counter(const char **missing)
{
    for (; missing && *missing; missing++)
        if (!strchr(*missing, '[') || strstr(*missing, "[0]"))
            return true;
    return false;
}

static void pack_rows(struct ks_buf *out, const struct ks_binding *binding)
{
    for (size_t i = 0; i < binding->program->rows.count; i++) {
        const struct ks_bound_row *row = &binding->rows[i];

        ks_buf_putc(out, (char)((row->cross_pass ? KS_ROW_CROSS_PASS : 0) |
                                (row->merged ? KS_ROW_MERGED : 0) |
                                (row->missing ? KS_ROW_INCOMPLETE : 0) |
                                (lacks_counter(row->missing) ? KS_ROW_LACKS_COUNTER : 0)));
    }
    ks_buf_add(out, binding->supplied, binding->name_count);
}

/* Until the job's order is known, a rank goes by its own, with a margin to spare a second round. */
static bool is_detailed(const struct visit *v, const struct ks_kernel *kernel)
{
    const struct ks_strset *names = v->reader->filter.names;
    size_t place = names ? ks_strset_find(names, ks_str_of(kernel->name))
                         : v->selected.count - v->selected.count / 5;

    return place < v->reader->run->request.detailed_kernels;
}

/* Adds it to the visit's lists too. */
static void pack_kernel(struct ks_buf *out, struct visit *v, size_t position)
{
    const struct ks_kernel *kernel = &v->selection.kernels.at[position];
    const uint32_t *launches = v->selection.by_kernel + v->selection.ends[position] - kernel->count;
    struct ks_groups kernels = ks_groups_by_kernel(&v->selection);
    struct ks_digest_kernel entry;
    size_t entry_at = out->count;

    memset(&entry, 0, sizeof entry);
    KS_PACK(out, entry);
    ks_pack_text(out, kernel->name);
    ks_pack_text(out, kernel->labels.op_type);
    ks_pack_text(out, kernel->labels.operator_name);
    for (size_t i = 0; i < kernel->count; i++) {
        double duration = ks_profile_launch(v->profile, launches[i])->duration_ns;

        if (!isnan(duration)) {
            KS_PACK(out, duration);
            entry.timed++;
        }
    }
    ks_kernel_details_pack(out, kernel->details);
    entry.count = kernel->count;
    entry.total_ns = kernel->total_ns;
    entry.max_ns = kernel->max_ns;
    entry.shape = kernel->shape;
    if (v->profile->multiplexed)
        entry.passes = ks_group_passes(v->profile, &kernels, position);
    entry.selected = ks_filter_takes_kernel(&v->reader->filter, kernel);
    entry.detailed = entry.selected && is_detailed(v, kernel);
    memcpy(out->at + entry_at, &entry, sizeof entry);
    if (entry.selected)
        KS_PUSH(v->selected, position);
    if (entry.detailed)
        KS_PUSH(v->detailed, position);
}

static int pack_tallies(struct ks_buf *out, const struct visit *v, struct ks_error *err)
{
    struct ks_arena arena = {0};
    struct ks_groups selected =
        ks_groups_of_kernels(&v->selection, v->selected.at, v->selected.count, &arena);
    struct ks_groups detailed =
        ks_groups_of_kernels(&v->selection, v->detailed.at, v->detailed.count, &arena);
    struct ks_groups whole =
        selected.count == v->selection.kernels.count
            ? ks_groups_whole(&v->selection)
            : (struct ks_groups){selected.launches, &selected.ends[selected.count - 1], 1};
    int status = ks_evaluate_tallies(&v->bindings[KS_MAIN_BINDING], whole, out, err) ||
                 ks_evaluate_tallies(&v->bindings[KS_MAIN_BINDING], detailed, out, err) ||
                 (v->reader->run->diagnosis.compiled &&
                  ks_evaluate_tallies(&v->bindings[KS_DIAGNOSIS_BINDING], selected, out, err));

    ks_arena_free(&arena);
    return status ? -1 : 0;
}

/* The raw counters that a run shows are those of its first rank. */
static void note_unshown_counters(const struct visit *v)
{
    const struct ks_run *run = v->reader->run;

    KS_EACH (name, v->profile->counters)
        if (run->shows_counters && ks_strset_find(&run->profile->counters, *name) == KS_NO_ID)
            ks_profile_note(v->profile, "Raw counters that the first rank lacks are not shown; "
                                        "--rank shows them.");
}

static int pack_rank(struct ks_buf *out, struct visit *v, struct ks_error *err)
{
    struct ks_filter all_kernels = {.launches = v->reader->filter.launches,
                                    .devices = v->reader->filter.devices,
                                    .of_rank = true};

    if (ks_select(&v->selection, v->profile, &all_kernels, err) ||
        ks_hotspots_find_causes(&v->profile->hotspots, v->reader->run->request.catalog,
                                v->reader->run->chip.arch, err))
        return -1;
    bind_rank(v);
    note_unshown_counters(v);

    ks_pack_size(out, KS_RANK_READ);

    size_t head_at = out->count;
    ks_buf_repeat(out, " ", sizeof(struct ks_digest_head));
    pack_remarks(out, v);
    pack_passes(out, v->profile);
    ks_hotspots_pack(out, &v->profile->hotspots);
    for (size_t i = 0; i < ks_run_binding_count(v->reader->run); i++)
        pack_rows(out, &v->bindings[i]);
    for (size_t i = 0; i < v->selection.kernels.count; i++)
        pack_kernel(out, v, i);
    write_head(out->at + head_at, v);
    return v->selected.count ? pack_tallies(out, v, err) : 0;
}

void ks_digest_fail(struct ks_buf *digest, enum ks_rank_outcome outcome, const char *message)
{
    digest->count = 0;
    ks_pack_size(digest, outcome);
    ks_pack_text(digest, message);
}

void ks_rank_digest(struct ks_rank_reader *reader, const struct ks_rank_folder *rank,
                    struct ks_profile *profile, struct ks_buf *digest)
{
    struct visit v = {.reader = reader, .profile = profile};
    struct ks_error err;

    digest->count = 0;
    if (!profile && read_rank(&v, rank, &err))
        ks_digest_fail(digest, v.other_chip ? KS_RANK_OTHER_CHIP : KS_RANK_DAMAGED,
                       v.other_chip ? ks_buf_text(&v.chip) : err.text);
    else if (pack_rank(digest, &v, &err))
        ks_digest_fail(digest, KS_RANK_FAILED, err.text);
    end_visit(&v, !profile);
}

static int visit_rank(struct ks_rank_reader *reader, const struct ks_rank *rank,
                      ks_profile_fn *visit, void *context, struct ks_error *err)
{
    struct visit v = {.reader = reader};
    int status = read_rank(&v, &(struct ks_rank_folder){rank->number, rank->path}, err) ||
                 ks_select(&v.selection, v.profile, &reader->filter, err);

    if (!status && v.selection.kernels.count) {
        const struct ks_run *job = reader->run;
        struct ks_run part = *job;

        bind_rank(&v);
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
    end_visit(&v, true);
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
