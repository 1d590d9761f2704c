/*
 * A chip's hardware counters, from the sections `counter_blocks`, `counters`, `counter_definitions`
 * and `counter_exclusions`, which docs/collecting.md describes.
 *
 * A *counter* is a name that a collector can be asked for. An *event* is what takes slots in a
 * block. `X`, `X_sum` and `X[3]` are three counters of one event. Whether an event is accumulated
 * is read from the definition, never from the name.
 */
#ifndef KS_CATALOG_COUNTERS_H
#define KS_CATALOG_COUNTERS_H

#include "catalog/chip.h"

typedef KS_VEC(uint32_t) ks_id_list;

struct ks_counter_block {
    const char *name;
    const char *collector_name;
    unsigned slots;
    unsigned channels;     /* on the largest device; 0 if `X[i]` cannot be collected */
    unsigned die_channels; /* channel i is instance i % die_channels of die i / die_channels */
    const struct ks_yaml *source;
};

enum { KS_EXCLUSION_LIMIT = 16 };

struct ks_event {
    uint32_t block;
    uint32_t slots;   /* 2 if accumulated: one for the level and one for its sum over cycles */
    bool accumulated; /* a pass holds at most one such event */
    uint32_t sides;   /* bits 2n and 2n + 1 are the sides of exclusion n, which never meet */
};

struct ks_counter {
    const char *name;       /* as the collector spells it on this chip */
    const char *definition; /* in the collector's language; NULL for a raw counter */
    int number;             /* a raw counter's event number, or -1 if the collector knows it */
    int channel;            /* the 3 of `X[3]`, or -1 */
    bool built_in;          /* the collector needs no definition from us */
    bool listed;            /* false if it comes from ks_counters_assume */
    uint32_t block;         /* of its first event */
    ks_id_list events;
    KS_VEC(const struct ks_counter *) operands; /* those that the definition names */
    const struct ks_yaml *source;
};

struct ks_counters {
    const struct ks_chip *chip;
    KS_VEC(struct ks_counter_block) blocks; /* empty if the catalog has no counters for the chip */
    KS_VEC(struct ks_event) events;
    bool all_numbered; /* so that our definitions can replace the collector's */

    struct ks_strset names;
    KS_VEC(struct ks_counter *) by_name;
    struct ks_strset canonical_names;
    KS_VEC(struct ks_counter *) by_canonical_name;
    struct ks_strset event_names;
    ks_yaml_list exclusions;
    struct ks_arena arena;
};

/* `chip` must outlive the counters. Call ks_counters_free even if this fails. */
int ks_counters_load(struct ks_counters *counters, const struct ks_chip *chip,
                     struct ks_error *err);
void ks_counters_free(struct ks_counters *counters);

/*
 * The counter that `name` or one of its aliases stands for, in any letter case; NULL if the chip
 * has none. `X[i]` gives channel 0. Sums and channels are made on first use, and no counter ever
 * moves.
 */
const struct ks_counter *ks_counters_find(struct ks_counters *counters, const char *name);

/* The same, but an unlisted name with a block's prefix is taken for a raw counter of that block. */
const struct ks_counter *ks_counters_assume(struct ks_counters *counters, const char *name);

/* Another channel of the same event as `counter`, which is a channel. */
const struct ks_counter *ks_counters_channel(struct ks_counters *counters,
                                             const struct ks_counter *counter, unsigned channel);

#endif
