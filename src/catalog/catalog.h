/*
 * The catalog: the built-in YAML documents and any that a user adds. docs/catalog.md describes
 * them. A catalog only holds the documents; `struct ks_chip` is their meaning for one chip.
 */
#ifndef KS_CATALOG_CATALOG_H
#define KS_CATALOG_CATALOG_H

#include "base/yaml.h"

typedef KS_VEC(const struct ks_yaml *) ks_yaml_list;

/* A file of rocprof-compute's, which holds a panel or sets. */
struct ks_upstream_file {
    const char *path;
    const char *arch; /* from its name or its folder's; NULL for any AMD chip */
    bool is_panel;
};

struct ks_catalog {
    ks_yaml_list documents; /* the built-in ones first */
    size_t builtin_count;
    KS_VEC(struct ks_upstream_file) upstream;
    struct ks_arena arena;
};

void ks_catalog_init(struct ks_catalog *catalog);
/* The catalog takes `document`, and frees it in the end. */
void ks_catalog_add(struct ks_catalog *catalog, struct ks_yaml *document);
void ks_catalog_free(struct ks_catalog *catalog);

/* Appends every member of every `architectures` section; a member's key is the chip's name. */
void ks_catalog_architectures(const struct ks_catalog *catalog, ks_yaml_list *found);

#endif
