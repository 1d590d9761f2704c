/*
 * The join of a profile whose every record is a whole launch, whatever counters it has. Launch
 * order is by start time if all launches have one, and otherwise the order in which they were read.
 */
#include "profile/join.h"

static int by_start(const void *a, const void *b, void *context)
{
    const struct ks_record *x = (const struct ks_record *)context + *(const uint32_t *)a;
    const struct ks_record *y = (const struct ks_record *)context + *(const uint32_t *)b;

    return x->start_ns != y->start_ns ? KS_ORDER(x->start_ns, y->start_ns) : KS_ORDER(x, y);
}

/* Streams overlap, so a device is idle only once every earlier launch on it has ended. */
static void find_idle_times(struct ks_profile *profile)
{
    struct ks_strset devices = {0};
    uint32_t *device_of_shape = KS_NEW(uint32_t, profile->shapes.count);

    for (size_t i = 0; i < profile->shapes.count; i++) {
        const struct ks_shape *shape = (const void *)profile->shapes.at[i].at;

        device_of_shape[i] = ks_strset_add(&devices, KS_KEY_OF(shape->device));
    }

    uint64_t *ends = KS_NEW(uint64_t, devices.count);
    profile->idle_ns = KS_NEW(double, profile->launch_count);
    for (size_t i = 0; i < profile->launch_count; i++) {
        const struct ks_record *record = ks_profile_launch(profile, i);
        uint64_t *end = &ends[device_of_shape[record->shape]];
        uint64_t start = record->start_ns;
        double lasts = record->duration_ns;

        profile->idle_ns[profile->launches[i]] =
            *end ? (double)(start - KS_MIN(start, *end)) : KS_ABSENT;
        *end = KS_MAX(*end, start + (lasts > 0 && lasts < 0x1p62 ? (uint64_t)lasts : 0));
    }
    free(ends);
    free(device_of_shape);
    ks_strset_free(&devices);
}

int ks_join_one_pass(struct ks_profile *profile, struct ks_error *err)
{
    size_t count = profile->records.count;
    struct ks_record *records = profile->records.at;
    struct ks_pass pass = {.name = profile->sources.at[0].name,
                           .has = KS_ARENA_NEW(&profile->arena, bool, profile->counters.count)};
    bool all_start = true;
    bool in_order = true;

    profile->launch_count = count;
    profile->launches = KS_NEW(uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        profile->launches[i] = i;
        pass.timed |= !isnan(records[i].duration_ns);
        all_start &= records[i].start_ns != 0;
        in_order &= !i || records[i - 1].start_ns <= records[i].start_ns;
    }
    if (all_start && !in_order)
        ks_sort(profile->launches, count, sizeof(uint32_t), by_start, records);
    if (all_start)
        find_idle_times(profile);
    profile->joined = memcpy(KS_NEW(uint32_t, count), profile->launches, count * sizeof(uint32_t));

    for (uint32_t id = 0; id < profile->layouts.count; id++) {
        struct ks_layout layout = ks_layout_in(&profile->layouts, id);

        for (size_t i = 0; i < layout.count; i++)
            pass.has[layout.at[i]] |= profile->seen.at[id][i] && !profile->skipped.at[layout.at[i]];
    }
    KS_PUSH(profile->passes, pass);
    KS_EACH (source, profile->sources)
        if (!source->record_count)
            ks_profile_note(profile, "%s holds no launches.", source->name);
    return ks_store_check(&profile->store, err);
}
