/*
 * Interning: each distinct run of bytes is stored once and numbered from 0 in order of arrival.
 * The keys may be text or padding-free structs. They are NUL-terminated, aligned for integers and
 * pointers, and never move. Parallel arrays indexed by id make a set into a map.
 *
 * All zero is empty. Lookups take constant time, and may run on many threads if none adds.
 */
#ifndef KS_BASE_STRSET_H
#define KS_BASE_STRSET_H

#include <stdint.h>

#include "base/mem.h"
#include "base/str.h"

#define KS_NO_ID UINT32_MAX

struct ks_strset {
    struct ks_str *at;
    size_t count;
    size_t capacity;
    struct ks_strset_slot *slots;
    size_t slot_count;
    struct ks_arena arena;
};

/* The same on every machine and in every run. */
uint64_t ks_hash(struct ks_str bytes);

/* The key's id. A new key's id is the set's count before the call. */
uint32_t ks_strset_add(struct ks_strset *set, struct ks_str key);
/* The key's id, or KS_NO_ID. */
uint32_t ks_strset_find(const struct ks_strset *set, struct ks_str key);
void ks_strset_free(struct ks_strset *set);

static inline const char *ks_strset_text(const struct ks_strset *set, uint32_t id)
{
    return set->at[id].at;
}

/* The bytes of a variable, as a key. */
#define KS_KEY_OF(object) ((struct ks_str){(const char *)&(object), sizeof(object)})

#endif
