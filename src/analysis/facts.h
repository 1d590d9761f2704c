/*
 * What rules know about one kernel. Each input of the rules is either a *fact*, which the analysis
 * works out itself, or a row of a small program of its own, always per kernel. A value that is
 * impossible is unknown. docs/catalog.md lists the facts by name.
 */
#ifndef KS_ANALYSIS_FACTS_H
#define KS_ANALYSIS_FACTS_H

#include "analysis/kernels.h"
#include "catalog/rules.h"
#include "isa/occupancy.h"

enum ks_fact {
    KS_FACT_LAUNCHES,
    KS_FACT_MEAN_NS,
    KS_FACT_TIME_PCT,
    KS_FACT_RUN_LAUNCHES,
    KS_FACT_RUN_MEAN_NS,
    KS_FACT_RESIDENT_WAVES,
    KS_FACT_MAX_WAVES,
    KS_FACT_BY_REGISTERS,
    KS_FACT_BY_SHARED,
    KS_FACT_UNDERLOADED_COUNT,
    KS_FACT_UNDERLOADED_BLOCKS, /* these four are text */
    KS_FACT_OCCUPANCY_LIMITER,
    KS_FACT_OCCUPANCY_STEP,
    KS_FACT_BUSIEST_UNIT,
    KS_FACT_COMPUTE_PCT, /* the rest come from the verdict */
    KS_FACT_MEMORY_PCT,
    KS_FACT_BUSIEST_PCT,
    KS_FACT_UNMEASURED,
    KS_FACT_IMPOSSIBLE,
    KS_FACT_MEMORY_BOUND,
    KS_FACT_COMPUTE_BOUND,
    KS_FACT_LATENCY_BOUND,
    KS_FACT_LAUNCH_BOUND,
    KS_FACT_COUNT
};

struct ks_facts {
    struct ks_rules rules;
    struct ks_program program;
    struct ks_binding binding;

    ks_node_id nodes[KS_FACT_COUNT]; /* KS_NO_ID for a fact that nothing reads */
    struct ks_strset row_names;      /* by row of the program */
    KS_VEC(struct ks_fact_feed) feeds;
    struct ks_limits limits; /* its `arch` is NULL if the catalog has none for the chip */

    /* By node of the rules' graph, after ks_facts_settle. */
    double *settled;
    bool *changes;
};

/* One kernel, while it is judged. */
struct ks_case {
    const struct ks_facts *facts;
    const struct ks_values *rows;
    double *values; /* by node of the rules' graph */
    struct ks_demand demand;
    bool has_occupancy; /* the profile and the catalog tell enough to work it out */
    const char *busiest_unit;
    const struct ks_kernel_details *details; /* or NULL */
};

/* Loads the rules of these sections. Add any other formulas to `rules` next. The facts must not
 * move. */
int ks_facts_init(struct ks_facts *facts, const struct ks_chip *chip,
                  const struct ks_device *device, const char *const *sections,
                  struct ks_error *err);
void ks_facts_free(struct ks_facts *facts);

/* The node of an input that the caller will set, so that it gets no row; KS_NO_ID if unread. */
ks_node_id ks_facts_claim(struct ks_facts *facts, const char *name);
/* Gives every other input a row. `program` then tells which counters are wanted. */
int ks_facts_compile(struct ks_facts *facts, const struct ks_catalog *catalog,
                     struct ks_error *err);
/* The row for a metric's key, made if it is new; KS_NO_ID and an error if its formula is faulty. */
uint32_t ks_facts_row(struct ks_facts *facts, const char *name, struct ks_error *err);
/* After ks_facts_settle: adds the counters for want of which no kernel has a formula's inputs. */
void ks_facts_list_missing(struct ks_facts *facts, ks_node_id formula, ks_words *missing);
/* Adds a note for each name in a user's rule that neither the chip nor the profile has. */
void ks_facts_note_unknown(struct ks_facts *facts, const struct ks_catalog *catalog,
                           struct ks_profile *profile);

/*
 * Once the program is bound, works out what is the same for every kernel: the specification, and
 * what follows from counters that were not collected. ks_facts_prune then takes that out of an
 * order.
 */
void ks_facts_settle(struct ks_facts *facts);
void ks_facts_prune(struct ks_facts *facts, ks_node_list *order);

/* Sets the rows, and the facts that do not come from the verdict. Free `values` afterwards. */
struct ks_case ks_case_open(const struct ks_facts *facts, const struct ks_selection *selection,
                            const struct ks_group_result *kernel);

static inline void ks_case_set(const struct ks_case *c, enum ks_fact fact, double value)
{
    if (c->facts->nodes[fact] != KS_NO_ID)
        c->values[c->facts->nodes[fact]] = value;
}

/* Its context is a `struct ks_case`. */
ks_rule_text_fn ks_case_text;

#endif
