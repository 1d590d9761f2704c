/*
 * A launch reaches the join in pieces when its rows straddle two threads' ranges, or when a file is
 * not grouped by launch. Pieces are one launch if their number, shape and times all agree.
 */
#include "profile/join.h"

static bool same_launch(const struct ks_record *a, const struct ks_record *b)
{
    return a->dispatch == b->dispatch && a->shape == b->shape && a->start_ns == b->start_ns &&
           !islessgreater(a->duration_ns, b->duration_ns);
}

/* Merges into `pieces[0]` those after it that belong to it, and counts them all in `*taken`. */
static int merge(struct ks_row_sum *sum, bool adds_repeats, const uint32_t *pieces, size_t count,
                 size_t *taken, struct ks_error *err)
{
    struct ks_record *records = sum->profile->records.at;
    struct ks_record *first = &records[pieces[0]];

    *taken = 1;
    if (count == 1 || !same_launch(first, &records[pieces[1]]))
        return 0;
    if (ks_row_sum_add(sum, first, err))
        return -1;
    for (; *taken < count; ++*taken) {
        const struct ks_record *next = &records[pieces[*taken]];

        /* A counter that comes again marks another pass, and is never added. */
        if (!same_launch(first, next) || (!adds_repeats && ks_row_sum_overlaps(sum, next)))
            break;
        if (ks_row_sum_add(sum, next, err))
            return -1;
    }
    ks_row_sum_store(sum, false, first);
    return 0;
}

static int merge_neighbours(struct ks_profile *profile, const struct ks_source *source,
                            ks_id_list *records, struct ks_error *err)
{
    struct ks_row_sum sum = {.profile = profile};
    size_t kept = 0;
    int status = 0;

    for (size_t i = 0, taken; i < records->count && !status; i += taken) {
        status =
            merge(&sum, source->adds_repeats, &records->at[i], records->count - i, &taken, err);
        records->at[kept++] = records->at[i];
    }
    records->count = kept;
    ks_row_sum_finish(&sum);
    return status;
}

static int by_launch(const void *a, const void *b, void *context)
{
    const struct ks_profile *profile = context;
    const struct ks_record *x = &profile->records.at[*(const uint32_t *)a];
    const struct ks_record *y = &profile->records.at[*(const uint32_t *)b];
    uint64_t x_process = ks_record_shape(profile, x)->process;
    uint64_t y_process = ks_record_shape(profile, y)->process;

    if (x_process != y_process)
        return KS_ORDER(x_process, y_process);
    if (x->dispatch != y->dispatch)
        return KS_ORDER(x->dispatch, y->dispatch);
    if (x->start_ns != y->start_ns)
        return KS_ORDER(x->start_ns, y->start_ns);
    return x->shape != y->shape ? KS_ORDER(x->shape, y->shape) : KS_ORDER(x, y);
}

int ks_join_stitch(struct ks_profile *profile, const struct ks_source *source, ks_id_list *records,
                   struct ks_error *err)
{
    records->count = 0;
    for (size_t i = 0; i < source->record_count; i++)
        KS_PUSH(*records, (uint32_t)(source->first_record + i));

    /* Neighbours in the file first: they are surely of one pass, whatever else looks like them. */
    if (merge_neighbours(profile, source, records, err))
        return -1;
    KS_SORT(*records, by_launch, profile);
    return merge_neighbours(profile, source, records, err);
}
