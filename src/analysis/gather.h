/* Fetching one launch's operands from a profile into a lane of the columns that code runs on. */
#ifndef KS_ANALYSIS_GATHER_H
#define KS_ANALYSIS_GATHER_H

#include "analysis/binding.h"

/* One for each thread. */
struct ks_gatherer {
    const struct ks_binding *binding;
    struct ks_pass_columns *passes; /* one more than the profile has, for the launch itself */
    uint32_t *position_of_counter;  /* scratch */
    struct ks_store_reader reader;
};

void ks_gatherer_init(struct ks_gatherer *gatherer, const struct ks_binding *binding);
/* Accepts one that is all zero. */
void ks_gatherer_free(struct ks_gatherer *gatherer);

/* `lane` points at the launch's place in the first column. */
int ks_gather(struct ks_gatherer *gatherer, size_t launch, double *lane, struct ks_error *err);

#endif
