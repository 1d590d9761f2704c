#include "analysis/job/merger.h"

#include "analysis/extents.h"
#include "base/pack.h"

struct ks_merged_kernel {
    struct ks_kernel kernel; /* its times are set at the end */
    KS_VEC(double) durations;
    struct ks_kernel_details *details;
    struct ks_spread spread;
    uint64_t passes;  /* that read it, by their ids in the merger */
    size_t listed_by; /* counts of ranks */
    size_t selected_by;
    size_t detailed_by;
    uint32_t slow_rank; /* the last that was the job's slowest so far, and its time here */
    double slow_rank_ns;
};

void ks_merger_init(struct ks_merger *m, struct ks_run *run)
{
    *m = (struct ks_merger){.run = run, .ranks = KS_NEW(struct ks_ranks, 1)};
    for (size_t i = 0; i < ks_run_binding_count(run); i++) {
        ks_run_binding(run, i)->pooled = true;
        ks_shelf_free(&ks_run_binding(run, i)->kept);
    }
}

void ks_merger_free(struct ks_merger *m)
{
    KS_EACH (merged, m->kernels) {
        free(merged->durations.at);
        ks_kernel_details_free(merged->details);
    }
    KS_EACH (numbers, m->noted_by)
        free(numbers->at);
    free(m->noted_by.at);
    free(m->kernels.at);
    free(m->incomplete_rows.at);
    KS_EACH (ranks, m->other_chips)
        free(ranks->at);
    free(m->other_chips.at);
    ks_strset_free(&m->chips);
    ks_device_free(&m->extents);
    ks_hotspots_free(&m->hotspots);
    ks_strset_free(&m->names);
    ks_strset_free(&m->notes);
    ks_strset_free(&m->devices);
    ks_strset_free(&m->passes);
    free(m->rank_passes.at);
    ks_ranks_free(m->ranks);
}

static const char *keep_text(const struct ks_merger *m, const char *text)
{
    return text ? ks_arena_strdup(&m->ranks->arena, text) : NULL;
}

static void add_note(struct ks_merger *m, uint32_t rank, const char *note)
{
    uint32_t id = ks_strset_add(&m->notes, ks_str_of(note));

    if (id == m->noted_by.count)
        KS_PUSH(m->noted_by, {0});
    KS_PUSH(m->noted_by.at[id], rank);
}

static void add_remarks(struct ks_merger *m, uint32_t rank, struct ks_str *digest)
{
    ks_extents_raise(&m->extents, digest);
    for (size_t count = ks_unpack_size(digest); count; count--) {
        uint32_t device;

        KS_UNPACK(digest, device);
        ks_strset_add(&m->devices, KS_KEY_OF(device));
    }
    for (size_t count = ks_unpack_size(digest); count; count--)
        add_note(m, rank, ks_unpack_str(digest).at);
}

static void add_passes(struct ks_merger *m, struct ks_str *digest)
{
    m->rank_passes.count = 0;
    for (size_t count = ks_unpack_size(digest); count; count--) {
        uint64_t hash;

        KS_UNPACK(digest, hash);
        KS_PUSH(m->rank_passes, ks_strset_add(&m->passes, KS_KEY_OF(hash)));
    }
}

/* A rank that is not multiplexed lists no passes, since each reads all its launches. */
static uint64_t renumber_passes(const struct ks_merger *m, uint64_t of_rank)
{
    uint64_t passes = m->rank_passes.count ? 0 : UINT64_MAX;

    for (size_t i = 0; i < m->rank_passes.count; i++)
        if (of_rank & KS_PASS_BIT(i))
            passes |= KS_PASS_BIT(m->rank_passes.at[i]);
    return passes;
}

/* A row is flagged if any rank flags it, and lacks counters only if all do. Returns how many lack.
 */
static size_t add_rows(struct ks_binding *binding, struct ks_str *digest)
{
    size_t count = binding->program->rows.count;
    size_t incomplete = 0;

    for (size_t i = 0; i < count; i++) {
        struct ks_bound_row *row = &binding->rows[i];
        unsigned state = (unsigned char)digest->at[i];

        row->cross_pass |= (state & KS_ROW_CROSS_PASS) != 0;
        row->merged |= (state & KS_ROW_MERGED) != 0;
        incomplete += (state & KS_ROW_LACKS_COUNTER) != 0;
        if (!(state & KS_ROW_INCOMPLETE))
            row->missing = NULL;
    }
    for (size_t name = 0; name < binding->name_count; name++)
        binding->supplied[name] |= digest->at[count + name];
    *digest = ks_str_skip(*digest, count + binding->name_count);
    return incomplete;
}

static void add_to_spread(struct ks_spread *spread, uint32_t rank, double ns)
{
    if (!spread->ranks || ns < spread->min_ns) {
        spread->min_ns = ns;
        spread->fastest = rank;
    }
    if (!spread->ranks || ns > spread->max_ns) {
        spread->max_ns = ns;
        spread->slowest = rank;
    }
    spread->ranks++;
}

static struct ks_merged_kernel *find_kernel(struct ks_merger *m, struct ks_str *digest)
{
    struct ks_str name = ks_unpack_str(digest);
    const char *op_type = ks_unpack_text(digest);
    const char *operator_name = ks_unpack_text(digest);
    uint32_t id = ks_strset_add(&m->names, name);

    if (id == m->kernels.count)
        KS_PUSH(m->kernels,
                {.kernel = {.name = ks_strset_text(&m->names, id),
                            .labels = {keep_text(m, op_type), keep_text(m, operator_name)},
                            .source = id},
                 .spread = {.min_ns = KS_ABSENT, .max_ns = KS_ABSENT},
                 .slow_rank = KS_NO_ID});
    return &m->kernels.at[id];
}

/* By binding: the sets that a rank has kernels' tallies for. */
typedef KS_VEC(size_t) set_list;

static void add_kernel(struct ks_merger *m, uint32_t rank, bool is_slowest, set_list *sets,
                       struct ks_str *digest)
{
    struct ks_digest_kernel entry;

    KS_UNPACK(digest, entry);

    struct ks_merged_kernel *merged = find_kernel(m, digest);
    if (!merged->listed_by++ || entry.max_ns > merged->kernel.max_ns) {
        merged->kernel.shape = entry.shape;
        merged->kernel.max_ns = fmax(entry.max_ns, 0);
    }
    merged->kernel.count += entry.count;
    merged->passes |= renumber_passes(m, entry.passes);
    merged->selected_by += entry.selected;
    merged->detailed_by += entry.detailed;
    if (entry.timed) {
        KS_RESERVE(merged->durations, merged->durations.count + entry.timed);
        ks_unpack(digest, merged->durations.at + merged->durations.count,
                  entry.timed * sizeof(double));
        merged->durations.count += entry.timed;
        add_to_spread(&merged->spread, rank, entry.total_ns);
    }
    ks_kernel_details_merge(&merged->details, rank, digest);
    if (entry.timed && is_slowest) {
        merged->slow_rank = rank;
        merged->slow_rank_ns = entry.total_ns;
    }
    if (entry.detailed)
        KS_PUSH(sets[KS_MAIN_BINDING], KS_FIRST_KERNEL_SET + merged->kernel.source);
    if (entry.selected)
        KS_PUSH(sets[KS_DIAGNOSIS_BINDING], KS_FIRST_KERNEL_SET + merged->kernel.source);
}

static void add_kernels(struct ks_merger *m, uint32_t rank, const struct ks_digest_head *head,
                        struct ks_str *digest)
{
    set_list sets[KS_RUN_BINDINGS] = {0};

    for (size_t i = 0; i < head->kernel_count; i++)
        add_kernel(m, rank, head->total_ns > m->slowest_ns, sets, digest);
    m->slowest_ns = fmax(m->slowest_ns, head->total_ns);
    if (head->launch_count)
        ks_shelf_merge(&m->run->binding.kept, KS_WHOLE_SET, digest);
    for (size_t i = 0; i < ks_run_binding_count(m->run); i++)
        KS_EACH (set, sets[i])
            ks_shelf_merge(&ks_run_binding(m->run, i)->kept, *set, digest);
    for (size_t i = 0; i < KS_RUN_BINDINGS; i++)
        free(sets[i].at);
}

static void add_rank(struct ks_merger *m, const struct ks_rank_folder *rank,
                     const struct ks_digest_head *head, struct ks_str *digest)
{
    size_t incomplete = 0;

    KS_PUSH(*m->ranks, {rank->number, keep_text(m, rank->path), head->launch_count, head->total_ns,
                        KS_ABSENT});
    m->most_launches = KS_MAX(m->most_launches, head->all_launches);
    m->unmatched += head->unmatched;
    m->has_blocks |= head->has_blocks;
    m->partial |= head->partial;
    m->multiplexed |= head->multiplexed;
    add_remarks(m, rank->number, digest);
    add_passes(m, digest);
    ks_hotspots_merge_packed(&m->hotspots, digest);
    for (size_t i = 0; i < ks_run_binding_count(m->run); i++)
        incomplete += add_rows(ks_run_binding(m->run, i), digest);
    KS_PUSH(m->incomplete_rows, incomplete);
    add_kernels(m, rank->number, head, digest);
}

static void add_other_chip(struct ks_merger *m, const struct ks_rank_folder *rank,
                           struct ks_str chip)
{
    uint32_t id = ks_strset_add(&m->chips, chip);

    if (id == m->other_chips.count)
        KS_PUSH(m->other_chips, {0});
    KS_PUSH(m->other_chips.at[id], *rank);
}

static void fail(struct ks_merger *m, const struct ks_rank_folder *rank, const char *why)
{
    if (!m->failed)
        ks_error_set(&m->failure, "%s: %s", rank->path, why);
    m->failed = true;
}

void ks_merger_add(struct ks_merger *m, const struct ks_rank_folder *rank, struct ks_str digest)
{
    struct ks_digest_head head;

    switch (ks_unpack_size(&digest)) {
    case KS_RANK_READ:
        KS_UNPACK(&digest, head);
        if (head.programs == ks_digest_programs(m->run))
            add_rank(m, rank, &head, &digest);
        else
            fail(m, rank,
                 "the process that read this has other metrics than the first; give all the "
                 "same options and files");
        break;
    case KS_RANK_OTHER_CHIP:
        add_other_chip(m, rank, ks_unpack_str(&digest));
        break;
    case KS_RANK_DAMAGED:
        KS_PUSH(m->ranks->damaged,
                {rank->number, rank->path, keep_text(m, ks_unpack_text(&digest))});
        break;
    default:
        fail(m, rank, ks_unpack_text(&digest));
    }
}

int ks_merger_select(struct ks_merger *m, struct ks_error *err)
{
    struct ks_selection *selection = &m->run->selection;
    const struct ks_filter *filter = &m->run->request.filter;
    ks_kernel_vec kernels = {0};

    ks_selection_free(selection);
    if (ks_filter_check(filter, m->most_launches, &m->devices, err))
        return -1;
    KS_EACH (merged, m->kernels) {
        ks_kernel_set_times(&merged->kernel, merged->durations.at, merged->durations.count);
        KS_PUSH(kernels, merged->kernel);
    }
    if (ks_select_pooled(selection, kernels, filter, err))
        return -1;
    KS_EACH (kernel, selection->kernels)
        ks_strset_add(&m->ranks->selected, ks_str_of(kernel->name));
    return 0;
}

bool ks_merger_agreed(const struct ks_merger *m)
{
    KS_EACH (merged, m->kernels) {
        uint32_t position = m->run->selection.kernel_at[merged->kernel.source];
        bool selected = position != KS_NO_ID;

        if (merged->selected_by != (selected ? merged->listed_by : 0) ||
            (selected && position < m->run->request.detailed_kernels &&
             merged->detailed_by != merged->listed_by))
            return false;
    }
    return true;
}

static void list_spreads(struct ks_merger *m)
{
    const ks_kernel_vec *kernels = &m->run->selection.kernels;
    struct ks_spread *spread = KS_ARENA_NEW(&m->ranks->arena, struct ks_spread, kernels->count);

    m->ranks->spreads = spread;
    KS_EACH (kernel, *kernels) {
        *spread = m->kernels.at[kernel->source].spread;
        spread->mean_ns = kernel->total_ns / (double)spread->ranks;
        spread->imbalance_pct = 100 * (spread->max_ns - spread->mean_ns) / spread->mean_ns;
        spread++;
    }
}

static void find_culprit(struct ks_merger *m)
{
    struct ks_ranks *ranks = m->ranks;
    double others = -1;

    KS_EACH (rank, *ranks)
        others += rank->total_ns > 0;
    KS_EACH (kernel, m->run->selection.kernels) {
        const struct ks_merged_kernel *merged = &m->kernels.at[kernel->source];
        double lost_ns = merged->slow_rank_ns - (kernel->total_ns - merged->slow_rank_ns) / others;

        if (merged->slow_rank == ranks->slowest->number && lost_ns > ranks->culprit_ns) {
            ranks->culprit = kernel;
            ranks->culprit_ns = lost_ns;
        }
    }
}

static void note_incomplete_ranks(struct ks_merger *m)
{
    size_t fewest = SIZE_MAX;

    KS_EACH (count, m->incomplete_rows)
        fewest = KS_MIN(fewest, *count);
    for (size_t i = 0; i < m->incomplete_rows.count; i++)
        if (m->incomplete_rows.at[i] > fewest)
            add_note(m, m->ranks->at[i].number,
                     "Some counters that other ranks have are missing. Each metric pools the "
                     "ranks that have its counters.");
}

static int by_value(const void *a, const void *b, void *unused)
{
    (void)unused;
    return KS_ORDER(*(const uint32_t *)a, *(const uint32_t *)b);
}

/* A thousand ranks can each have a note of their own, so past a few they are only listed. */
static void write_notes(struct ks_merger *m)
{
    enum { MOST_NOTES = 12 };
    struct ks_profile *profile = m->run->profile;
    struct ks_strset seen = {0};
    ks_rank_numbers rest = {0};
    struct ks_buf who = {0};

    profile->notes.count = 0;
    for (uint32_t id = 0; id < m->noted_by.count; id++) {
        const ks_rank_numbers *numbers = &m->noted_by.at[id];

        who.count = 0;
        ks_buf_ranks(&who, numbers);
        if (id < MOST_NOTES || numbers->count > 1) {
            ks_profile_note(profile, "In %s: %s", ks_buf_text(&who), ks_strset_text(&m->notes, id));
        } else if (ks_strset_add(&seen, KS_KEY_OF(numbers->at[0])) == rest.count) {
            KS_PUSH(rest, numbers->at[0]);
        }
    }
    who.count = 0;
    KS_SORT(rest, by_value, NULL);
    ks_buf_ranks(&who, &rest);
    if (rest.count)
        ks_profile_note(profile, "There are more notes on %s; --rank shows a rank's own.",
                        ks_buf_text(&who));
    ks_strset_free(&seen);
    ks_buf_free(&who);
    free(rest.at);
}

static void hand_over_details(struct ks_merger *m)
{
    KS_EACH (kernel, m->run->selection.kernels) {
        kernel->details = m->kernels.at[kernel->source].details;
        m->kernels.at[kernel->source].details = NULL;
        if (kernel->details)
            ks_kernel_details_finish(kernel->details);
    }
}

/* A row that no rank has in full names what none has; or if some has each, what the first lacks. */
static void narrow_missing(const struct ks_binding *binding)
{
    const struct ks_strset *names = &binding->program->scope.graph.names;

    for (size_t i = 0; i < binding->program->rows.count; i++) {
        const char **missing = binding->rows[i].missing;
        size_t kept = 0;

        for (const char **name = missing; name && *name; name++)
            if (!binding->supplied[ks_strset_find(names, ks_str_of(*name))])
                missing[kept++] = *name;
        if (kept)
            missing[kept] = NULL;
    }
}

/* The bindings number passes as the first rank does, which tells only if that is multiplexed. */
static void hand_over_passes(struct ks_merger *m)
{
    struct ks_run *run = m->run;
    uint64_t *passes =
        KS_ARENA_NEW(&m->ranks->arena, uint64_t, KS_FIRST_KERNEL_SET + m->kernels.count);

    KS_EACH (kernel, run->selection.kernels) {
        uint64_t own =
            run->profile->multiplexed ? m->kernels.at[kernel->source].passes : UINT64_MAX;

        passes[KS_FIRST_KERNEL_SET + kernel->source] = own;
        passes[KS_WHOLE_SET] |= own;
    }
    for (size_t i = 0; i < ks_run_binding_count(run); i++)
        ks_run_binding(run, i)->kept_passes = passes;
}

/* The first rank's profile becomes the job's. */
static void update_profile(struct ks_merger *m)
{
    struct ks_profile *profile = m->run->profile;

    ks_strset_free(&profile->kernels);
    profile->kernels = m->names;
    profile->labels.count = 0;
    profile->hotspots = m->hotspots;
    profile->unmatched = m->unmatched;
    profile->has_blocks = m->has_blocks;
    profile->partial = m->partial;
    profile->multiplexed = m->multiplexed;
    m->names = (struct ks_strset){0};
    m->hotspots = (struct ks_hotspots){0};
}

void ks_merger_finish(struct ks_merger *m)
{
    narrow_missing(&m->run->binding);
    hand_over_details(m);
    if (m->multiplexed)
        hand_over_passes(m);
    list_spreads(m);
    ks_ranks_find_slowest(m->ranks);
    if (m->ranks->slowest)
        find_culprit(m);
    note_incomplete_ranks(m);
    write_notes(m);
    update_profile(m);
    m->run->ranks = m->ranks;
    m->ranks = NULL;
}
