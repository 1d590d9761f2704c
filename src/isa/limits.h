/*
 * What a chip offers the waves that share one *unit*: a compute unit, a work-group processor or an
 * SM. The figures come from the catalog's `isa_chips`, which docs/isa.md describes. AMD's words
 * serve both vendors: a warp is a wave, a block is a group, and an SM's partition is a SIMD.
 */
#ifndef KS_ISA_LIMITS_H
#define KS_ISA_LIMITS_H

#include "catalog/catalog.h"

enum ks_isa { KS_ISA_AMDGPU, KS_ISA_SASS, KS_ISA_COUNT };

/* "amdgpu" and "sass", then NULL. */
extern const char *const ks_isa_names[];

enum { KS_SCALAR_STEPS = 8 };

/* A limit of 0 is no limit. */
struct ks_limits {
    const char *arch; /* the catalog's spelling, which the catalog owns */
    enum ks_isa isa;
    unsigned wave_size;
    unsigned simds, compute_units; /* in a unit */
    unsigned max_waves;            /* on a SIMD */
    unsigned max_groups, max_group_size;
    unsigned register_file, register_granule, max_registers; /* for each lane of a SIMD */
    unsigned accum_granule;   /* AGPRs follow the VGPRs at a multiple of this; 0: a file apart */
    unsigned scalar_reserved; /* SGPRs that every wave has beyond those that it names */
    struct {
        unsigned registers, waves;
    } scalar_steps[KS_SCALAR_STEPS];
    unsigned shared_bytes, shared_granule;
    unsigned shared_reserved;      /* bytes that the driver adds to each group */
    unsigned listed_with_reserved; /* whether a listing's shared size already has them */
    unsigned barriers;
};

/*
 * `arch` is in any case, and may have a suffix: `gfx942:xnack-`, `sm_90a`. A compute capability
 * also serves: `9.0`. Fails if the catalog lacks the chip.
 */
int ks_limits_load(struct ks_limits *limits, const struct ks_catalog *catalog, const char *arch,
                   struct ks_error *err);
bool ks_limits_are_listed(const struct ks_catalog *catalog, const char *arch);

#endif
