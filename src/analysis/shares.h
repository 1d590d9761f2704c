/* How a run's time divides among the things that limit its kernels. */
#ifndef KS_ANALYSIS_SHARES_H
#define KS_ANALYSIS_SHARES_H

#include "analysis/run.h"

struct ks_share {
    /* Of its longest kernel; the others have the same bound and limiter. */
    const struct ks_verdict *verdict;
    size_t kernels;
    double pct; /* of the selected kernels' time, or KS_ABSENT */
};

typedef KS_VEC(struct ks_share) ks_shares;

/* Largest first; none if the run has no verdicts. The caller frees `at`. */
ks_shares ks_shares_of(const struct ks_run *run);

#endif
