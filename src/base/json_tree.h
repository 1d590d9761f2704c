/* A JSON document in memory as a tree, for formats that cannot be read in the order of their text.
 */
#ifndef KS_BASE_JSON_TREE_H
#define KS_BASE_JSON_TREE_H

#include <stdint.h>

#include "base/mem.h"
#include "base/str.h"

enum {
    KS_JSON_DEPTH_LIMIT = 32,
    KS_JSON_MEMBER_LIMIT = 1000 /* in one object, since they are searched in order */
};

enum ks_json_type {
    KS_JSON_NULL,
    KS_JSON_BOOLEAN,
    KS_JSON_NUMBER,
    KS_JSON_STRING,
    KS_JSON_LIST,
    KS_JSON_OBJECT
};

/* Its strings end in a NUL. KS_EACH visits the items or members. */
struct ks_json_node {
    enum ks_json_type type;
    uint32_t count;
    const struct ks_json_node *at;
    struct ks_str key;  /* empty unless it is a member */
    struct ks_str text; /* unescaped, or else as written; empty for null; `[...]` for a list */
};

/* The tree lasts as long as `arena`. On failure, `*fault` is the offset in `text` of the cause. */
const struct ks_json_node *ks_json_parse(struct ks_str text, struct ks_arena *arena, size_t *fault,
                                         struct ks_error *err);

/* `node` may be NULL in these two. */
static inline bool ks_json_is(const struct ks_json_node *node, enum ks_json_type type)
{
    return node && node->type == type;
}

/* NULL if the member is absent or null, or if `node` is no object. */
static inline const struct ks_json_node *ks_json_find(const struct ks_json_node *node,
                                                      const char *key)
{
    struct ks_str wanted = ks_str_of(key);

    if (ks_json_is(node, KS_JSON_OBJECT))
        KS_EACH (member, *node)
            if (ks_str_equal(member->key, wanted))
                return member->type == KS_JSON_NULL ? NULL : member;
    return NULL;
}

#endif
