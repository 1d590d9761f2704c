/*
 * The part of `catalog check` that reads formulas: syntax, cycles, and names that mean nothing.
 *
 * What a metric needs, its chip must have. A rule, a chart or a term that no metric reaches is
 * shared more loosely: a name in one is only a *doubt*, which any chip that has it clears.
 */
#ifndef KS_CATALOG_CHECK_NAMES_H
#define KS_CATALOG_CHECK_NAMES_H

#include "catalog/chip.h"
#include "catalog/problems.h"

struct ks_checker {
    const struct ks_catalog *catalog;
    struct ks_problems *problems;
    struct ks_chip chip; /* in hand */
    struct ks_counters *counters;

    struct ks_strset cleared; /* a file and a name */
    KS_VEC(struct ks_doubt) doubts;
    struct ks_arena arena;
};

/* Checks every formula and key that applies to the chip in hand. */
void ks_check_formulas(struct ks_checker *checker);
/* Raises a doubt about `name` if the chip in hand lacks it, and clears that doubt if not. */
void ks_check_mention(struct ks_checker *checker, const char *name, const struct ks_yaml *source);
/* After the last chip: the doubts that are left become problems. */
void ks_check_finish(struct ks_checker *checker);

#endif
