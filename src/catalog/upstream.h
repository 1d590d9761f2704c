/*
 * rocprof-compute's panel files as a chip's panels. Each field of a metric becomes a column that is
 * evaluated as written. docs/extending.md has the details.
 */
#ifndef KS_CATALOG_UPSTREAM_H
#define KS_CATALOG_UPSTREAM_H

#include "catalog/chip.h"

/* Ids are written as one number: table 17.1 is 1701, and its panel 1700. */
enum { KS_UPSTREAM_TABLES = 100 };

/* The one top-level key of a panel file that matters. */
#define KS_UPSTREAM_PANEL "Panel Config"
/* The member of a table in which an export keeps what the format has no place for, such as keys. */
#define KS_UPSTREAM_EXTRAS "kernscope"

/* Parses the catalog's files of rocprof-compute that are for this chip into `chip->upstream`. */
int ks_upstream_read(struct ks_chip *chip, const struct ks_catalog *catalog, struct ks_error *err);

/* If they hold any panels, those take the place of the ones loaded so far. */
int ks_upstream_load_panels(struct ks_chip *chip, struct ks_error *err);

/* Once the chip is complete: takes away each of their formulas that cannot be evaluated. */
void ks_upstream_drop_faulty(struct ks_chip *chip);

/* The body of a panel file, or NULL for any other document. */
static inline const struct ks_yaml *ks_upstream_panel(const struct ks_yaml *document)
{
    return ks_yaml_get(document, KS_UPSTREAM_PANEL);
}

#endif
