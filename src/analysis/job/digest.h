/*
 * One rank of a job is boiled down to a *digest* and freed. A digest is packed bytes, the same
 * whichever thread or process makes it, and its size follows the rank's kernels and launches, not
 * its rows:
 *
 *     the outcome, and for any but KS_RANK_READ a message and nothing more
 *     a ks_digest_head
 *     the extents, the devices' numbers, and the notes
 *     a hash of the counters of each pass
 *     the hot spots
 *     for each binding, a byte of ks_row_state for each row, and its `supplied`
 *     for each kernel a ks_digest_kernel, its name and labels, its durations and details
 *     the main program's tallies over all the selected launches, if there are any
 *     the main program's tallies for each detailed kernel
 *     the diagnosis's for each selected kernel
 */
#ifndef KS_ANALYSIS_JOB_DIGEST_H
#define KS_ANALYSIS_JOB_DIGEST_H

#include "analysis/job/reader.h"

enum ks_rank_outcome {
    KS_RANK_READ,
    KS_RANK_OTHER_CHIP, /* ranks whose messages differ are on different chips */
    KS_RANK_DAMAGED,
    KS_RANK_FAILED, /* through no fault of its own, so the whole job fails */
};

struct ks_digest_head {
    uint64_t programs; /* ks_digest_programs of the run that made it */
    size_t all_launches;
    size_t launch_count; /* selected */
    double total_ns;
    size_t unmatched;
    size_t kernel_count;
    bool has_blocks;
    bool partial;
    bool multiplexed;
};

enum ks_row_state {
    KS_ROW_CROSS_PASS = 1,
    KS_ROW_MERGED = 2,
    KS_ROW_INCOMPLETE = 4,
    KS_ROW_LACKS_COUNTER = 8, /* and not only some block's or channel's instance of one */
};

struct ks_digest_kernel {
    size_t count;
    size_t timed;
    double total_ns;
    double max_ns;
    struct ks_shape shape;
    uint64_t passes; /* those of the rank that read it, if the rank is multiplexed */
    bool selected;
    bool detailed;
};

/* Replaces `digest`. `profile` is the rank's, if that has been read already; or NULL. */
void ks_rank_digest(struct ks_rank_reader *reader, const struct ks_rank_folder *rank,
                    struct ks_profile *profile, struct ks_buf *digest);
void ks_digest_fail(struct ks_buf *digest, enum ks_rank_outcome outcome, const char *message);

/* Two runs' tallies can be merged only if this is the same for both. */
uint64_t ks_digest_programs(struct ks_run *run);

#endif
