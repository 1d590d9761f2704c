/* Reading catalog files by the shape that catalog/schema.yaml gives them. */
#ifndef KS_CATALOG_SCHEMA_H
#define KS_CATALOG_SCHEMA_H

#include "catalog/chip.h"
#include "catalog/problems.h"

/*
 * Finds misspelt fields and selectors, repeated keys, and values of the wrong kind, in the
 * catalog's documents from number `first` on.
 */
void ks_schema_check(const struct ks_catalog *catalog, size_t first, struct ks_problems *problems);

/* `type` is the schema's name for the value, such as "formula"; `section` is where it stands. */
typedef void ks_value_fn(void *context, const char *section, struct ks_str type,
                         const struct ks_yaml *value);

/* Visits each scalar that applies to a chip. */
void ks_schema_visit(const struct ks_catalog *catalog, const struct ks_chip *chip,
                     ks_value_fn *visit, void *context);

#endif
