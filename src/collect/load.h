/*
 * What the events of one pass ask of the hardware, and by how much they ask too much. This is the
 * one place that knows the hardware's rules. Adding and removing an event take constant time.
 *
 * The rules are numbered: one for each block's slots, then the rule of one accumulator to a pass,
 * then the chip's exclusions.
 */
#ifndef KS_COLLECT_LOAD_H
#define KS_COLLECT_LOAD_H

#include "catalog/counters.h"

struct ks_load {
    const struct ks_counters *counters;
    int *holders; /* by event: how many times it was added */
    int *used;    /* by block */
    int accumulators;
    int sides[2 * KS_EXCLUSION_LIMIT];
    int slots;  /* in all blocks */
    int excess; /* over all rules; 0 for a pass that the hardware accepts */
};

/* No event may be added to `counters` while a load exists. */
void ks_load_init(struct ks_load *load, const struct ks_counters *counters);
void ks_load_free(struct ks_load *load);

/* `change` is 1 to add the events and -1 to take them away again. Repeats share their slots. */
void ks_load_change(struct ks_load *load, const ks_id_list *events, int change);
bool ks_load_holds(const struct ks_load *load, const ks_id_list *events);
/* Whether the pass would be accepted with these events too. */
bool ks_load_fits(struct ks_load *load, const ks_id_list *events);

size_t ks_rule_count(const struct ks_counters *counters);
bool ks_rule_concerns(const struct ks_counters *counters, size_t rule, uint32_t event);
int ks_load_excess(const struct ks_load *load, size_t rule);
/* Appends why the pass would be refused, such as "9 slots of SQ, which has 8". */
void ks_load_explain(const struct ks_load *load, struct ks_buf *text);

#endif
