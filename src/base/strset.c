#include "base/strset.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

/* Open addressing, at most half full. */
struct ks_strset_slot {
    uint32_t hash;
    uint32_t id_plus_one;
};

uint64_t ks_hash(struct ks_str bytes)
{
    return XXH3_64bits(bytes.at, bytes.size);
}

/* The slot that holds `key`, or the empty one where it belongs. */
static struct ks_strset_slot *probe(const struct ks_strset *set, struct ks_str key, uint32_t hash)
{
    for (size_t i = hash;; i++) {
        struct ks_strset_slot *slot = &set->slots[i & (set->slot_count - 1)];

        if (!slot->id_plus_one ||
            (slot->hash == hash && ks_str_equal(set->at[slot->id_plus_one - 1], key)))
            return slot;
    }
}

static void grow(struct ks_strset *set)
{
    size_t count = set->slot_count ? 2 * set->slot_count : 64;
    struct ks_strset_slot *slots = KS_NEW(struct ks_strset_slot, count);

    for (size_t old = 0; old < set->slot_count; old++) {
        size_t i = set->slots[old].hash;

        if (!set->slots[old].id_plus_one)
            continue;
        while (slots[i & (count - 1)].id_plus_one)
            i++;
        slots[i & (count - 1)] = set->slots[old];
    }
    free(set->slots);
    set->slots = slots;
    set->slot_count = count;
}

uint32_t ks_strset_add(struct ks_strset *set, struct ks_str key)
{
    uint32_t hash = (uint32_t)ks_hash(key);

    if (2 * set->count >= set->slot_count)
        grow(set);

    struct ks_strset_slot *slot = probe(set, key, hash);
    if (!slot->id_plus_one) {
        KS_PUSH(*set, {ks_arena_copy(&set->arena, key.at, key.size), key.size});
        *slot = (struct ks_strset_slot){hash, (uint32_t)set->count};
    }
    return slot->id_plus_one - 1;
}

uint32_t ks_strset_find(const struct ks_strset *set, struct ks_str key)
{
    return set->count ? probe(set, key, (uint32_t)ks_hash(key))->id_plus_one - 1 : KS_NO_ID;
}

void ks_strset_free(struct ks_strset *set)
{
    free(set->at);
    free(set->slots);
    ks_arena_free(&set->arena);
    *set = (struct ks_strset){0};
}
