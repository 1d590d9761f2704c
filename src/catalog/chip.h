/*
 * The catalog as it applies to one chip: its documents, terms, panels, tables and metrics, with the
 * choices between chips made. Strings point into the catalog, which must outlive the chip. Formulas
 * are still text; `struct ks_scope` expands them.
 */
#ifndef KS_CATALOG_CHIP_H
#define KS_CATALOG_CHIP_H

#include "base/buf.h"
#include "base/strset.h"
#include "catalog/catalog.h"

struct ks_column {
    const char *key; /* as in JSON's "values" */
    const char *name;
    const char *unit;
    const char *formula;
};

struct ks_metric {
    const char *key;
    const char *name;
    const char *about;   /* NULL if there is none; so too below */
    const char *unit;    /* without "per kernel" */
    const char *formula; /* for one launch */
    const char *peak;
    const char *same_as; /* the key of the metric that it shows again */
    KS_VEC(struct ks_column) columns;
    bool unbounded;
    bool as_written; /* it comes from a panel file of rocprof-compute's */
    unsigned index;
    const struct ks_table *table;
    const struct ks_yaml *source;
};

struct ks_table {
    unsigned id;
    const char *title;
    const char *each;  /* a formula for how many times its metric repeats, or NULL */
    const char *parts; /* the same for how many of those rows belong together */
    bool quartiles;
    bool in_summary;
    KS_VEC(struct ks_metric *) metrics;
    const struct ks_panel *panel;
    const struct ks_yaml *source;
};

/* Three panels hold no metrics, and one is made on demand for a profile's raw counters. */
enum { KS_PANEL_KERNELS = 0, KS_PANEL_SYSTEM = 1, KS_PANEL_HOTSPOTS = 21, KS_PANEL_COUNTERS = 99 };

struct ks_panel {
    unsigned id;
    const char *title;
    const char *alias;
    KS_VEC(struct ks_table *) tables;
};

typedef KS_VEC(struct ks_panel *) ks_panel_list;

struct ks_term {
    const char *formula;
    const struct ks_yaml *source;
};

struct ks_chip {
    const char *vendor;
    const char *arch;
    const struct ks_yaml *entry; /* under `architectures`; NULL if the catalog lacks the chip */
    ks_yaml_list documents;      /* those that apply */
    size_t builtin_count;        /* of those */
    ks_yaml_list aliases;

    struct ks_strset term_names;
    KS_VEC(struct ks_term) terms; /* by name; a later definition replaces an earlier one */
    ks_panel_list panels;         /* by id */
    struct ks_strset metric_keys;
    KS_VEC(struct ks_metric *) metrics; /* by key; the first of that key */

    /*
     * rocprof-compute's panel files take the place of the built-in panels. The built-in metrics
     * stay in `metrics`, so formulas and rules that name a key still mean those.
     */
    KS_VEC(struct ks_yaml *) upstream;
    ks_panel_list replaced;
    ks_words faults;          /* why some of their formulas have been left out */
    bool upstream_lacks_chip; /* there are such files, but only for other chips */
    struct ks_arena arena;
};

/*
 * `vendor` may be NULL if the catalog lists `arch`. A chip that it does not list still gets the
 * documents for its vendor. Call ks_chip_free even if this fails.
 */
int ks_chip_load(struct ks_chip *chip, const struct ks_catalog *catalog, const char *vendor,
                 const char *arch, struct ks_error *err);
/* The same for a name that a user typed: one that the catalog does not list is an error. */
int ks_chip_load_listed(struct ks_chip *chip, const struct ks_catalog *catalog, const char *arch,
                        struct ks_error *err);
void ks_chip_free(struct ks_chip *chip);

/* Whether the `chips` of a map, if it has any, select this chip. */
bool ks_chip_applies(const struct ks_chip *chip, const struct ks_yaml *map);
/* `value`; or if it is a map from selectors to values, this chip's, or NULL. */
const struct ks_yaml *ks_chip_pick(const struct ks_chip *chip, const struct ks_yaml *value);
/* The text of a map's member on this chip, or NULL. */
const char *ks_chip_text(const struct ks_chip *chip, const struct ks_yaml *map, const char *key);
/* Whether a map's member is `true` on this chip, in any letter case. */
bool ks_chip_flag(const struct ks_chip *chip, const struct ks_yaml *map, const char *key);
/* Appends the members or items of each section of this name, less those for other chips. */
void ks_chip_section(const struct ks_chip *chip, const char *name, ks_yaml_list *found);
/* The same for sections that are maps: a later member takes the place of one with its key. */
void ks_chip_named(const struct ks_chip *chip, const char *name, ks_yaml_list *found);

const struct ks_metric *ks_chip_metric(const struct ks_chip *chip, struct ks_str key);

/* Replaces the text of `name`, a counter, with the spelling that all its aliases share. */
void ks_chip_canonical_counter(const struct ks_chip *chip, struct ks_buf *name);

#endif
