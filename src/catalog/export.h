/* The catalog's AMD chips as rocprof-compute's files. One catalog always gives the same bytes. */
#ifndef KS_CATALOG_EXPORT_H
#define KS_CATALOG_EXPORT_H

#include "catalog/catalog.h"

struct ks_export_totals {
    size_t chips;
    size_t files;
};

/* Writes under `folder`, which it makes if need be. Other files there are left alone. */
int ks_catalog_export(const struct ks_catalog *catalog, const char *folder,
                      struct ks_export_totals *totals, struct ks_error *err);

#endif
