/*
 * In a multiplexed run each launch reads one set of counters. For each other set it is given the
 * mean record, time included, of the launches that did read it: those of the same kernel and shape,
 * or failing that of the same kernel. Sums over a kernel then come out pooled, and ratios within a
 * set keep their own launches' times.
 */
#include "profile/join.h"

struct filler {
    struct ks_profile *profile;
    size_t pass;
    struct ks_row_sum sum;
    uint32_t *order;     /* launches, by kernel and shape */
    uint32_t first_mean; /* records from here on are means, not measurements */
};

static int by_kernel_and_shape(const void *a, const void *b, void *context)
{
    const struct ks_profile *profile = context;
    const struct ks_record *x = ks_profile_launch(profile, *(const uint32_t *)a);
    const struct ks_record *y = ks_profile_launch(profile, *(const uint32_t *)b);
    uint32_t x_kernel = ks_record_shape(profile, x)->kernel;
    uint32_t y_kernel = ks_record_shape(profile, y)->kernel;

    if (x_kernel != y_kernel)
        return KS_ORDER(x_kernel, y_kernel);
    return x->shape != y->shape ? KS_ORDER(x->shape, y->shape)
                                : KS_ORDER(*(const uint32_t *)a, *(const uint32_t *)b);
}

static uint32_t *cell(const struct filler *f, size_t position)
{
    return &f->profile->joined[f->order[position] * f->profile->passes.count + f->pass];
}

/* Gives the launches from `begin` to `end - 1` that lack the pass the mean of those that have it.
 */
static int fill_group(struct filler *f, size_t begin, size_t end, struct ks_error *err)
{
    struct ks_profile *profile = f->profile;
    struct ks_record mean = {0};
    size_t lacking = 0;
    size_t measured = 0;
    size_t timed = 0;

    for (size_t i = begin; i < end; i++)
        lacking += *cell(f, i) == KS_NO_ID;
    for (size_t i = begin; i < end && lacking; i++) {
        if (*cell(f, i) >= f->first_mean)
            continue;

        const struct ks_record *record = &profile->records.at[*cell(f, i)];
        if (ks_row_sum_add(&f->sum, record, err))
            return -1;
        measured++;
        mean.shape = record->shape;
        if (!isnan(record->duration_ns)) {
            mean.duration_ns += record->duration_ns;
            timed++;
        }
    }
    if (!measured)
        return 0;

    mean.duration_ns = timed ? mean.duration_ns / (double)timed : KS_ABSENT;
    ks_row_sum_store(&f->sum, true, &mean);
    for (size_t i = begin; i < end; i++)
        if (*cell(f, i) == KS_NO_ID)
            *cell(f, i) = (uint32_t)profile->records.count;
    KS_PUSH(profile->records, mean);
    return 0;
}

static uint32_t group_of(const struct filler *f, size_t position, bool by_shape)
{
    const struct ks_record *record = ks_profile_launch(f->profile, f->order[position]);

    return by_shape ? record->shape : ks_record_shape(f->profile, record)->kernel;
}

static int fill_groups(struct filler *f, bool by_shape, struct ks_error *err)
{
    for (size_t begin = 0, end = 0; begin < f->profile->launch_count; begin = end) {
        while (end < f->profile->launch_count &&
               group_of(f, end, by_shape) == group_of(f, begin, by_shape))
            end++;
        if (fill_group(f, begin, end, err))
            return -1;
    }
    return 0;
}

static void note_missed_sets(struct ks_profile *profile, const bool *missed, size_t sets)
{
    enum { NAMED = 5, NAME_BYTES = 60 };
    struct ks_buf names = {0};
    size_t count = 0;

    for (uint32_t kernel = 0; kernel < profile->kernels.count; kernel++)
        if (missed[kernel] && count++ < NAMED)
            ks_buf_printf(&names, "%s%.*s", count > 1 ? "; " : "", NAME_BYTES,
                          ks_strset_text(&profile->kernels, kernel));
    if (count > NAMED)
        ks_buf_printf(&names, "; and %zu more", count - NAMED);
    if (count)
        ks_profile_note(profile,
                        "These kernels missed some of the %zu multiplexed counter groups, "
                        "and so lack some metrics: %s.",
                        sets, ks_buf_text(&names));
    ks_buf_free(&names);
}

int ks_join_fill_multiplexed(struct ks_profile *profile, const struct ks_replay *replay,
                             struct ks_error *err)
{
    struct filler f = {profile,
                       replay->first_pass,
                       {.profile = profile},
                       KS_NEW(uint32_t, profile->launch_count),
                       (uint32_t)profile->records.count};
    bool *missed = KS_NEW(bool, profile->kernels.count);
    int status = 0;

    profile->multiplexed = true;
    for (uint32_t i = 0; i < profile->launch_count; i++)
        f.order[i] = i;
    ks_sort(f.order, profile->launch_count, sizeof *f.order, by_kernel_and_shape, profile);
    for (; f.pass < replay->first_pass + replay->sets.count && !status; f.pass++) {
        status = fill_groups(&f, true, err) || fill_groups(&f, false, err) ? -1 : 0;
        for (size_t i = 0; i < profile->launch_count; i++)
            missed[group_of(&f, i, false)] |= *cell(&f, i) == KS_NO_ID;
    }
    note_missed_sets(profile, missed, replay->sets.count);
    ks_row_sum_finish(&f.sum);
    free(f.order);
    free(missed);
    return status;
}
