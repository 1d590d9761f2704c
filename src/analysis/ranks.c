#include "analysis/ranks.h"

void ks_ranks_free(struct ks_ranks *ranks)
{
    if (!ranks)
        return;
    free(ranks->at);
    free(ranks->damaged.at);
    ks_strset_free(&ranks->selected);
    ks_arena_free(&ranks->arena);
    free(ranks);
}

static bool is_timed(const struct ks_rank *rank)
{
    return rank->total_ns > 0;
}

static double median_without(const struct ks_ranks *ranks, const struct ks_rank *left_out)
{
    double *times = KS_NEW(double, ranks->count);
    size_t count = 0;

    KS_EACH (rank, *ranks)
        if (is_timed(rank) && rank != left_out)
            times[count++] = rank->total_ns;

    double median = count ? ks_quantile(times, count, 0.5) : KS_ABSENT;
    free(times);
    return median;
}

void ks_ranks_find_slowest(struct ks_ranks *ranks)
{
    double median = median_without(ranks, NULL);
    const struct ks_rank *slowest = NULL;

    KS_EACH (rank, *ranks) {
        rank->over_median_pct =
            is_timed(rank) ? 100 * (rank->total_ns - median) / median : KS_ABSENT;
        if (is_timed(rank) && (!slowest || rank->total_ns > slowest->total_ns))
            slowest = rank;
    }
    ranks->others_ns = median_without(ranks, slowest);
    if (!slowest || isnan(ranks->others_ns))
        return;
    ranks->slowest = slowest;
    ranks->excess_pct = 100 * (slowest->total_ns - ranks->others_ns) / ranks->others_ns;
    ranks->straggles = ranks->excess_pct >= KS_STRAGGLER_PCT;
}

void ks_buf_ranks(struct ks_buf *out, const ks_rank_numbers *numbers)
{
    enum { MOST_RANGES = 12 };
    size_t i = 0;

    ks_buf_puts(out, numbers->count == 1 ? "rank " : "ranks ");
    for (unsigned ranges = 0; i < numbers->count && ranges < MOST_RANGES; ranges++, i++) {
        size_t first = i;

        while (i + 1 < numbers->count && numbers->at[i + 1] == numbers->at[i] + 1)
            i++;
        ks_buf_printf(out, "%s%u", ranges ? ", " : "", numbers->at[first]);
        if (i > first)
            ks_buf_printf(out, "-%u", numbers->at[i]);
    }
    if (i < numbers->count)
        ks_buf_printf(out, " and %zu more", numbers->count - i);
}

void ks_buf_pooled_ranks(struct ks_buf *out, const struct ks_ranks *ranks)
{
    ks_rank_numbers numbers = {0};

    KS_EACH (rank, *ranks)
        KS_PUSH(numbers, rank->number);
    ks_buf_ranks(out, &numbers);
    free(numbers.at);
}

void ks_buf_damaged_ranks(struct ks_buf *out, const ks_damaged_ranks *ranks)
{
    ks_rank_numbers numbers = {0};

    KS_EACH (rank, *ranks)
        KS_PUSH(numbers, rank->number);
    ks_buf_puts(out, KS_DAMAGED_RANKS);
    ks_buf_ranks(out, &numbers);
    free(numbers.at);
}
