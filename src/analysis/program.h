/*
 * The metrics to work out, compiled for one device but for no particular profile.
 *
 * Each *row* is one metric, or one channel of it, and has *cells*: avg, min, max and so on. A cell
 * is a formula over tallies. Tallies from any profiles that share a program can be merged.
 */
#ifndef KS_ANALYSIS_PROGRAM_H
#define KS_ANALYSIS_PROGRAM_H

#include "catalog/scope.h"
#include "formula/tally.h"
#include "profile/device.h"

/* KS_CELL_COLUMN is one of a metric's `columns`. */
enum ks_cell_kind {
    KS_CELL_AVG,
    KS_CELL_MIN,
    KS_CELL_MAX,
    KS_CELL_PEAK,
    KS_CELL_PCT_OF_PEAK,
    KS_CELL_Q1,
    KS_CELL_MEDIAN,
    KS_CELL_Q3,
    KS_CELL_COLUMN,
};

/* The keys of all kinds but the last, and their headings. */
extern const char *const ks_cell_keys[KS_CELL_COLUMN];
extern const char *const ks_cell_names[KS_CELL_COLUMN];

struct ks_cell {
    enum ks_cell_kind kind;
    const char *key;
    const char *name;
    const char *unit;
    ks_node_id node;
};

struct ks_row {
    const struct ks_metric *metric; /* NULL for a bare formula */
    int instance;                   /* KS_NO_INSTANCE unless its table has `each` */
    const char *id;
    const char *key;
    const char *name;
    const char *unit;         /* with "per kernel" or the like */
    const char *unknown_spec; /* a field of the specification that a cell lacks, with its `$` */
    size_t first_cell;        /* the first is the row's main value */
    size_t cell_count;
};

/* Whether its first cells only repeat one of its columns, of which a profile may have few. */
static inline bool ks_row_is_sparse(const struct ks_row *row)
{
    return row->metric && row->metric->formula && row->metric->columns.count;
}

/* A per-launch formula to tally. */
struct ks_tally_plan {
    ks_node_id value;
    ks_node_id whole; /* as in an aggregate node: KS_NO_ID if `value` is pooled */
    bool spread;
    bool sampled;
};

struct ks_aggregate {
    ks_node_id node;
    uint32_t tally;
    enum ks_op op; /* these two as in the node */
    double fraction;
};

struct ks_program {
    struct ks_scope scope;
    KS_VEC(struct ks_row) rows;
    KS_VEC(struct ks_cell) cells;

    /* Made by ks_program_finish. */
    KS_VEC(struct ks_tally_plan) tallies;
    KS_VEC(struct ks_aggregate) aggregates;
    ks_node_list order;
    struct ks_arena arena;
};

/* `unit` is as for -n. The program must not move; the chip and device must outlive it. */
void ks_program_init(struct ks_program *program, const struct ks_chip *chip,
                     const struct ks_device *device, const char *unit);
void ks_program_free(struct ks_program *program);

/* How many times a table's metric repeats: 0 if that is unknown, -1 on error. */
int ks_program_instances(struct ks_program *program, const struct ks_table *table,
                         struct ks_error *err);

/* Each adds one row. A bare formula, which may be just a term's name, has one pooled cell. */
int ks_program_add_metric(struct ks_program *program, const struct ks_metric *metric, int instance,
                          struct ks_error *err);
/* A cheaper row for a metric's formula: its average and its peak alone. */
int ks_program_add_average(struct ks_program *program, const struct ks_metric *metric,
                           struct ks_error *err);
int ks_program_add_formula(struct ks_program *program, const char *formula, struct ks_error *err);
void ks_program_finish(struct ks_program *program);

/* The first metric's row with this key, in any case, or this id; NULL if there is none. */
const struct ks_row *ks_program_row(const struct ks_program *program, const char *key);

/* Appends the inputs of every row, or of one. */
void ks_program_inputs(struct ks_program *program, const struct ks_row *row, ks_node_list *inputs);

#endif
