#include "analysis/job/digest.h"

#include "analysis/extents.h"
#include "analysis/hot_waits.h"
#include "base/pack.h"

/* Positions in a visit's selection, which has every kernel since the job numbers them all. */
struct choice {
    KS_VEC(size_t) selected;
    KS_VEC(size_t) detailed;
};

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

/* Until the job's order is known, a rank goes by its own, with a margin to spare a second round. */
static struct choice choose_kernels(const struct ks_rank_visit *v)
{
    const struct ks_filter *filter = &v->reader->filter;
    struct choice c = {0};

    KS_EACH (kernel, v->selection.kernels) {
        size_t place = filter->names ? ks_strset_find(filter->names, ks_str_of(kernel->name))
                                     : c.selected.count - c.selected.count / 5;

        if (!ks_filter_takes_kernel(filter, kernel))
            continue;
        KS_PUSH(c.selected, kernel->id);
        if (place < v->reader->run->request.detailed_kernels)
            KS_PUSH(c.detailed, kernel->id);
    }
    return c;
}

static void pack_head(struct ks_buf *out, const struct ks_rank_visit *v, const struct choice *c)
{
    struct ks_digest_head head;

    memset(&head, 0, sizeof head);
    head.programs = ks_digest_programs(v->reader->run);
    head.all_launches = v->profile->launch_count;
    head.total_ns = c->selected.count ? KS_ABSENT : 0;
    head.unmatched = v->profile->unmatched;
    head.kernel_count = v->selection.kernels.count;
    head.has_blocks = v->profile->has_blocks;
    head.partial = v->profile->partial;
    head.multiplexed = v->profile->multiplexed;
    KS_EACH (position, c->selected) {
        const struct ks_kernel *kernel = &v->selection.kernels.at[*position];

        head.launch_count += kernel->count;
        if (!isnan(kernel->total_ns))
            head.total_ns = fmax(head.total_ns, 0) + kernel->total_ns;
    }
    KS_PACK(out, head);
}

static void pack_remarks(struct ks_buf *out, const struct ks_rank_visit *v)
{
    struct ks_strset devices = {0};

    ks_extents_pack(out, &v->profile->device);
    ks_filter_list_devices(&v->reader->filter, v->profile, &devices);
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

static void pack_kernel(struct ks_buf *out, const struct ks_rank_visit *v, size_t position,
                        bool selected, bool detailed)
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
    entry.selected = selected;
    entry.detailed = detailed;
    memcpy(out->at + entry_at, &entry, sizeof entry);
}

static void pack_kernels(struct ks_buf *out, const struct ks_rank_visit *v, const struct choice *c)
{
    for (size_t i = 0, s = 0, d = 0; i < v->selection.kernels.count; i++) {
        bool selected = s < c->selected.count && c->selected.at[s] == i;
        bool detailed = d < c->detailed.count && c->detailed.at[d] == i;

        pack_kernel(out, v, i, selected, detailed);
        s += selected;
        d += detailed;
    }
}

static int pack_tallies(struct ks_buf *out, const struct ks_rank_visit *v, const struct choice *c,
                        struct ks_error *err)
{
    struct ks_arena arena = {0};
    struct ks_groups selected =
        ks_groups_of_kernels(&v->selection, c->selected.at, c->selected.count, &arena);
    struct ks_groups detailed =
        ks_groups_of_kernels(&v->selection, c->detailed.at, c->detailed.count, &arena);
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
static void note_unshown_counters(const struct ks_rank_visit *v)
{
    const struct ks_run *run = v->reader->run;

    KS_EACH (name, v->profile->counters)
        if (run->shows_counters && ks_strset_find(&run->profile->counters, *name) == KS_NO_ID)
            ks_profile_note(v->profile, "Raw counters that the first rank lacks are not shown; "
                                        "--rank shows them.");
}

static int pack_rank(struct ks_buf *out, struct ks_rank_visit *v, struct ks_error *err)
{
    struct ks_filter all_kernels = {.launches = v->reader->filter.launches,
                                    .devices = v->reader->filter.devices,
                                    .of_rank = true};

    if (ks_select(&v->selection, v->profile, &all_kernels, err) ||
        ks_hotspots_find_causes(&v->profile->hotspots, v->reader->run->request.catalog,
                                v->reader->run->chip.arch, err))
        return -1;
    ks_rank_bind(v);
    note_unshown_counters(v);

    struct choice c = choose_kernels(v);
    ks_pack_size(out, KS_RANK_READ);
    pack_head(out, v, &c);
    pack_remarks(out, v);
    pack_passes(out, v->profile);
    ks_hotspots_pack(out, &v->profile->hotspots);
    for (size_t i = 0; i < ks_run_binding_count(v->reader->run); i++)
        pack_rows(out, &v->bindings[i]);
    pack_kernels(out, v, &c);

    int status = c.selected.count ? pack_tallies(out, v, &c, err) : 0;
    free(c.selected.at);
    free(c.detailed.at);
    return status;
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
    struct ks_rank_visit v = {.reader = reader, .profile = profile};
    struct ks_error err;

    digest->count = 0;
    if (!profile && ks_rank_read(&v, rank, &err))
        ks_digest_fail(digest, v.other_chip ? KS_RANK_OTHER_CHIP : KS_RANK_DAMAGED,
                       v.other_chip ? ks_buf_text(&v.chip) : err.text);
    else if (pack_rank(digest, &v, &err))
        ks_digest_fail(digest, KS_RANK_FAILED, err.text);
    ks_rank_end(&v);
}
