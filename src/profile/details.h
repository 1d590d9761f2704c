/*
 * What some collectors record about a launch besides counters: how long each block took, their own
 * advice, and their own roofline. Most launches have none. Units are kernscope's.
 */
#ifndef KS_PROFILE_DETAILS_H
#define KS_PROFILE_DETAILS_H

#include <stdint.h>

#include "base/mem.h"

/* One logical index of a launch, which one core runs. */
struct ks_block {
    uint32_t id;
    double duration_ns;
};

struct ks_advice {
    const char *topic;
    const char *text;
};

/* The kernel, placed under the roof of one data path. */
struct ks_roof {
    const char *chart;
    const char *path;
    const char *work; /* the operations that `peak_gops` is for */
    double peak_gops;
    double peak_gbs;
    double intensity; /* operations per byte on this path */
    double gops;
    double pct;        /* of the roof above the point */
    double vendor_pct; /* the same, as the file has it */
};

struct ks_details {
    uint32_t record;
    KS_VEC(struct ks_block) blocks; /* by id */
    KS_VEC(struct ks_advice) advice;
    KS_VEC(struct ks_roof) roofs;
    struct ks_arena arena;
};

static inline void ks_details_free(struct ks_details *details)
{
    free(details->blocks.at);
    free(details->advice.at);
    free(details->roofs.at);
    ks_arena_free(&details->arena);
    *details = (struct ks_details){0};
}

#endif
