/* Fetching launches' operands from a profile into the columns that code runs on. */
#ifndef KS_ANALYSIS_GATHER_H
#define KS_ANALYSIS_GATHER_H

#include "analysis/binding.h"

/* Rows are turned into columns this many at a time, which fills whole cache lines. */
enum { KS_GATHER_WIDTH = 8 };

/* One for each thread. */
struct ks_gatherer {
    const struct ks_binding *binding;
    struct ks_pass_columns *passes; /* one more than the profile has, for the launch itself */
    uint32_t *position_of_counter;  /* scratch */
    struct ks_store_reader readers[KS_GATHER_WIDTH];
};

void ks_gatherer_init(struct ks_gatherer *gatherer, const struct ks_binding *binding);
/* Accepts one that is all zero. */
void ks_gatherer_free(struct ks_gatherer *gatherer);

/* Starts to bring these launches' records into the cache, for a later ks_gather. */
void ks_gather_expect(const struct ks_profile *profile, const uint32_t *launches, size_t count);

/* Up to KS_LANES launches go to the lanes from 0 up. */
int ks_gather(struct ks_gatherer *gatherer, const uint32_t *launches, size_t count, double *columns,
              struct ks_error *err);

#endif
