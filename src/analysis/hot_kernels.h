/*
 * A profile's hot spots, ranked for the selected kernels. What several processes, devices or
 * launches say about one instruction is added up.
 */
#ifndef KS_ANALYSIS_HOT_KERNELS_H
#define KS_ANALYSIS_HOT_KERNELS_H

#include "analysis/kernels.h"

/* Heaviest first; so too are the values of each spot. */
typedef KS_VEC(const struct ks_spot *) ks_spot_list;

struct ks_hot_kernel {
    const struct ks_kernel *kernel; /* NULL if the profile has no launch of it */
    const char *name;
    struct ks_spot total;
    ks_spot_list instructions;
    ks_spot_list lines;
};

/* All zero is none. */
struct ks_hot_kernels {
    struct ks_hot_kernel *at; /* heaviest first */
    size_t count;
    size_t capacity;
    const struct ks_hotspots *profile; /* has the method, the unit and the columns */
    double weight;                     /* of these kernels */
    uint32_t *of_spot;                 /* by spot of `profile`: its kernel here, or KS_NO_ID */
    struct ks_hotspots merged;
};

/* The profile and the selection must outlive the result. */
void ks_hot_kernels_rank(struct ks_hot_kernels *ranked, struct ks_profile *profile,
                         const struct ks_selection *selection, const struct ks_filter *filter);
void ks_hot_kernels_free(struct ks_hot_kernels *ranked);

/* NULL if the kernel has no hot spots. */
const struct ks_hot_kernel *ks_hot_kernels_find(const struct ks_hot_kernels *ranked,
                                                const struct ks_kernel *kernel);

/* A share of `whole`'s weight, in percent. */
static inline double ks_spot_pct(double part, const struct ks_spot *whole)
{
    return whole->weight > 0 ? 100 * part / whole->weight : KS_ABSENT;
}

#endif
