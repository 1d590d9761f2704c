/* Choosing metrics as `-b` does. */
#ifndef KS_CATALOG_SELECT_H
#define KS_CATALOG_SELECT_H

#include "catalog/chip.h"

/*
 * Whether `selector` takes in a metric: as its panel's id or alias (`17`, `l2`), its table
 * (`17.1`), its own id or key (`17.1.2`, `l2.hit_rate`). `instance` is the row of a table with
 * `each`, or -1 for any of them.
 */
bool ks_selector_matches(const char *selector, const struct ks_metric *metric, int instance);

/* Fails, with suggestions, unless `selector` takes in some metric or table of the chip. */
int ks_selector_check(const struct ks_chip *chip, const char *selector, struct ks_error *err);
/* The error for a selector that none of these chips has. */
int ks_selector_fail(const struct ks_chip *const *chips, size_t count, const char *selector,
                     struct ks_error *err);

#endif
