/*
 * What names mean in a chip's formulas: terms, other metrics, the device's specification, the
 * launch and counters. A scope expands formulas into its graph, parsing and expanding each term
 * once.
 *
 * With no device, fields of the specification stay in the graph as inputs, and so does `$denom`
 * with no unit. That form is for listing a formula's counters and for printing it.
 */
#ifndef KS_CATALOG_SCOPE_H
#define KS_CATALOG_SCOPE_H

#include "catalog/chip.h"
#include "formula/expand.h"

/* The `place` of an input node. */
enum ks_input_kind { KS_INPUT_SYMBOL, KS_INPUT_COUNTER, KS_INPUT_LAUNCH };

/* The inputs of kind KS_INPUT_LAUNCH. */
enum ks_launch_input {
    KS_DURATION,
    KS_IDLE_BEFORE, /* the rest are of its shape */
    KS_GRID_SIZE,
    KS_GROUP_SIZE,
    KS_SHARED_BYTES,
    KS_SCRATCH_BYTES,
    KS_VECTOR_REGS,
    KS_ACCUM_REGS,
    KS_SCALAR_REGS,
    KS_LAUNCH_INPUTS
};

/* KS_LAUNCH_INPUTS if `name` is not one. */
enum ks_launch_input ks_launch_input_named(const char *name);

/* A field of the device's specification, named without its `$`; or KS_ABSENT. */
typedef double ks_spec_fn(const void *device, const char *name);

enum { KS_NO_INSTANCE = -1, KS_ANY_INSTANCE = -2 /* `i` stays a symbol, as in `TCC_HIT[i]` */ };

struct ks_scope {
    struct ks_expander expander;
    struct ks_graph graph;
    const struct ks_chip *chip;
    const char *unit; /* the term that `$denom` stands for, such as "per_wave"; or NULL */
    ks_spec_fn *spec; /* NULL for no device */
    const void *device;
    bool normalised; /* whether the formula last expanded used `$denom` */

    bool error_placed;
    struct ks_strset texts; /* formulas, by address */
    KS_VEC(struct ks_expansion) expansions;
    struct ks_arena arena;
};

/* A scope must not move once made. `spec` and `unit` may be NULL. */
void ks_scope_init(struct ks_scope *scope, const struct ks_chip *chip, const char *unit,
                   ks_spec_fn *spec, const void *device);
void ks_scope_free(struct ks_scope *scope);

/*
 * The node for a formula, with `i` as `instance`; KS_NO_ID on error. A NULL formula is absent.
 * `formula` must outlive the scope, and `source`, which may be NULL, places it in messages.
 */
ks_node_id ks_scope_expand(struct ks_scope *scope, const char *formula,
                           const struct ks_yaml *source, int instance, struct ks_error *err);

/* The same, but a formula that has no value over many launches is an error too. */
ks_node_id ks_scope_check(struct ks_scope *scope, const char *formula, const struct ks_yaml *source,
                          int instance, struct ks_error *err);

/* Whether a node needs counters or launches, rather than the specification alone. */
bool ks_scope_reads_launches(struct ks_scope *scope, ks_node_id node);

/* The formula of a metric's peak, or NULL. */
const char *ks_metric_peak(const struct ks_metric *metric);

/* Appends the inputs of kind KS_INPUT_COUNTER that a metric's formula or columns need. */
int ks_scope_counters(struct ks_scope *scope, const struct ks_metric *metric, int instance,
                      ks_node_list *counters, struct ks_error *err);

#endif
