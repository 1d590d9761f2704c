/*
 * A plan: the counters to collect in each pass. Say what is wanted, then call ks_plan_make once.
 *
 * A *want* is some counters that belong in one pass: those of a formula, or of one line of a user's
 * counter file. Each is kept whole if the hardware can hold it, and is otherwise reported as split.
 */
#ifndef KS_COLLECT_PLAN_H
#define KS_COLLECT_PLAN_H

#include "base/json.h"
#include "catalog/counters.h"

typedef KS_VEC(const struct ks_counter *) ks_counter_list;

struct ks_want {
    const char *metric; /* its key, or NULL */
    ks_counter_list counters;
    bool normalised; /* `-n` divides it by a further counter */
    bool split;      /* no pass holds all of its counters */
    bool too_big;    /* and none could */
};

struct ks_plan_pass {
    ks_counter_list counters; /* by block, then by name and channel */
    ks_id_list slots;         /* in use, by block */
};

struct ks_plan {
    struct ks_counters counters;
    unsigned channels; /* how many `X[i]` stands for; 0 for the largest device's */
    KS_VEC(struct ks_want) wants;
    ks_counter_list normalisers;

    KS_VEC(struct ks_plan_pass) passes;
    size_t lower_bound; /* no plan for these counters has fewer passes */
    size_t whole_bound; /* none that splits only what is too big has */
};

enum ks_plan_goal {
    KS_PLAN_WHOLE,    /* few passes, with wants kept whole */
    KS_PLAN_FEWEST,   /* the fewest passes, splitting wants for it */
    KS_PLAN_AS_GIVEN, /* a pass for each want; as KS_PLAN_WHOLE if one of them is too big */
};

/* `chip` must outlive the plan. Call ks_plan_free even if this fails. */
int ks_plan_init(struct ks_plan *plan, const struct ks_chip *chip, struct ks_error *err);
void ks_plan_free(struct ks_plan *plan);

/* Wants each metric that one of the selectors takes in, as with `-b`; or with none, all. */
int ks_plan_want_metrics(struct ks_plan *plan, const char *const *selectors, size_t count,
                         struct ks_error *err);
int ks_plan_want_set(struct ks_plan *plan, const char *name, struct ks_error *err);
/*
 * Adds a counter to a want, or with `X[i]` or `X[0-3]`, its channels. A name that the catalog lacks
 * is accepted if it tells its block.
 */
int ks_plan_want_counter(struct ks_plan *plan, struct ks_want *want, const char *name,
                         struct ks_error *err);
/* Drops the wants that need channels, and any passes made so far. */
void ks_plan_drop_channels(struct ks_plan *plan);

/* Whether one pass can hold a want. If not, appends why to `why`, which may be NULL. */
bool ks_plan_fits(const struct ks_plan *plan, const struct ks_want *want, struct ks_buf *why);

void ks_plan_make(struct ks_plan *plan, enum ks_plan_goal goal);

/* Whether a want is the first split one of its metric, which has a want for each column. */
bool ks_plan_splits_metric(const struct ks_plan *plan, const struct ks_want *want);
/* Writes the plan's members into an open object. Workloads record it, and `plan` prints it. */
void ks_plan_json(struct ks_json *json, const struct ks_plan *plan);
/* The counters of all passes, once each. free() releases `at`. */
ks_counter_list ks_plan_all_counters(const struct ks_plan *plan);

/* Sorts counters as in a pass, and removes repeats. */
void ks_counters_sort(ks_counter_list *counters);
/* Appends the names with spaces between, and a run of channels as `TCC_HIT[0-127]`. */
void ks_buf_counters(struct ks_buf *text, const ks_counter_list *counters);

#endif
