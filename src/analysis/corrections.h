/* What --specs-correction means for a chip. */
#ifndef KS_ANALYSIS_CORRECTIONS_H
#define KS_ANALYSIS_CORRECTIONS_H

#include "catalog/chip.h"
#include "profile/device.h"

/*
 * Refuses a correction that is misspelt, or that is not a number though formulas read it. A
 * recorded field that the catalog derives from a corrected one, as bandwidth from a clock, is
 * derived afresh.
 */
int ks_corrections_apply(struct ks_device *device, const struct ks_chip *chip,
                         struct ks_error *err);

/* Adds the names of the specification's fields that the chip's formulas read. */
void ks_chip_spec_fields(const struct ks_chip *chip, struct ks_strset *fields);

#endif
