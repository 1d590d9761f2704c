/* Sets: the named choices of metrics that `--set` collects, from the catalog's `sets` sections. */
#ifndef KS_CATALOG_SETS_H
#define KS_CATALOG_SETS_H

#include "catalog/chip.h"

struct ks_set {
    const char *name;
    const char *title;
    const char *about;    /* NULL if there is none */
    ks_yaml_list metrics; /* for ks_set_selector */
    bool verdicts;        /* it also collects what the verdicts and the rules read */
    const struct ks_yaml *source;
};

typedef KS_VEC(struct ks_set) ks_set_list;

/* The key or id that one of a set's `metrics` names. */
static inline const char *ks_set_selector(const struct ks_yaml *entry)
{
    return ks_is_digit(*ks_yaml_key(entry)) ? ks_yaml_key(entry) : ks_yaml_text(entry);
}

/*
 * The sets of a chip. A set with the name of an earlier one adds its metrics to that one, unless it
 * comes from a file of rocprof-compute's, which replaces it.
 */
void ks_sets_load(ks_set_list *sets, const struct ks_chip *chip);
void ks_sets_free(ks_set_list *sets);

/* NULL if there is none of that name. */
struct ks_set *ks_sets_find(const ks_set_list *sets, const char *name);

#endif
