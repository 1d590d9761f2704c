/*
 * Checks on a comparison, for continuous integration. Each applies to every selected kernel, and
 * one that lacks a kernel or a value to judge is undecided: it never passes by default.
 */
#ifndef KS_ANALYSIS_CHECKS_H
#define KS_ANALYSIS_CHECKS_H

#include "analysis/compare.h"

/* In rising order of precedence. */
enum ks_outcome { KS_PASSED, KS_UNDECIDED, KS_FAILED };

/* As JSON gives them. */
extern const char *const ks_outcome_names[3];

/* It fails where `subject RELATION limit` is true. */
struct ks_check {
    const char *text; /* as the user would type it */
    const char *key;  /* a metric's key or id; NULL for the kernel's median time */
    const char *cell; /* such as "max"; NULL for the metric's main value */
    bool of_change;   /* the subject is the change from the base, in percent */
    bool below, equal, above;
    double limit;
};

typedef KS_VEC(struct ks_check) ks_checks;

/* These read the values of --max-slowdown and --fail-if. Strings go in `arena`. */
int ks_check_parse_slowdown(struct ks_check *check, const char *text, struct ks_arena *arena,
                            struct ks_error *err);
int ks_check_parse(struct ks_check *check, const char *text, struct ks_arena *arena,
                   struct ks_error *err);

/* A kernel that did not pass. */
struct ks_objection {
    const struct ks_match *pair;
    enum ks_outcome outcome;
    double value; /* the subject; KS_ABSENT if undecided */
    const char *reason;
};

struct ks_check_result {
    const struct ks_check *check;
    enum ks_outcome outcome;
    size_t counts[3];                       /* of kernels, by outcome */
    KS_VEC(struct ks_objection) objections; /* failures first */
};

/* A comparison with its checks: everything that a report shows about two runs. */
struct ks_checked {
    struct ks_comparison comparison;
    KS_VEC(struct ks_check_result) results;
    enum ks_outcome outcome;
};

/* Checks `checked->comparison`. A key that neither run has is an error. */
int ks_checks_run(struct ks_checked *checked, const ks_checks *checks, struct ks_error *err);
/* Frees the comparison too. */
void ks_checked_free(struct ks_checked *checked);

#endif
