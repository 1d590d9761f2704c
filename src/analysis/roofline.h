/*
 * The roofline: a sloping roof for each level of memory, a flat one for each precision, and a point
 * for each kernel at each level. Rates are in GFLOP/s and GB/s, and intensities in FLOPs per byte.
 */
#ifndef KS_ANALYSIS_ROOFLINE_H
#define KS_ANALYSIS_ROOFLINE_H

#include "analysis/facts.h"

struct ks_ceiling {
    const char *key;
    const char *name;
    /* Where these come from counters, they are those of the longest kernel that has them. */
    double measured;
    double specified;
    double value;    /* the measured one if there is one; KS_ABSENT if there is neither */
    bool above_spec; /* the benchmark beat the specification, so one of them is wrong */
    bool used;       /* some kernel has a point at this level, or mostly this precision */

    ks_node_id measured_node, specified_node;
    ks_node_id kernel_node; /* a level's intensity, or a precision's rate */
};

/* One kernel. It is plotted only if `rate` is above 0; KS_ABSENT means that nothing counted it. */
struct ks_point {
    double rate;
    double *intensities;                /* by level; KS_ABSENT where it moved no bytes */
    const struct ks_ceiling *precision; /* of most of its operations, or NULL */
    const struct ks_ceiling *roof;      /* the lowest above it, or NULL */
    double pct_of_roof;
};

/* All zero is a chip with no roofline. */
struct ks_roofline {
    KS_VEC(struct ks_ceiling) roofs; /* the levels, and then the precisions */
    size_t level_count;
    struct ks_point *points; /* by position in the selection; NULL if there is no roofline */

    ks_node_list order;
    double *numbers; /* by kernel: its intensities, then both values of each roof */
    size_t kernel_count;
};

/* Between ks_facts_init and ks_facts_compile. */
int ks_roofline_load(struct ks_roofline *roofline, struct ks_rules *rules, struct ks_error *err);
void ks_roofline_free(struct ks_roofline *roofline);

/* Where its value comes from: "measured", "specification", or NULL if it has none. */
const char *ks_ceiling_source(const struct ks_ceiling *roof);

/* Start; then place each kernel, on any thread; then finish. */
void ks_roofline_start(struct ks_roofline *roofline, size_t kernel_count);
void ks_roofline_place(const struct ks_roofline *roofline, const struct ks_case *c, size_t kernel);
void ks_roofline_finish(struct ks_roofline *roofline);

#endif
