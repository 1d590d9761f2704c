/*
 * The answers about a run: each kernel's verdict, findings and place under the roofline. They do
 * not depend on -n or -b, nor on the number of threads.
 *
 * Compile as soon as the device is known; `facts.program` then tells which counters are wanted.
 * Run once that is bound and the launches are selected. All zero is a diagnosis that was not asked
 * for.
 */
#ifndef KS_ANALYSIS_DIAGNOSIS_H
#define KS_ANALYSIS_DIAGNOSIS_H

#include "analysis/roofline.h"
#include "analysis/verdict.h"

struct ks_finding {
    const struct ks_rule *rule;
    const struct ks_kernel *kernel;
    const char *message;
    const char *advice;          /* "" if the rule has none */
    const char *const *evidence; /* keys of metrics that have values; it ends with NULL */
    double saves;                /* at most this fraction of the kernel's time; or KS_ABSENT */
    double saved_ns;             /* the same, over all its launches */
};

/* Of all time: what it can save, or where that is unknown, what its kernel takes. */
static inline double ks_finding_pct(const struct ks_finding *finding)
{
    return finding->kernel->pct * (isnan(finding->saves) ? 1 : finding->saves);
}

/* Views put a rule whose findings add up to less than this after the others. */
#define KS_MINOR_PCT 1.0

enum ks_answers {
    KS_CAUTIONS_ONLY, /* which become notes of the profile; there are no verdicts */
    KS_VERDICTS,
    KS_VERDICTS_AND_ROOFLINE
};

struct ks_diagnosis {
    struct ks_verdict *verdicts; /* by position in the selection; NULL if it has not run */
    /* By `saved_ns`; those with none follow, by their kernel's time and the catalog's order. */
    KS_VEC(struct ks_finding) findings;
    struct ks_judge judge; /* has the units */
    struct ks_roofline roofline;
    ks_words lacking; /* counters for want of which the first kernel with no verdict lacks loads */

    bool compiled;
    enum ks_answers answers;
    struct ks_facts facts;
    KS_VEC(struct ks_citation) citations;
    double *loads;
    KS_VEC(void *) blocks; /* that hold the findings' text */
};

/* It must not move; the chip and device must outlive it. Free it even if this fails. */
int ks_diagnosis_compile(struct ks_diagnosis *diagnosis, const struct ks_catalog *catalog,
                         const struct ks_chip *chip, const struct ks_device *device,
                         enum ks_answers answers, struct ks_error *err);
int ks_diagnosis_run(struct ks_diagnosis *diagnosis, const struct ks_catalog *catalog,
                     struct ks_profile *profile, const struct ks_selection *selection,
                     struct ks_error *err);
void ks_diagnosis_free(struct ks_diagnosis *diagnosis);

#endif
