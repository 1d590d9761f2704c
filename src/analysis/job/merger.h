/*
 * Merging the digests of a job's ranks, in rank order, into the run that was compiled for the
 * first. Memory follows kernels, and 8 bytes for each launch, which keep the median durations
 * exact.
 */
#ifndef KS_ANALYSIS_JOB_MERGER_H
#define KS_ANALYSIS_JOB_MERGER_H

#include "analysis/job/digest.h"

struct ks_merger {
    struct ks_run *run;
    struct ks_ranks *ranks;
    KS_VEC(ks_rank_folders) other_chips; /* no chip has ranks in two of these lists */
    struct ks_device extents;            /* the largest of any rank */
    bool failed;
    struct ks_error failure; /* the first */

    struct ks_strset chips; /* by list in `other_chips` */
    struct ks_strset names;
    KS_VEC(struct ks_merged_kernel) kernels; /* by name */
    struct ks_hotspots hotspots;
    struct ks_strset notes;
    KS_VEC(ks_rank_numbers) noted_by; /* by note */
    KS_VEC(size_t) incomplete_rows;   /* by rank */
    struct ks_strset devices;
    struct ks_strset passes;      /* their hashes; the first rank's come first */
    KS_VEC(uint32_t) rank_passes; /* the ids there of the passes of the rank in hand */
    size_t most_launches;
    size_t unmatched;
    bool has_blocks;
    bool partial;
    bool multiplexed;
    double slowest_ns; /* of the ranks so far */
};

/* The run must be bound. Tallies go straight into its bindings, which this empties. */
void ks_merger_init(struct ks_merger *merger, struct ks_run *run);
void ks_merger_free(struct ks_merger *merger);

void ks_merger_add(struct ks_merger *merger, const struct ks_rank_folder *rank,
                   struct ks_str digest);

/* Makes the run's selection, and lists its kernels in `ranks->selected`; or says why it cannot. */
int ks_merger_select(struct ks_merger *merger, struct ks_error *err);
/*
 * Each rank goes by its own list by time, for an index of -k and for the kernels to give in detail.
 * This tells whether they all came to the job's; if not, the digests must be made again, by name.
 */
bool ks_merger_agreed(const struct ks_merger *merger);
/* Gives the run its ranks, kernels' details and notes. It is then ready to conclude. */
void ks_merger_finish(struct ks_merger *merger);

#endif
