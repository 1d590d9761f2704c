/*
 * One round of a job: digesting a list of ranks with the programs of the first, on the threads of
 * all a team's processes. Rank i falls to process i modulo the team's size. The leader merges every
 * digest in the list's order, so the result is the same, bit for bit, however the work was divided.
 */
#ifndef KS_ANALYSIS_JOB_ROUND_H
#define KS_ANALYSIS_JOB_ROUND_H

#include "analysis/job/merger.h"
#include "base/team.h"

struct ks_round {
    const struct ks_team *team;
    size_t request; /* its index among those that every process has */
    ks_rank_folders ranks;
    const struct ks_strset *names; /* the kernels to select in place of -k, or NULL */
    struct ks_str extents;         /* as in a run */
};

/* The leader announces a round, and must then either play it or call it off. */
void ks_round_announce(const struct ks_round *round);
/* If the run's profile still has its launches, they stand for the first rank, and are dropped. */
void ks_round_play(const struct ks_round *round, struct ks_merger *merger);
void ks_round_call_off(const struct ks_round *round);

/* A helper plays the rounds that are announced, until the leader dismisses it. */
void ks_rounds_help(const struct ks_team *team, const struct ks_request *requests, size_t count);
void ks_rounds_dismiss(const struct ks_team *team);

#endif
