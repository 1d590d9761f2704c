/* What a metric means and how it is worked out; and for a profile, what went into its value. */
#ifndef KS_ANALYSIS_EXPLAIN_H
#define KS_ANALYSIS_EXPLAIN_H

#include "analysis/run.h"

struct ks_definition {
    const char *name;
    const char *written;  /* as the catalog has it; NULL if the chip cannot measure it */
    const char *expanded; /* down to counters and the specification; NULL if that is the same */
};

typedef KS_VEC(struct ks_definition) ks_definitions;

/* Over the selected launches that have it. A field of the specification has only `mean`. */
struct ks_operand_value {
    const char *name;
    const char *kind; /* "counter", "launch" or "spec" */
    const char *from; /* a pass, or where the field's value comes from; NULL if there is none */
    size_t launches;
    double sum, mean, min, max;
};

struct ks_explanation {
    const struct ks_chip *chip;
    const struct ks_metric *metric;
    const char *id;
    const char *key;
    bool normalised;
    ks_definitions formulas;   /* one, with no name; or one for each column */
    struct ks_definition peak; /* not `written` if there is none */
    ks_definitions terms;      /* all that those lead to, in order of appearance */
    ks_words counters;
    ks_words sets; /* that collect it */

    /* With no chip named: those that define it like this, and those that define it otherwise. */
    ks_words same_chips, other_chips;

    /* With a profile. */
    const struct ks_run *run;
    size_t row;
    KS_VEC(struct ks_operand_value) operands;
};

/* All zero is empty. The catalog, and any run, must outlive it. */
struct ks_explanations {
    struct ks_explanation *at;
    size_t count;
    size_t capacity;
    KS_VEC(struct ks_chip *) chips;
    struct ks_arena arena;
};

/*
 * Appends the metrics that `selector` takes in, as -b reads it. With NULL for `arch`, each is given
 * for every vendor that has it, as most of its chips define it. Failing those, as ks_explain_name.
 */
int ks_explain(struct ks_explanations *all, const struct ks_catalog *catalog, const char *arch,
               const char *selector, struct ks_error *err);
/* Appends the chip's rule, units or term of that name, if it has any. `word` must outlive `all`. */
void ks_explain_name(struct ks_explanations *all, const struct ks_chip *chip, const char *word);
/* Whether `word` names no metric of any chip, but something that ks_explain_name knows. */
bool ks_names_no_metric(const struct ks_catalog *catalog, const char *word);
/* Appends the metrics of a run; of a table with a row for each channel, only the first row. */
int ks_explain_run(struct ks_explanations *all, struct ks_run *run, struct ks_error *err);
void ks_explanations_free(struct ks_explanations *all);

#endif
