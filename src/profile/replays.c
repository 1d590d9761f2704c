/*
 * Which records come from the same run of the same process? Files do not always say: one file may
 * hold many passes, or many processes, or one multiplexed run. But a run numbers each launch once.
 * So records with the same counters form a *strand*, and strands that share no dispatch number are
 * one run, unless the clock says otherwise.
 */
#include "profile/join.h"

/* The dispatch numbers and start times that some launches span. */
struct extent {
    uint32_t first_dispatch, last_dispatch;
    uint64_t first_ns, last_ns;
};

static const struct extent no_extent = {UINT32_MAX, 0, UINT64_MAX, 0};

struct strand {
    uint32_t set;
    uint32_t first_in_file;
    struct extent extent;
    ks_id_list members; /* positions in the process's records */
};

struct run {
    struct ks_process_run process;
    uint32_t first_in_file;
    struct extent extent;
    bool *numbered; /* by position of the first record with that dispatch number */
};

struct sorter {
    struct ks_join *join;
    const uint32_t *records; /* of one process, by dispatch number */
    size_t count;
    uint32_t *number; /* by position: the position of the first record with its dispatch number */
    KS_VEC(struct strand) strands;
    KS_VEC(struct run) runs;
};

static int by_value(const void *a, const void *b, void *unused)
{
    (void)unused;
    return KS_ORDER(*(const uint32_t *)a, *(const uint32_t *)b);
}

static uint32_t set_of(struct ks_join *join, uint32_t layout_id)
{
    while (join->set_of_layout.count <= layout_id)
        KS_PUSH(join->set_of_layout, KS_NO_ID);
    if (join->set_of_layout.at[layout_id] == KS_NO_ID) {
        struct ks_str layout = join->profile->layouts.at[layout_id];
        uint32_t *sorted = memcpy(ks_calloc(layout.size, 1), layout.at, layout.size);

        ks_sort(sorted, layout.size / sizeof *sorted, sizeof *sorted, by_value, NULL);
        join->set_of_layout.at[layout_id] =
            ks_strset_add(&join->sets, (struct ks_str){(const char *)sorted, layout.size});
        free(sorted);
    }
    return join->set_of_layout.at[layout_id];
}

static bool is_subset(const struct ks_join *join, uint32_t part_id, uint32_t whole_id)
{
    struct ks_layout part = ks_layout_in(&join->sets, part_id);
    struct ks_layout whole = ks_layout_in(&join->sets, whole_id);
    size_t found = 0;

    if (part_id == whole_id)
        return true;
    for (size_t i = 0; i < whole.count && found < part.count && whole.at[i] <= part.at[found]; i++)
        found += whole.at[i] == part.at[found];
    return found == part.count;
}

size_t ks_join_find_superset(const struct ks_join *join, const ks_id_list *sets, uint32_t set)
{
    size_t i = 0;

    while (i < sets->count && !is_subset(join, set, sets->at[i]))
        i++;
    return i;
}

/* A set within another is that pass with some values missing, and not a pass of its own. */
static void add_set(const struct ks_join *join, ks_id_list *sets, uint32_t set)
{
    size_t kept = 0;

    if (ks_join_find_superset(join, sets, set) < sets->count)
        return;
    for (size_t i = 0; i < sets->count; i++)
        if (!is_subset(join, sets->at[i], set))
            sets->at[kept++] = sets->at[i];
    sets->count = kept;
    KS_PUSH(*sets, set);
}

static void widen(struct extent *extent, struct extent other)
{
    *extent = (struct extent){KS_MIN(extent->first_dispatch, other.first_dispatch),
                              KS_MAX(extent->last_dispatch, other.last_dispatch),
                              KS_MIN(extent->first_ns, other.first_ns),
                              KS_MAX(extent->last_ns, other.last_ns)};
}

/*
 * A number that comes again with the same counters is another process's, and starts a strand. Of
 * the strands that lack it, a record continues the one that it follows most closely in the file.
 */
static struct strand *strand_for(struct sorter *s, struct ks_strset *keys, uint32_t set, uint32_t i)
{
    uint32_t key[2] = {set, 0};
    struct strand *chosen = NULL;
    uint32_t least_gap = 0;

    for (uint32_t id; (id = ks_strset_find(keys, KS_KEY_OF(key))) < s->strands.count; key[1]++) {
        struct strand *strand = &s->strands.at[id];
        uint32_t last = strand->members.at[strand->members.count - 1];
        uint32_t gap = s->records[i] - s->records[last]; /* huge if it comes before */

        if ((s->number[last] != s->number[i] || key[1] == KS_PASS_LIMIT) &&
            (!chosen || gap < least_gap)) {
            chosen = strand;
            least_gap = gap;
        }
    }
    if (chosen)
        return chosen;
    ks_strset_add(keys, KS_KEY_OF(key));
    KS_PUSH(s->strands, {set, s->records[i], no_extent, {0}});
    return &s->strands.at[s->strands.count - 1];
}

static void find_strands(struct sorter *s)
{
    const struct ks_record *records = s->join->profile->records.at;
    struct ks_strset keys = {0};

    for (uint32_t i = 0; i < s->count; i++) {
        const struct ks_record *record = &records[s->records[i]];

        s->number[i] =
            i && records[s->records[i - 1]].dispatch == record->dispatch ? s->number[i - 1] : i;

        struct strand *strand = strand_for(s, &keys, set_of(s->join, record->layout), i);
        strand->first_in_file = KS_MIN(strand->first_in_file, s->records[i]);
        widen(&strand->extent, (struct extent){record->dispatch, record->dispatch, record->start_ns,
                                               record->start_ns});
        KS_PUSH(strand->members, i);
    }
    ks_strset_free(&keys);
}

/* Whether `b` begins after `a` has ended, and yet with a lower number than `a` reached. */
static bool starts_over(struct extent a, struct extent b)
{
    return a.first_ns && a.last_ns < b.first_ns && b.first_dispatch < a.last_dispatch;
}

static bool fits(const struct sorter *s, const struct run *run, const struct strand *strand)
{
    const struct ks_profile *profile = s->join->profile;
    bool unmarked = !ks_record_shape(profile, &profile->records.at[s->records[0]])->process;

    /* Filtered passes can happen to share no number. */
    if (unmarked &&
        (starts_over(run->extent, strand->extent) || starts_over(strand->extent, run->extent)))
        return false;
    KS_EACH (member, strand->members)
        if (run->numbered[s->number[*member]])
            return false;
    return true;
}

/* A run that has none of the strand's numbers; best of all, one that has read its counters. */
static struct run *run_for(struct sorter *s, const struct strand *strand)
{
    struct run *chosen = NULL;

    KS_EACH (run, s->runs) {
        const ks_id_list *sets = &run->process.sets;

        if (!fits(s, run, strand))
            continue;
        if (ks_join_find_superset(s->join, sets, strand->set) < sets->count)
            return run;
        chosen = chosen ? chosen : run;
    }
    if (chosen)
        return chosen;
    KS_PUSH(s->runs,
            {.first_in_file = KS_NO_ID, .extent = no_extent, .numbered = KS_NEW(bool, s->count)});
    return &s->runs.at[s->runs.count - 1];
}

static int longest_first(const void *a, const void *b, void *unused)
{
    const struct strand *x = a;
    const struct strand *y = b;

    (void)unused;
    return x->members.count != y->members.count ? KS_ORDER(y->members.count, x->members.count)
                                                : KS_ORDER(x->first_in_file, y->first_in_file);
}

static int in_file_order(const void *a, const void *b, void *unused)
{
    (void)unused;
    return KS_ORDER(((const struct run *)a)->first_in_file, ((const struct run *)b)->first_in_file);
}

static bool find_runs(struct sorter *s)
{
    KS_SORT(s->strands, longest_first, NULL);
    KS_EACH (strand, s->strands) {
        struct run *run = run_for(s, strand);

        run->first_in_file = KS_MIN(run->first_in_file, strand->first_in_file);
        widen(&run->extent, strand->extent);
        add_set(s->join, &run->process.sets, strand->set);
        KS_EACH (member, strand->members) {
            run->numbered[s->number[*member]] = true;
            KS_PUSH(run->process.records, s->records[*member]);
        }
        if (s->runs.count > KS_PASS_LIMIT || run->process.sets.count > KS_PASS_LIMIT)
            return false;
    }
    KS_SORT(s->runs, in_file_order, NULL);
    return true;
}

static int by_dispatch(const void *a, const void *b, void *context)
{
    const struct ks_record *records = context;

    return KS_ORDER(records[*(const uint32_t *)a].dispatch, records[*(const uint32_t *)b].dispatch);
}

static int by_start(const void *a, const void *b, void *context)
{
    const struct ks_record *records = context;
    uint64_t x = records[*(const uint32_t *)a].start_ns;
    uint64_t y = records[*(const uint32_t *)b].start_ns;

    return x != y ? KS_ORDER(x, y) : by_dispatch(a, b, context);
}

static void put_in_launch_order(const struct ks_profile *profile, struct ks_process_run *process)
{
    bool by_time = process->source->order_by_time;

    KS_EACH (record, process->records)
        by_time &= profile->records.at[*record].start_ns != 0;
    KS_SORT(process->records, by_time ? by_start : by_dispatch, profile->records.at);
}

/*
 * Processes are of one replay if they read the same counters. A multiplexed process may end before
 * it meets every set, and a label says outright which sources belong together.
 */
static bool belongs(const struct ks_join *join, const struct ks_replay *replay,
                    const struct ks_process_run *process)
{
    const char *label = process->source->run;
    const char *its_label = replay->processes.at[0].source->run;
    bool multiplexed = replay->sets.count > 1 || process->sets.count > 1;

    if ((label || its_label) && (!label || !its_label || strcmp(label, its_label) != 0))
        return false;
    KS_EACH (set, process->sets)
        KS_EACH (its_set, replay->sets)
            if (*set == *its_set || (multiplexed && is_subset(join, *set, *its_set)))
                return true;
    return false;
}

static void add_to_replay(struct ks_join *join, struct ks_process_run process)
{
    size_t i = 0;

    while (i < join->replays.count && !belongs(join, &join->replays.at[i], &process))
        i++;
    if (i == join->replays.count)
        KS_PUSH(join->replays, {0});
    KS_EACH (set, process.sets)
        add_set(join, &join->replays.at[i].sets, *set);
    KS_PUSH(join->replays.at[i].processes, process);
}

static bool add_process(struct ks_join *join, const struct ks_source *source, uint64_t process,
                        const uint32_t *records, size_t count)
{
    struct sorter s = {join, records, count, KS_NEW(uint32_t, count), {0}, {0}};

    find_strands(&s);

    bool within_limit = find_runs(&s);
    KS_EACH (run, s.runs) {
        run->process.source = source;
        run->process.process = process;
        put_in_launch_order(join->profile, &run->process);
        add_to_replay(join, run->process);
        free(run->numbered);
    }
    KS_EACH (strand, s.strands)
        free(strand->members.at);
    free(s.strands.at);
    free(s.runs.at);
    free(s.number);
    return within_limit && join->replays.count <= KS_PASS_LIMIT;
}

static uint64_t process_of(const struct ks_profile *profile, uint32_t record)
{
    return ks_record_shape(profile, &profile->records.at[record])->process;
}

int ks_join_add_source(struct ks_join *join, const struct ks_source *source,
                       const ks_id_list *records, struct ks_error *err)
{
    for (size_t begin = 0, end = 0; begin < records->count; begin = end) {
        uint64_t process = process_of(join->profile, records->at[begin]);

        while (end < records->count && process_of(join->profile, records->at[end]) == process)
            end++;
        if (!add_process(join, source, process, &records->at[begin], end - begin))
            return ks_fail(err,
                           "%s: past the limit of %d passes; does each launch have a dispatch "
                           "number of its own?",
                           source->name, KS_PASS_LIMIT);
    }
    return 0;
}
