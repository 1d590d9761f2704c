/* Filling a chip's panels, tables and metrics from the catalog's documents. */
#ifndef KS_CATALOG_PANELS_H
#define KS_CATALOG_PANELS_H

#include "catalog/chip.h"

int ks_panels_load(struct ks_chip *chip, struct ks_error *err);
void ks_panels_free(struct ks_chip *chip);

/* The panel or table with this id, made if it is new. */
struct ks_panel *ks_panels_panel(struct ks_chip *chip, unsigned id);
struct ks_table *ks_panels_table(struct ks_chip *chip, struct ks_panel *panel, unsigned id,
                                 const struct ks_yaml *source);
/* A new last metric of `table`, numbered after the one before it. `key` must outlive the chip. */
struct ks_metric *ks_panels_metric(struct ks_chip *chip, struct ks_table *table, const char *key,
                                   const struct ks_yaml *source);

/* Reads an id or an index. Leaves `*number` alone if the member is absent and optional. */
int ks_panels_number(const struct ks_chip *chip, const struct ks_yaml *map, const char *key,
                     bool required, unsigned *number, struct ks_error *err);

/* Adds KS_PANEL_COUNTERS, with a metric for each of these counters, which must outlive the chip. */
const struct ks_table *ks_panels_add_counters(struct ks_chip *chip,
                                              const struct ks_strset *counters);

#endif
