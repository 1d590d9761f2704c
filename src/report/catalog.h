/* The results of `catalog check` and `catalog verify`, and the metric reference. */
#ifndef KS_REPORT_CATALOG_H
#define KS_REPORT_CATALOG_H

#include "catalog/catalog.h"
#include "catalog/manifest.h"
#include "catalog/problems.h"

enum ks_list_format { KS_LIST_TEXT, KS_LIST_JSON, KS_LIST_CSV };

void ks_report_problems(struct ks_buf *out, const struct ks_problems *problems, size_t chips,
                        enum ks_list_format format);
/* Text lists only the files that differ. */
void ks_report_manifest(struct ks_buf *out, const struct ks_manifest *manifest,
                        enum ks_list_format format);

/* Writes a Markdown page under `folder` for each family of chips, and an index. */
int ks_report_reference(const struct ks_catalog *catalog, const char *folder, struct ks_error *err);

#endif
