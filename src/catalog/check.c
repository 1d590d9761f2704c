#include "catalog/check.h"

#include "catalog/counters.h"
#include "catalog/schema.h"
#include "catalog/select.h"
#include "catalog/sets.h"
#include "catalog/upstream.h"

/* Where each name was first defined. */
struct register_of {
    struct ks_strset names;
    ks_yaml_list places;
};

static void register_free(struct register_of *known)
{
    ks_strset_free(&known->names);
    free(known->places.at);
    *known = (struct register_of){0};
}

/* Takes `name`, which is from ks_format. */
static void define(struct register_of *known, char *name, const struct ks_yaml *node,
                   const struct ks_chip *chip, struct ks_problems *problems)
{
    uint32_t id = ks_strset_add(&known->names, ks_str_of(name));

    if (id == known->places.count)
        KS_PUSH(known->places, node);
    else
        ks_problems_at(problems, chip->arch, node, "duplicate %s; the first is at %s:%u", name,
                       ks_yaml_file(known->places.at[id]), known->places.at[id]->line);
    free(name);
}

/* Repeats within one map are the schema's to find. */
static void define_members(struct register_of *known, const char *kind, const struct ks_yaml *map,
                           const struct ks_chip *chip, struct ks_problems *problems)
{
    KS_YAML_EACH (member, map)
        if (ks_chip_applies(chip, member) && ks_chip_pick(chip, member) != NULL &&
            ks_yaml_get(map, ks_yaml_key(member)) == member)
            define(known, ks_format("%s %s", kind, ks_yaml_key(member)), member, chip, problems);
}

static void define_metrics(struct register_of *known, const struct ks_yaml *table,
                           const struct ks_chip *chip, struct ks_problems *problems)
{
    const struct ks_yaml *metrics = ks_yaml_get(table, "metrics");

    KS_YAML_EACH (metric, metrics)
        if (ks_chip_applies(chip, metric) && ks_yaml_get(metrics, ks_yaml_key(metric)) == metric)
            define(known, ks_format("key %s", ks_yaml_key(metric)), metric, chip, problems);
}

static void check_document(struct register_of *known, const struct ks_yaml *document,
                           const struct ks_chip *chip, struct ks_problems *problems)
{
    const struct ks_yaml *panel = ks_yaml_get(document, "panel");
    const char *chips = ks_yaml_text(ks_yaml_get(document, "chips"));
    char *term = ks_format("term for %s:", chips ? chips : "these chips");
    struct register_of tables = {0};

    /* A file that gives no title adds to a panel, and a file for fewer chips may replace a term. */
    if (ks_chip_text(chip, panel, "title"))
        define(known, ks_format("panel id %s", ks_chip_text(chip, panel, "id")), panel, chip,
               problems);
    define_members(known, term, ks_yaml_get(document, "terms"), chip, problems);
    KS_YAML_EACH (table, ks_yaml_get(document, "tables")) {
        if (!ks_chip_applies(chip, table))
            continue;
        define(&tables, ks_format("table id %s", ks_chip_text(chip, table, "id")), table, chip,
               problems);
        define_metrics(known, table, chip, problems);
    }
    register_free(&tables);
    free(term);
}

/* A user's files may define again what the built-in ones do, but not what each other do. */
static void check_definitions(const struct ks_chip *chip, struct ks_problems *problems)
{
    struct register_of known = {0};

    for (size_t i = 0; i < chip->documents.count; i++) {
        if (i == chip->builtin_count)
            register_free(&known);
        check_document(&known, chip->documents.at[i], chip, problems);
    }
    register_free(&known);
}

static void check_upstream_panel(struct register_of *known, const struct ks_yaml *panel,
                                 const struct ks_chip *chip, struct ks_problems *problems)
{
    struct ks_strset names = {0};

    define(known, ks_format("panel id %s", ks_chip_text(chip, panel, "id")), panel, chip, problems);
    KS_YAML_EACH (source, ks_yaml_get(panel, "data source")) {
        const struct ks_yaml *table = ks_yaml_get(source, "metric_table");
        const char *id = ks_chip_text(chip, table, "id");
        struct register_of rows = {0};

        if (id)
            define(known, ks_format("table id %s", id), table, chip, problems);
        KS_YAML_EACH (metric, ks_yaml_get(table, "metric")) {
            define(&rows, ks_format("metric '%s'", ks_yaml_key(metric)), metric, chip, problems);
            ks_strset_add(&names, ks_str_of(ks_yaml_key(metric)));
        }
        register_free(&rows);
    }
    KS_YAML_EACH (text, ks_yaml_get(panel, "metrics_description"))
        if (ks_strset_find(&names, ks_str_of(ks_yaml_key(text))) == KS_NO_ID)
            ks_problems_at(problems, chip->arch, text,
                           "orphaned description: the panel has no metric '%s'", ks_yaml_key(text));
    ks_strset_free(&names);
}

static void check_upstream(const struct ks_chip *chip, struct ks_problems *problems)
{
    struct register_of known = {0};

    KS_EACH (fault, chip->faults)
        ks_problems_add(problems, chip->arch, *fault);
    KS_EACH (document, chip->upstream)
        if (ks_chip_text(chip, ks_upstream_panel(*document), "id"))
            check_upstream_panel(&known, ks_upstream_panel(*document), chip, problems);
    register_free(&known);
}

static void check_table(const struct ks_table *table, const struct ks_chip *chip,
                        struct ks_problems *problems)
{
    struct register_of ids = {0};

    KS_EACH (row, table->metrics) {
        const struct ks_metric *metric = *row;
        bool computes = metric->as_written || metric->formula || metric->peak || metric->same_as ||
                        metric->columns.count || ks_yaml_get(metric->source, "formula");

        define(&ids, ks_format("id %u.%u.%u", table->panel->id, table->id, metric->index),
               metric->source, chip, problems);
        /* In rocprof-compute's files, a row for each channel has no name to be described under. */
        if ((!metric->about || !*metric->about) && !(metric->as_written && table->each))
            ks_problems_at(problems, chip->arch, metric->source, "missing description for %s",
                           metric->as_written ? metric->name : metric->key);
        if (!computes)
            ks_problems_at(problems, chip->arch, metric->source,
                           "orphaned description: %s has no `formula`, `columns` or `is`",
                           metric->key);
    }
    register_free(&ids);
}

static void check_sets(const struct ks_chip *chip, struct ks_problems *problems)
{
    ks_set_list sets;
    struct ks_error err;

    ks_sets_load(&sets, chip);
    KS_EACH (set, sets) {
        if (!set->metrics.count)
            ks_problems_at(problems, chip->arch, set->source, "set %s names no metric", set->name);
        KS_EACH (entry, set->metrics) {
            const char *selector = ks_set_selector(*entry);

            if (!ks_chip_metric(chip, ks_str_of(selector)) &&
                ks_selector_check(chip, selector, &err))
                ks_problems_at(problems, chip->arch, *entry, "set %s names %s, which is no metric",
                               set->name, selector);
        }
    }
    ks_sets_free(&sets);
}

/* The chips that the catalog lists, and those that only rocprof-compute's folders name. */
static void list_chips(const struct ks_catalog *catalog, struct ks_strset *names, size_t *listed)
{
    ks_yaml_list architectures = {0};

    ks_catalog_architectures(catalog, &architectures);
    KS_EACH (entry, architectures)
        ks_strset_add(names, ks_str_of(ks_yaml_key(*entry)));
    *listed = names->count;
    KS_EACH (file, catalog->upstream)
        if (file->arch)
            ks_strset_add(names, ks_str_of(file->arch));
    free(architectures.at);
}

static void check_chip(struct ks_checker *checker)
{
    const struct ks_chip *chip = &checker->chip;

    check_definitions(chip, checker->problems);
    check_upstream(chip, checker->problems);
    KS_EACH (panel, chip->panels)
        KS_EACH (table, (*panel)->tables)
            check_table(*table, chip, checker->problems);
    check_sets(chip, checker->problems);
    ks_check_formulas(checker);
}

size_t ks_catalog_check(const struct ks_catalog *catalog, ks_chip_check_fn *also,
                        struct ks_problems *problems)
{
    struct ks_counters counters = {0};
    struct ks_checker checker = {.catalog = catalog, .problems = problems, .counters = &counters};
    struct ks_strset names = {0};
    size_t listed;

    ks_schema_check(catalog, 0, problems);
    list_chips(catalog, &names, &listed);

    size_t count = names.count;
    for (uint32_t i = 0; i < count; i++) {
        const char *arch = ks_strset_text(&names, i);
        struct ks_error err;

        if (ks_chip_load(&checker.chip, catalog, i < listed ? NULL : "amd", arch, &err) ||
            ks_counters_load(&counters, &checker.chip, &err)) {
            ks_problems_add(problems, arch, err.text);
        } else {
            check_chip(&checker);
            also(&checker);
        }
        ks_counters_free(&counters);
        ks_chip_free(&checker.chip);
    }
    ks_check_finish(&checker);
    ks_strset_free(&names);
    return count;
}
