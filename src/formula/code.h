/*
 * Formulas compiled to run on columns: each instruction handles a block of launches at once, and
 * the values end in tallies. Shared terms are computed once, in columns that are then reused.
 */
#ifndef KS_FORMULA_CODE_H
#define KS_FORMULA_CODE_H

#include "formula/pool.h"
#include "formula/tally.h"

enum {
    KS_LANES = 32, /* launches in a block */
    /* Columns start an odd number of cache lines apart, so that one row spreads over the cache. */
    KS_COLUMN_STRIDE = KS_LANES + 8,
};

/* What one tally gathers, from the launches where `value` is known. */
struct ks_target {
    ks_node_id value;
    struct ks_fraction fraction;
    bool spread;  /* for STD */
    bool sampled; /* for QUANTILE */
};

struct ks_code {
    KS_VEC(struct ks_step) instructions;
    ks_node_list inputs;      /* input i goes in column i */
    KS_VEC(double) constants; /* these follow the inputs */
    size_t column_count;
};

/* Consecutive lanes that add to the same tallies, one for each target. */
struct ks_segment {
    unsigned end;
    struct ks_tally *tallies;
};

void ks_code_compile(struct ks_code *code, struct ks_graph *graph, const struct ks_target *targets,
                     size_t count);
void ks_code_free(struct ks_code *code);

/* One thread's columns, KS_COLUMN_STRIDE apart; release with free(). */
double *ks_code_columns(const struct ks_code *code);

/* Runs one block, whose inputs are in `columns`. `tags` identifies each lane's launch. */
void ks_code_run(const struct ks_code *code, double *columns, const uint64_t *tags,
                 const struct ks_segment *segments, size_t segment_count);

#endif
