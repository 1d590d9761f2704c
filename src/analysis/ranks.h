/* What a run made of several ranks has that one profile's does not: how time spreads over them. */
#ifndef KS_ANALYSIS_RANKS_H
#define KS_ANALYSIS_RANKS_H

#include "analysis/kernels.h"

/* Counts and times are of the selected launches. */
struct ks_rank {
    uint32_t number;
    const char *path;
    size_t launch_count;
    double total_ns;        /* KS_ABSENT if its launches have no times */
    double over_median_pct; /* or KS_ABSENT */
};

struct ks_damaged_rank {
    uint32_t number;
    const char *path;
    const char *reason;
};

typedef KS_VEC(struct ks_damaged_rank) ks_damaged_ranks;

/* One kernel's total time in each of the ranks that timed it. KS_ABSENT if none did. */
struct ks_spread {
    size_t ranks;
    double min_ns;
    double mean_ns;
    double max_ns;
    double imbalance_pct; /* how far the maximum is above the mean */
    uint32_t fastest;     /* ranks' numbers; the lowest wins a tie */
    uint32_t slowest;
};

/* The slowest rank is a straggler once it is this far above the median of the others. */
enum { KS_STRAGGLER_PCT = 5 };

struct ks_ranks {
    struct ks_rank *at; /* by number: those that were pooled */
    size_t count;
    size_t capacity;
    size_t chips;              /* how many runs the job makes */
    ks_damaged_ranks damaged;  /* of the whole job, since their chips may be unknown */
    struct ks_spread *spreads; /* by position in the selection */

    const struct ks_rank *slowest; /* NULL unless two ranks have times */
    double others_ns;              /* the median of the other ranks */
    double excess_pct;             /* of the slowest over that */
    bool straggles;
    const struct ks_kernel *culprit; /* where the slowest loses most against the others' mean */
    double culprit_ns;               /* and how much */

    struct ks_strset selected; /* the names of the kernels */
    struct ks_arena arena;
};

void ks_ranks_free(struct ks_ranks *ranks);

/* Sets `slowest` and what follows from it, but for the culprit; and each rank's percentage. */
void ks_ranks_find_slowest(struct ks_ranks *ranks);

/* Rising numbers as "rank 3" or "ranks 0-3, 7"; a long list is cut short and counted. */
typedef KS_VEC(uint32_t) ks_rank_numbers;
void ks_buf_ranks(struct ks_buf *out, const ks_rank_numbers *numbers);
void ks_buf_pooled_ranks(struct ks_buf *out, const struct ks_ranks *ranks);
/* Their list follows these words. */
#define KS_DAMAGED_RANKS "Damaged, and left out: "
void ks_buf_damaged_ranks(struct ks_buf *out, const ks_damaged_ranks *ranks);

#endif
