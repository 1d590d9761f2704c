/*
 * The occupancy calculator, for both vendors: how many waves of a kernel fit on a chip at once,
 * what stops more from fitting, and the least change that would admit more. docs/isa.md gives the
 * arithmetic. Nothing here allocates.
 *
 *     ks_limits_load(&limits, catalog, "gfx942", err);
 *     struct ks_occupancy o = ks_occupancy_of(&limits, &(struct ks_demand){.vector = 104, ...});
 *     ks_buf_occupancy_step(&text, &limits, &demand);     8 fewer VGPRs give 5 waves
 *
 * Waves are counted as each vendor's tools count them: for a SIMD on AMD, for an SM on NVIDIA.
 */
#ifndef KS_ISA_OCCUPANCY_H
#define KS_ISA_OCCUPANCY_H

#include "base/buf.h"
#include "isa/limits.h"

/* What a kernel asks for. Leave what is unknown, or does not apply, at 0. */
struct ks_demand {
    unsigned vector, accum; /* registers for each lane */
    unsigned scalar;        /* SGPRs, with the reserved ones */
    unsigned shared_bytes;  /* for each group, static and dynamic, less what the driver reserves */
    unsigned barriers;      /* NVIDIA's named barriers */
    unsigned group_size;    /* in work-items. If 0, the best size up to the next field is assumed */
    unsigned max_group_size;
    unsigned wave_size;   /* 64 for wave64 code on a wave32 chip */
    unsigned shared_pool; /* the launch's shared memory carve-out in bytes, if not the largest */
    bool cu_mode;         /* a group stays on one compute unit of a work-group processor */
};

/* Of several that allow equally few waves, the first is the limiter. */
enum ks_limiter {
    KS_LIMIT_HARDWARE,   /* every wave slot is in use */
    KS_LIMIT_GROUP_SIZE, /* too many small groups, or large ones that leave slots over */
    KS_LIMIT_VECTOR,
    KS_LIMIT_SHARED,
    KS_LIMIT_SCALAR,
    KS_LIMIT_BARRIERS,
    KS_LIMITER_COUNT
};

struct ks_occupancy {
    unsigned waves; /* as the vendor's compiler or calculator gives it */
    unsigned max_waves;
    unsigned groups; /* whole groups on a unit; 0 if the kernel cannot launch */
    double resident; /* the waves of those groups. On AMD it can be below `waves` */
    enum ks_limiter limiter;
    double allowed[KS_LIMITER_COUNT]; /* `resident`, if only that resource counted */
    bool upper_bound;                 /* the group size was not given */
};

struct ks_occupancy ks_occupancy_of(const struct ks_limits *limits, const struct ks_demand *demand);

/* The nearest demand that admits another group. False if there is none. */
bool ks_occupancy_next(const struct ks_limits *limits, const struct ks_demand *demand,
                       struct ks_demand *next);
/* Says that in words, with no full stop. Appends nothing and returns false if there is none. */
bool ks_buf_occupancy_step(struct ks_buf *buf, const struct ks_limits *limits,
                           const struct ks_demand *demand);

/* For JSON: "hardware", "vector_registers"... */
const char *ks_limiter_key(enum ks_limiter limiter);
/* For people, in the vendor's words: "VGPRs", "shared memory"... */
const char *ks_limiter_name(enum ks_isa isa, enum ks_limiter limiter);

#endif
