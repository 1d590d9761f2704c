/* `catalog check`: everything that can be found wrong with a catalog without a profile. */
#ifndef KS_CATALOG_CHECK_H
#define KS_CATALOG_CHECK_H

#include "catalog/check_names.h"

/* Checks the sections that later stages compile for themselves, such as rules. */
typedef void ks_chip_check_fn(struct ks_checker *checker);

/* Returns how many chips it checked. `also` is called for each that loads. */
size_t ks_catalog_check(const struct ks_catalog *catalog, ks_chip_check_fn *also,
                        struct ks_problems *problems);

#endif
