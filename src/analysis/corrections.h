/* What --specs-correction means for a chip. */
#ifndef KS_ANALYSIS_CORRECTIONS_H
#define KS_ANALYSIS_CORRECTIONS_H

#include "catalog/chip.h"
#include "profile/profile.h"

/*
 * Refuses a correction of a field that neither the profile nor the catalog has, or that is not a
 * number though formulas read it. A recorded field that the catalog derives from a corrected one,
 * as bandwidth from a clock, is derived afresh.
 */
int ks_corrections_apply(struct ks_profile *profile, const struct ks_catalog *catalog,
                         const struct ks_chip *chip, struct ks_error *err);

/* Adds the names of the specification's fields that the chip's metrics and rules read. */
void ks_chip_spec_fields(const struct ks_chip *chip, struct ks_strset *fields);

#endif
