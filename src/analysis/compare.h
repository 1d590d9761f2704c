/*
 * Comparing two runs: kernels pair by name, and metrics by key. No result is ever infinite.
 *
 * The changes of each kernel's metrics are worked out on demand, a few kernels at a time, so memory
 * does not grow with kernels times metrics.
 */
#ifndef KS_ANALYSIS_COMPARE_H
#define KS_ANALYSIS_COMPARE_H

#include "analysis/run.h"

enum ks_role { KS_BASE, KS_NEW_RUN, KS_ROLES };

/* "base" and "new". */
extern const char *const ks_role_names[KS_ROLES];

/* A value over some launches. Each number may be KS_ABSENT. */
struct ks_reading {
    double value;
    double min;
    double max;
    double spread_pct; /* half the range, as a share of the value */
    unsigned flags;    /* of enum ks_flag */
};

struct ks_change {
    const struct ks_measure *measure; /* NULL for a time */
    struct ks_reading sides[KS_ROLES];
    double delta;       /* KS_ABSENT unless both sides have a value in the same unit */
    double pct;         /* KS_ABSENT also for a change from zero */
    double size;        /* 0 to 1, for ranking: halving is as large as doubling. -1 if unknown */
    bool within_spread; /* each side's value is one that the other's launches span */
};

typedef KS_VEC(struct ks_change) ks_changes;

/* A number that both chips define: a metric's main value, or one of its columns. */
struct ks_measure {
    const char *key; /* the metric's, then ":COLUMN" for a column */
    const char *name;
    const struct ks_row *rows[KS_ROLES];
    const struct ks_cell *cells[KS_ROLES];
    bool units_differ;
    bool headline; /* neither one channel of many, nor the same number as another measure */
};

struct ks_match {
    const struct ks_kernel *kernels[KS_ROLES]; /* one may be NULL */
    struct ks_change time;                     /* of the median launch */
};

struct ks_comparison {
    const struct ks_run *runs[KS_ROLES];
    KS_VEC(struct ks_match) pairs; /* by size of change; then the kernels that one run lacks */
    size_t matched;                /* the pairs that have both kernels */
    struct ks_change total;        /* the time of all selected launches */

    KS_VEC(struct ks_measure) measures; /* in the base's order */
    ks_changes changes;                 /* over all selected launches, by size */
    size_t one_sided[KS_ROLES];         /* metrics that have a value on this side alone */
    size_t unlike_units;                /* measures whose units differ */
    struct ks_arena arena;
};

/*
 * If the user chose `each_side`'s kernels separately, and just one on each has no partner, those
 * two are a pair whatever their names. The runs must outlive the comparison.
 */
void ks_compare(struct ks_comparison *comparison, const struct ks_run *base,
                const struct ks_run *new_run, bool each_side);
void ks_comparison_free(struct ks_comparison *comparison);

/* The name that a pair goes by. */
const char *ks_match_name(const struct ks_match *pair);
/* NULL if that side lacks the kernel, or has no verdicts. */
const struct ks_verdict *ks_match_verdict(const struct ks_comparison *comparison,
                                          const struct ks_match *pair, int side);

/* A cell's value, with the range over launches if it is its row's average. */
struct ks_reading ks_reading_of(const struct ks_run *run, const struct ks_values *values,
                                const struct ks_row *row, const struct ks_cell *cell);
/* `scale` is the change that counts as the largest, or KS_ABSENT to go by the values. */
struct ks_change ks_change_between(struct ks_reading base, struct ks_reading now, double scale);

/* `values[side]` is NULL where the pair lacks that kernel. Returns as a ks_kept_fn does. */
typedef int ks_match_fn(void *context, size_t pair, const struct ks_values *const *values,
                        struct ks_error *err);

/* Visits the first `count` pairs in order, on this thread; but see ks_kept_count. */
int ks_comparison_visit(const struct ks_comparison *comparison, size_t count, ks_match_fn *visit,
                        void *context, struct ks_error *err);

/* Replaces `changes` with those of all measures, or the headline ones with a value, by size. */
void ks_comparison_changes(const struct ks_comparison *comparison,
                           const struct ks_values *const *values, bool headlines_only,
                           ks_changes *changes);

/* Whether a change belongs in a short list: it is real, and of a headline measure. */
bool ks_change_stands_out(const struct ks_change *change);

#endif
