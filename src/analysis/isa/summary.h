/* Gathering the summary of a corpus; private to analysis/isa/pairs.c. */
#ifndef KS_ANALYSIS_ISA_SUMMARY_H
#define KS_ANALYSIS_ISA_SUMMARY_H

#include "analysis/isa/pairs.h"

/* What the summary needs of a pair, once its code is gone. */
struct ks_pair_digest {
    struct ks_pair_note note;
    const char *file_hash;
    bool complete, truncated;
    uint64_t code_hash;
    struct {
        struct ks_mix mix;
        double registers, occupancy_pct;
        enum ks_limiter limiter;
        bool upper_bound, arch_assumed;
    } sides[KS_ISA_COUNT];
};

struct ks_summariser {
    struct ks_pairs_summary *summary;
    struct ks_strset files, code;
    KS_VEC(uint32_t) first_of_hash, first_of_code; /* rows, by id */
    double sums[KS_RATIOS][KS_ISA_COUNT];
};

/* Strings are copied to `arena`. */
struct ks_pair_digest ks_pair_digest(const struct ks_pair *pair, struct ks_arena *arena);
/* In the order of the rows. */
void ks_summariser_add(struct ks_summariser *s, const struct ks_pair_digest *digest);
/* Completes the summary, and frees the rest. */
void ks_summariser_finish(struct ks_summariser *s);

#endif
