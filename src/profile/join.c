/*
 * Matching launches. Replays may launch kernels in another order, or more often, so a launch is
 * known by its *family* (device, kernel, grid, and which of the processes that launch those) and by
 * its occurrence in that family. Launches that every replay has are kept.
 */
#include "profile/join.h"

struct family {
    size_t common; /* the fewest launches in any replay */
    size_t most;
    size_t met;        /* so far, in the replay being walked */
    size_t first_slot; /* in `launch_of_slot` */
};

/* For one device, kernel and grid: which process launched it last, and how many have before. */
struct kind {
    const struct ks_process_run *process;
    const struct ks_replay *replay;
    uint32_t ordinal;
    uint32_t family;
};

struct matcher {
    struct ks_join join;
    bool tell_processes_apart;
    uint32_t *kind_of_shape;
    struct kind *kinds;
    struct ks_strset family_keys;
    KS_VEC(struct family) families;
    uint32_t *family_of_record;
    uint32_t *launch_of_slot;
};

static void find_kinds(struct matcher *m)
{
    const struct ks_strset *shapes = &m->join.profile->shapes;
    struct ks_strset keys = {0};
    bool all_have_grids = true;

    KS_EACH (shape, *shapes)
        all_have_grids &= !isnan(((const struct ks_shape *)(const void *)shape->at)->grid_size);
    m->kind_of_shape = KS_NEW(uint32_t, shapes->count);
    for (size_t i = 0; i < shapes->count; i++) {
        const struct ks_shape *shape = (const void *)shapes->at[i].at;
        double key[] = {shape->kernel, shape->device, all_have_grids ? shape->grid_size : 0};

        m->kind_of_shape[i] = ks_strset_add(&keys, KS_KEY_OF(key));
    }
    m->kinds = KS_NEW(struct kind, keys.count);
    ks_strset_free(&keys);
}

static uint32_t family_of(struct matcher *m, const struct ks_replay *replay,
                          const struct ks_process_run *process, const struct ks_record *record)
{
    uint32_t kind_id = m->kind_of_shape[record->shape];
    struct kind *kind = &m->kinds[kind_id];

    if (kind->process != process) {
        uint32_t ordinal =
            kind->replay == replay && m->tell_processes_apart ? kind->ordinal + 1 : 0;
        uint32_t key[] = {kind_id, ordinal};
        uint32_t family = ks_strset_add(&m->family_keys, KS_KEY_OF(key));

        if (family == m->families.count)
            KS_PUSH(m->families, {.common = replay == m->join.replays.at ? SIZE_MAX : 0});
        *kind = (struct kind){process, replay, ordinal, family};
    }
    return kind->family;
}

/* Pids differ from run to run, but the order in which processes start does not. */
static int by_process(const void *a, const void *b, void *context)
{
    const struct ks_process_run *x = a;
    const struct ks_process_run *y = b;
    const struct ks_record *x_first = (const struct ks_record *)context + x->records.at[0];
    const struct ks_record *y_first = (const struct ks_record *)context + y->records.at[0];

    if (x->process != y->process && !(x->process & y->process & KS_OPAQUE_PROCESS))
        return KS_ORDER(x->process, y->process);
    return x_first->start_ns != y_first->start_ns ? KS_ORDER(x_first->start_ns, y_first->start_ns)
                                                  : KS_ORDER(x_first, y_first);
}

static void count_families(struct matcher *m)
{
    struct ks_profile *profile = m->join.profile;
    size_t most_processes = 0;

    /* A file that ran its processes together, with no mark on them, sets the rule for all. */
    m->tell_processes_apart = true;
    KS_EACH (replay, m->join.replays)
        most_processes = KS_MAX(most_processes, replay->processes.count);
    KS_EACH (replay, m->join.replays)
        if (!replay->processes.at[0].process && replay->processes.count < most_processes)
            m->tell_processes_apart = false;

    m->family_of_record = KS_NEW(uint32_t, profile->records.count);
    KS_EACH (replay, m->join.replays) {
        KS_SORT(replay->processes, by_process, profile->records.at);
        KS_EACH (process, replay->processes) {
            KS_EACH (record, process->records) {
                uint32_t family = family_of(m, replay, process, &profile->records.at[*record]);

                m->family_of_record[*record] = family;
                m->families.at[family].met++;
            }
        }
        KS_EACH (family, m->families) {
            family->common = KS_MIN(family->common, family->met);
            family->most = KS_MAX(family->most, family->met);
            family->met = 0;
        }
    }
    KS_EACH (family, m->families) {
        family->first_slot = profile->launch_count;
        profile->launch_count += family->common;
        profile->unmatched += family->most - family->common;
    }
}

/* The slot of the next launch of this record's family, or KS_NO_ID if that one is unmatched. */
static uint32_t next_slot(struct matcher *m, uint32_t record)
{
    struct family *family = &m->families.at[m->family_of_record[record]];

    return family->met < family->common ? (uint32_t)(family->first_slot + family->met++) : KS_NO_ID;
}

static void rewind_families(struct matcher *m)
{
    KS_EACH (family, m->families)
        family->met = 0;
}

struct ordered {
    uint64_t time; /* never falls within a process, so that each keeps its own order */
    uint32_t position;
    uint32_t slot;
};

static int by_time(const void *a, const void *b, void *unused)
{
    const struct ordered *x = a;
    const struct ordered *y = b;

    (void)unused;
    return x->time != y->time ? KS_ORDER(x->time, y->time) : KS_ORDER(x->position, y->position);
}

/* Launch order is that of the first replay. */
static void number_launches(struct matcher *m)
{
    const struct ks_profile *profile = m->join.profile;
    KS_VEC(struct ordered) order = {0};

    KS_EACH (process, m->join.replays.at[0].processes) {
        uint64_t time = 0;

        KS_EACH (record, process->records) {
            uint32_t slot = next_slot(m, *record);

            time = KS_MAX(time, profile->records.at[*record].start_ns);
            if (slot != KS_NO_ID)
                KS_PUSH(order, {time, (uint32_t)order.count, slot});
        }
    }
    rewind_families(m);
    KS_SORT(order, by_time, NULL);
    m->launch_of_slot = KS_NEW(uint32_t, order.count);
    for (uint32_t i = 0; i < order.count; i++)
        m->launch_of_slot[order.at[i].slot] = i;
    free(order.at);
}

static void add_passes(struct ks_join *join, struct ks_replay *replay)
{
    struct ks_profile *profile = join->profile;
    const struct ks_source *source = replay->processes.at[0].source;
    size_t in_source = 0;

    KS_EACH (other, join->replays)
        in_source += other->processes.at[0].source == source ? other->sets.count : 0;
    replay->first_pass = profile->passes.count;
    for (size_t i = 0; i < replay->sets.count; i++) {
        const char *name = source->run ? source->run : source->name;

        if (in_source > 1)
            name =
                ks_arena_format(&profile->arena, "%s, pass %zu", name, profile->passes.count + 1);
        KS_PUSH(profile->passes,
                {.name = name,
                 .merged = source->merged && in_source == 1,
                 .has = KS_ARENA_NEW(&profile->arena, bool, profile->counters.count)});
    }
}

/* The pass of a replay that a layout belongs to, which learns the layout's counters. */
static uint32_t adopt_layout(struct ks_join *join, const struct ks_replay *replay, uint32_t id)
{
    struct ks_profile *profile = join->profile;
    struct ks_layout layout = ks_layout_in(&profile->layouts, id);
    size_t set = ks_join_find_superset(join, &replay->sets, join->set_of_layout.at[id]);
    struct ks_pass *pass = &profile->passes.at[replay->first_pass + set];

    for (size_t i = 0; i < layout.count; i++)
        pass->has[layout.at[i]] |= profile->seen.at[id][i] && !profile->skipped.at[layout.at[i]];
    if (layout.count < ks_layout_in(&join->sets, replay->sets.at[set]).count)
        ks_profile_note(profile,
                        "%s lacks some counters for some launches, which drop out of the "
                        "metrics that need them. Was the file cut short?",
                        pass->name);
    return (uint32_t)(replay->first_pass + set);
}

static void place_records(struct matcher *m, const struct ks_replay *replay)
{
    struct ks_profile *profile = m->join.profile;
    uint32_t *pass_of_layout = KS_NEW(uint32_t, profile->layouts.count); /* from 1 */

    KS_EACH (process, replay->processes) {
        KS_EACH (id, process->records) {
            const struct ks_record *record = &profile->records.at[*id];
            uint32_t slot = next_slot(m, *id);

            if (slot == KS_NO_ID)
                continue;
            if (!pass_of_layout[record->layout])
                pass_of_layout[record->layout] = 1 + adopt_layout(&m->join, replay, record->layout);

            size_t launch = m->launch_of_slot[slot];
            size_t pass = pass_of_layout[record->layout] - 1;
            bool timed = !isnan(record->duration_ns);

            profile->joined[launch * profile->passes.count + pass] = *id;
            profile->passes.at[pass].timed |= timed;
            if (replay == m->join.replays.at ||
                (timed && isnan(ks_profile_launch(profile, launch)->duration_ns)))
                profile->launches[launch] = *id;
        }
    }
    rewind_families(m);
    free(pass_of_layout);
}

static int match(struct matcher *m, struct ks_error *err)
{
    struct ks_profile *profile = m->join.profile;

    find_kinds(m);
    count_families(m);
    if (!profile->launch_count)
        return ks_fail(err, "no launch is in every pass with the same kernel, grid size and "
                            "device, so the passes cannot be joined; record them with one command "
                            "and kernel filter, or analyse one pass's file");
    number_launches(m);
    KS_EACH (replay, m->join.replays)
        add_passes(&m->join, replay);

    size_t cells = profile->launch_count * profile->passes.count;
    profile->launches = KS_NEW(uint32_t, profile->launch_count);
    profile->joined = memset(KS_NEW(uint32_t, cells), 0xff, cells * sizeof(uint32_t));
    KS_EACH (replay, m->join.replays)
        place_records(m, replay);
    KS_EACH (replay, m->join.replays)
        if (replay->sets.count > 1 && ks_join_fill_multiplexed(profile, replay, err))
            return -1;
    return ks_store_check(&profile->store, err);
}

static int find_replays(struct ks_join *join, struct ks_error *err)
{
    struct ks_profile *profile = join->profile;
    ks_id_list records = {0};
    int status = ks_store_check(&profile->store, err);

    KS_EACH (source, profile->sources) {
        if (!source->record_count)
            ks_profile_note(profile, "%s holds no launches.", source->name);
        if (!status)
            status = ks_join_stitch(profile, source, &records, err) ||
                     ks_join_add_source(join, source, &records, err);
    }
    free(records.at);
    return status ? -1 : 0;
}

static void matcher_free(struct matcher *m)
{
    KS_EACH (replay, m->join.replays) {
        KS_EACH (process, replay->processes) {
            free(process->records.at);
            free(process->sets.at);
        }
        free(replay->processes.at);
        free(replay->sets.at);
    }
    free(m->join.replays.at);
    free(m->join.set_of_layout.at);
    ks_strset_free(&m->join.sets);
    free(m->kind_of_shape);
    free(m->kinds);
    ks_strset_free(&m->family_keys);
    free(m->families.at);
    free(m->family_of_record);
    free(m->launch_of_slot);
}

int ks_profile_join(struct ks_profile *profile, struct ks_error *err)
{
    struct matcher m = {.join = {.profile = profile}};

    if (!profile->records.count) {
        ks_error_set(
            err, "no kernel launches were recorded; check that the file is not cut short, that the "
                 "application runs kernels, and that any kernel or launch filter matches one");
        return profile->sources.count ? ks_fail_within(err, "%s:1", profile->sources.at->name) : -1;
    }
    if (profile->records.count >= KS_NO_ID / 2)
        return ks_fail(err, "past the limit of 2^31 launches, counting each pass's apart");

    if (profile->sources.at[0].one_pass)
        return ks_join_one_pass(profile, err);

    int status = find_replays(&m.join, err) || match(&m, err) ? -1 : 0;
    matcher_free(&m);
    return status;
}
