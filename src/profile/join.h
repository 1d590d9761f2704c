/*
 * Private to the join, which has four steps:
 *
 *   stitch.c     makes one record of the pieces of a launch
 *   replays.c    sorts records into the runs of processes, and those into replays
 *   join.c       matches the launches of the replays
 *   multiplex.c  gives a multiplexed launch the counters that it did not read itself
 *
 * one_pass.c takes their place where the reader says that there is nothing to match.
 */
#ifndef KS_PROFILE_JOIN_H
#define KS_PROFILE_JOIN_H

#include "profile/row_sum.h"

typedef KS_VEC(uint32_t) ks_id_list;

/* One process, in one run of the application. */
struct ks_process_run {
    const struct ks_source *source;
    uint64_t process;
    ks_id_list records; /* in launch order */
    ks_id_list sets;    /* of counters, none within another; several if it was multiplexed */
};

/* One run of the application: the processes that read the same counters. */
struct ks_replay {
    KS_VEC(struct ks_process_run) processes;
    ks_id_list sets; /* one for each of its passes */
    size_t first_pass;
};

struct ks_join {
    struct ks_profile *profile;
    struct ks_strset sets; /* of sorted arrays of counter ids */
    ks_id_list set_of_layout;
    KS_VEC(struct ks_replay) replays;
};

/* Fills `records` with a source's whole records, sorted by process and dispatch number. */
int ks_join_stitch(struct ks_profile *profile, const struct ks_source *source, ks_id_list *records,
                   struct ks_error *err);
/* Adds a source's stitched records to the replays. */
int ks_join_add_source(struct ks_join *join, const struct ks_source *source,
                       const ks_id_list *records, struct ks_error *err);
/* The first of `sets` that holds all of `set`; their count if none does. */
size_t ks_join_find_superset(const struct ks_join *join, const ks_id_list *sets, uint32_t set);
int ks_join_one_pass(struct ks_profile *profile, struct ks_error *err);
int ks_join_fill_multiplexed(struct ks_profile *profile, const struct ks_replay *replay,
                             struct ks_error *err);

#endif
