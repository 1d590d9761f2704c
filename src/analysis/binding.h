/*
 * A program bound to a profile: which pass supplies each counter of each formula.
 *
 * Where one pass has all of a formula's counters, they and the duration come from it, and the first
 * such pass wins. Otherwise as few passes as a greedy choice finds are used, and the value is
 * flagged.
 */
#ifndef KS_ANALYSIS_BINDING_H
#define KS_ANALYSIS_BINDING_H

#include "analysis/program.h"
#include "formula/code.h"
#include "profile/profile.h"

/* One input of a bound formula. */
struct ks_operand {
    const char *name;           /* as the formula has it */
    enum ks_launch_input input; /* KS_LAUNCH_INPUTS for a counter */
    uint32_t counter;           /* in the profile */
    uint32_t pass;              /* KS_NO_ID for the launch's own record */
};

/* A set of passes. Past 64 they share bits, which can only blur the reason for a blank. */
#define KS_PASS_BIT(pass) (1ULL << (pass) % 64)

struct ks_bound_row {
    uint64_t passes;
    bool cross_pass;
    bool merged; /* it reads a pass that the collector joined from several runs */
    /* The inputs that no pass has, and then NULL; or NULL if there are none. */
    const char **missing;
};

struct ks_binding {
    struct ks_program *program;
    const struct ks_profile *profile;
    struct ks_graph graph; /* an input's place indexes `operands` */
    KS_VEC(struct ks_operand) operands;
    struct ks_target *targets; /* by tally */
    struct ks_bound_row *rows;
    bool *supplied; /* by name in the program's graph */
    size_t name_count;
    struct ks_code code;
    bool pooled; /* a job's: it has no launches, and each group names one set of `kept` */
    struct ks_tally_shelf kept;
    uint64_t *kept_passes; /* by set, if the job is multiplexed: those that read its launches */
    struct ks_arena arena;
};

/* The program must be finished. It and the profile must outlive the binding. */
void ks_bind(struct ks_binding *binding, struct ks_program *program,
             const struct ks_profile *profile);
void ks_binding_free(struct ks_binding *binding);

/* Appends all that ks_bind asks of a profile. Profiles with equal outlines can share a binding. */
void ks_binding_outline(struct ks_buf *outline, const struct ks_profile *profile);

/* False for a tally that no launch can add to, since its counters were not collected. */
bool ks_binding_fills(const struct ks_binding *binding, size_t tally);

double ks_shape_input(const struct ks_shape *shape, enum ks_launch_input input);

static inline const struct ks_operand *ks_binding_operand(const struct ks_binding *binding,
                                                          ks_node_id input)
{
    return &binding->operands.at[(size_t)ks_graph_node(&binding->graph, input)->number];
}

#endif
