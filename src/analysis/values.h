/* The values of a program's rows over some launches, and how far each can be trusted. */
#ifndef KS_ANALYSIS_VALUES_H
#define KS_ANALYSIS_VALUES_H

#include "analysis/binding.h"

enum ks_flag {
    KS_NOT_COLLECTED = 1 << 0, /* no value: no pass has a counter, or the launches have no times */
    KS_UNDEFINED = 1 << 1,     /* no value: every launch divides by zero, or lacks an operand */
    KS_NOT_ON_CHIP = 1 << 2,   /* no value: this chip cannot measure it */
    KS_UNKNOWN_SPEC = 1 << 3,  /* no value, or no peak: the specification lacks a field */
    KS_CROSS_PASS = 1 << 4,    /* its counters come from different runs */
    KS_OUT_OF_RANGE = 1 << 5,  /* impossible: below zero, or above 100% or its peak */
    KS_FLAG_COUNT = 6,
    /* Never shown: the pooled value itself is impossible, and not only some launch's. */
    KS_UNUSABLE = 1 << KS_FLAG_COUNT,
};

/* By bit, as JSON and CSV give them. */
extern const char *const ks_flag_names[KS_FLAG_COUNT];

struct ks_values {
    double *cells;  /* KS_ABSENT or finite */
    uint8_t *flags; /* by row */
};

/* With room for the program's cells and rows. */
struct ks_values ks_values_new(const struct ks_program *program, struct ks_arena *arena);
void ks_values_copy(struct ks_values *to, const struct ks_values *from,
                    const struct ks_program *program);

/*
 * Turns one group's tallies after another into `values`, on one thread. Most profiles lack most
 * counters, so the rows that are the same for every group are worked out only once.
 */
struct ks_valuer {
    const struct ks_binding *binding;
    struct ks_values values;
    bool *changes; /* by row: its cells may differ between groups */

    double *nodes;
    struct ks_cell_test *tests;             /* by cell */
    KS_VEC(struct ks_aggregate) aggregates; /* these three are those that change */
    ks_node_list order;
    KS_VEC(size_t) rows;
    struct ks_arena arena;
};

void ks_valuer_init(struct ks_valuer *valuer, const struct ks_binding *binding);
/* Accepts one that is all zero. */
void ks_valuer_free(struct ks_valuer *valuer);
void ks_valuer_run(struct ks_valuer *valuer, const struct ks_tally *tallies);

/* A row's first cell of this kind, or KS_ABSENT. */
double ks_values_get(const struct ks_values *values, const struct ks_program *program, size_t row,
                     enum ks_cell_kind kind);

/* Why a row flagged KS_OUT_OF_RANGE is probably so, as the end of a sentence. */
const char *ks_likely_cause(const struct ks_row *row, const struct ks_bound_row *bound);

#endif
