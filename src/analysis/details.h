/* The details of a kernel's launches, put together: blocks, and the vendor's advice and roofs. */
#ifndef KS_ANALYSIS_DETAILS_H
#define KS_ANALYSIS_DETAILS_H

#include "profile/profile.h"

struct ks_block_sum {
    double ns;
    size_t launches;
};

struct ks_kernel_details {
    KS_VEC(struct ks_block) blocks; /* by id; each the mean over the launches that have it */
    double longest_ns;
    KS_VEC(uint32_t) underloaded;    /* the ids of the blocks that end well before the longest */
    KS_VEC(struct ks_advice) advice; /* of all launches, without repeats */

    /* Roofs are ratios with no counts behind them, so they are those of one typical launch. */
    const struct ks_details *typical; /* NULL if no launch has roofs */
    uint32_t typical_launch;
    uint32_t typical_rank; /* KS_NO_ID unless it is a job's; then the first that has roofs */

    KS_VEC(struct ks_block_sum) sums; /* by id */
    struct ks_strset said;            /* the texts of `advice` */
    struct ks_strset strings;         /* a job's copies, as is `kept` */
    struct ks_details kept;
};

/* NULL if the launches have no details. The profile must outlive the result. */
struct ks_kernel_details *ks_kernel_details_new(const struct ks_profile *profile,
                                                const uint32_t *launches, size_t count,
                                                double median_ns);
void ks_kernel_details_free(struct ks_kernel_details *details);

/* For a job: pack each rank's, which may be NULL; merge them into `*into`; and then finish that. */
void ks_kernel_details_pack(struct ks_buf *out, const struct ks_kernel_details *details);
void ks_kernel_details_merge(struct ks_kernel_details **into, uint32_t rank, struct ks_str *from);
void ks_kernel_details_finish(struct ks_kernel_details *details);

bool ks_block_is_underloaded(const struct ks_kernel_details *details, const struct ks_block *block);

#endif
