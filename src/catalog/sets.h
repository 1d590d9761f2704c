/* Sets: the named choices of metrics that `--set` collects, from the catalog's `sets` sections. */
#ifndef KS_CATALOG_SETS_H
#define KS_CATALOG_SETS_H

#include "catalog/chip.h"

struct ks_set {
    const char *name;
    const char *title;
    const char *about;    /* NULL if there is none */
    ks_yaml_list metrics; /* scalars, each the key of a metric */
    bool verdicts;        /* it also collects what the verdicts and the rules read */
    const struct ks_yaml *source;
};

typedef KS_VEC(struct ks_set) ks_set_list;

/* The sets of a chip. A set with the name of an earlier one adds its metrics to that one. */
void ks_sets_load(ks_set_list *sets, const struct ks_chip *chip);
void ks_sets_free(ks_set_list *sets);

/* NULL if there is none of that name. */
struct ks_set *ks_sets_find(const ks_set_list *sets, const char *name);

#endif
