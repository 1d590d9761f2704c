/* Adding up rows of different layouts, counter by counter. Begin with all zero but `profile`. */
#ifndef KS_PROFILE_ROW_SUM_H
#define KS_PROFILE_ROW_SUM_H

#include "profile/batch.h"

struct ks_row_sum {
    struct ks_profile *profile;
    bool keeps_first; /* set it to take each counter's first known value, and not the sum */
    KS_VEC(uint32_t) counters;
    KS_VEC(double) sums;
    KS_VEC(double) counts; /* of values that were not absent */
    uint32_t *positions;   /* by counter, from 1 */
    struct ks_store_reader reader;
    struct ks_store_writer writer;
};

bool ks_row_sum_overlaps(const struct ks_row_sum *sum, const struct ks_record *record);
int ks_row_sum_add(struct ks_row_sum *sum, const struct ks_record *record, struct ks_error *err);
/* Stores the sums, or the means, as `record`'s row, and starts afresh. */
void ks_row_sum_store(struct ks_row_sum *sum, bool means, struct ks_record *record);
/* Makes the stored rows readable. The sum can be used again. */
void ks_row_sum_finish(struct ks_row_sum *sum);

#endif
