/*
 * Packing groups of events into few passes. An event may be repeated in several passes, so that
 * each group is whole in one of them.
 *
 * This is bin packing with shared items, so it is searched, not solved: a greedy start, then one
 * pass fewer at a time, each repaired by simulated annealing, until a lower bound is met or a fixed
 * number of steps fails. It uses integers and a fixed seed, so every machine finds the same plan.
 */
#ifndef KS_COLLECT_PACK_H
#define KS_COLLECT_PACK_H

#include "collect/load.h"

struct ks_group {
    ks_id_list events; /* ascending, and not empty */
    bool required;     /* it is never split, and must fit an empty pass */
};

struct ks_packing {
    KS_VEC(struct ks_load) passes;
    size_t lower_bound; /* no packing has fewer passes */
    size_t whole_bound; /* none has fewer in which every group that fits a pass is whole */
};

/*
 * A group that is not required is split if it cannot fit a pass, or with `fewest`, if that saves a
 * pass. Its events are then packed only as far as other groups hold them.
 */
void ks_pack(struct ks_packing *packing, const struct ks_counters *counters,
             const struct ks_group *groups, size_t count, bool fewest);
void ks_packing_free(struct ks_packing *packing);

#endif
