/*
 * A YAML document as a read-only tree that keeps order, repeated keys and line numbers. Aliases and
 * merge keys (`<<`) are resolved.
 *
 * A tree is one block of memory with no pointers in it, so the build can parse the catalog and
 * embed the result: starting up parses no YAML. Every accessor takes NULL for "no such node".
 */
#ifndef KS_BASE_YAML_H
#define KS_BASE_YAML_H

#include <stdint.h>

#include "base/mem.h"
#include "base/str.h"

enum ks_yaml_kind { KS_YAML_SCALAR, KS_YAML_LIST, KS_YAML_MAP };

/* Offsets count bytes from the node that holds them. 0 means none. */
struct ks_yaml {
    uint32_t kind;
    uint32_t line;
    int32_t file, key, text, first, next;
};

/* The root, at the start of a block that free() releases. `size`, if not NULL, gets its size. */
struct ks_yaml *ks_yaml_parse(struct ks_str text, const char *file, size_t *size,
                              struct ks_error *err);
struct ks_yaml *ks_yaml_load(const char *path, struct ks_error *err);

static inline const void *ks_yaml_at(const struct ks_yaml *node, int32_t offset)
{
    return offset ? (const char *)node + offset : NULL;
}

static inline bool ks_yaml_is(const struct ks_yaml *node, enum ks_yaml_kind kind)
{
    return node && node->kind == kind;
}

/* The key under which a member of a map stands; "" for other nodes. */
static inline const char *ks_yaml_key(const struct ks_yaml *node)
{
    return node->key ? (const char *)node + node->key : "";
}

/* A scalar's text; NULL for other nodes, and for a null: nothing, `~` or `null`. */
static inline const char *ks_yaml_text(const struct ks_yaml *node)
{
    return node ? ks_yaml_at(node, node->text) : NULL;
}

static inline const char *ks_yaml_file(const struct ks_yaml *node)
{
    return (const char *)node + node->file;
}

static inline const struct ks_yaml *ks_yaml_first(const struct ks_yaml *node)
{
    return node ? ks_yaml_at(node, node->first) : NULL;
}

/* Declares `child` and points it at each item of a list or member of a map. */
#define KS_YAML_EACH(child, node)                                    \
    for (const struct ks_yaml *(child) = ks_yaml_first(node); child; \
         (child) = ks_yaml_at(child, (child)->next))

/* The first member of `map` with this key, found by a linear search. */
const struct ks_yaml *ks_yaml_get(const struct ks_yaml *map, const char *key);
size_t ks_yaml_count(const struct ks_yaml *node);

/* Like ks_fail and ks_fail_within, with the node's "FILE:LINE: " first. */
#define ks_yaml_within(err, node) ks_fail_within(err, "%s:%u", ks_yaml_file(node), (node)->line)
#define ks_yaml_fail(err, node, ...) (ks_error_set(err, __VA_ARGS__), ks_yaml_within(err, node))

#endif
