/* What --config-dir names: files in the catalog's own format, and rocprof-compute's. */
#ifndef KS_CATALOG_CONFIG_H
#define KS_CATALOG_CONFIG_H

#include "catalog/catalog.h"

/* The two files of an export that define nothing. */
#define KS_MANIFEST_FILE "autogen_hash.yaml"
#define KS_DESCRIPTIONS_FILE "metrics_description.yaml"

/*
 * Adds the YAML files under `path`, or that one file. rocprof-compute's are only listed: a chip
 * parses its own as it loads. A folder with no such file is an error.
 */
int ks_config_add(struct ks_catalog *catalog, const char *path, struct ks_error *err);

#endif
