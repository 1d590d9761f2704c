/*
 * A corpus of SASS and RDNA pairs: each row is analysed on any thread and handed over in order, and
 * a summary is gathered. Besides two batches of text, memory holds about 200 bytes for each row.
 */
#ifndef KS_ANALYSIS_ISA_PAIRS_H
#define KS_ANALYSIS_ISA_PAIRS_H

#include "analysis/isa/result.h"
#include "base/output.h"
#include "base/progress.h"

/* Why two cells may not be the same kernel: one has something that the other lacks. */
enum ks_mismatch {
    KS_MISMATCH_LANGUAGE,
    KS_MISMATCH_STORES,
    KS_MISMATCH_SHARED,
    KS_MISMATCH_BARRIERS,
    KS_MISMATCH_ATOMICS,
    KS_MISMATCH_MATRIX,
    KS_MISMATCH_FP64,
    KS_MISMATCH_COUNT
};
extern const char *const ks_mismatch_names[KS_MISMATCH_COUNT];

/* Ratios are RDNA over SASS. */
enum { KS_RATIO_INSTRUCTIONS, KS_RATIO_REGISTERS, KS_RATIOS };
extern const char *const ks_ratio_names[KS_RATIOS];
/* The names of the two sides, by instruction set; and the order in which reports show them. */
extern const char *const ks_side_names[KS_ISA_COUNT];
extern const enum ks_isa ks_side_order[KS_ISA_COUNT];

struct ks_pair {
    uint64_t row;
    const char *function_hash, *file_hash; /* NULL if not given */
    struct ks_isa_result sides[KS_ISA_COUNT];
    bool truncated;
    double ratios[KS_RATIOS];
    unsigned mismatches; /* a bit for each */
};

/* What is kept of each row. Rows count from 0, and KS_NO_ID is none. */
struct ks_pair_note {
    double ratios[KS_RATIOS];
    const char *function_hash;
    uint32_t same_hash_as, same_code_as; /* an earlier row */
    uint8_t mismatches;
    bool is_outlier;
};

struct ks_distribution {
    uint64_t count;
    double pooled; /* the sum of numerators over the sum of denominators */
    double min, q1, median, q3, max;
};

struct ks_side_summary {
    uint64_t instructions, mix[KS_TALLY_SIZE]; /* of the pairs that are complete on both sides */
    uint64_t spilling;                         /* functions */
    uint64_t with_registers, with_occupancy;
    double mean_registers, mean_occupancy_pct;
    uint64_t limiters[KS_LIMITER_COUNT];
    bool upper_bound, arch_assumed;
};

struct ks_pairs_summary {
    KS_VEC(struct ks_pair_note) rows;
    uint64_t complete, truncated, unread, files;
    uint64_t duplicate_hashes, duplicate_code, outliers, mismatched;
    struct ks_distribution ratios[KS_RATIOS];
    struct ks_side_summary sides[KS_ISA_COUNT];
    struct ks_strset hashes;
};

/* Appends a pair's record to `out`. It runs on many threads at once. */
typedef void ks_pair_writer(struct ks_buf *out, const struct ks_pair *pair, const void *context);

struct ks_pairs_job {
    const struct ks_catalog *catalog;
    const struct ks_isa_options *options;
    const char *const *paths; /* read as one corpus */
    size_t path_count;
    ks_pair_writer *write;
    const void *context;
    struct ks_output *output;
    struct ks_progress *progress;
};

/* Call ks_pairs_summary_free even if this fails. */
int ks_pairs_run(const struct ks_pairs_job *job, struct ks_pairs_summary *summary,
                 struct ks_error *err);
void ks_pairs_summary_free(struct ks_pairs_summary *summary);

#endif
