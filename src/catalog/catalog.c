#include "catalog/catalog.h"

/* Written by tools/embed_catalog.c; it ends with NULL. */
extern const void *const ks_builtin_catalog[];

void ks_catalog_init(struct ks_catalog *catalog)
{
    *catalog = (struct ks_catalog){0};
    for (const void *const *tree = ks_builtin_catalog; *tree; tree++)
        KS_PUSH(catalog->documents, *tree);
    catalog->builtin_count = catalog->documents.count;
}

void ks_catalog_add(struct ks_catalog *catalog, struct ks_yaml *document)
{
    KS_PUSH(catalog->documents, document);
}

void ks_catalog_free(struct ks_catalog *catalog)
{
    for (size_t i = catalog->builtin_count; i < catalog->documents.count; i++)
        free((void *)catalog->documents.at[i]);
    free(catalog->documents.at);
    free(catalog->upstream.at);
    ks_arena_free(&catalog->arena);
    *catalog = (struct ks_catalog){0};
}

void ks_catalog_architectures(const struct ks_catalog *catalog, ks_yaml_list *found)
{
    KS_EACH (document, catalog->documents)
        KS_YAML_EACH (architecture, ks_yaml_get(*document, "architectures"))
            KS_PUSH(*found, architecture);
}
