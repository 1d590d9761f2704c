#include "catalog/panels.h"

#include "base/number.h"
#include "catalog/upstream.h"

enum { ID_LIMIT = 1000000 };

struct ks_panel *ks_panels_panel(struct ks_chip *chip, unsigned id)
{
    KS_EACH (panel, chip->panels)
        if ((*panel)->id == id)
            return *panel;

    struct ks_panel *panel = KS_ARENA_NEW(&chip->arena, struct ks_panel, 1);
    *panel = (struct ks_panel){.id = id, .title = ""};
    KS_PUSH(chip->panels, panel);
    return panel;
}

struct ks_table *ks_panels_table(struct ks_chip *chip, struct ks_panel *panel, unsigned id,
                                 const struct ks_yaml *source)
{
    KS_EACH (table, panel->tables)
        if ((*table)->id == id)
            return *table;

    struct ks_table *table = KS_ARENA_NEW(&chip->arena, struct ks_table, 1);
    *table = (struct ks_table){.id = id, .title = "", .panel = panel, .source = source};
    KS_PUSH(panel->tables, table);
    return table;
}

static void append(struct ks_table *table, struct ks_metric *metric)
{
    size_t count = table->metrics.count;

    metric->index = count ? table->metrics.at[count - 1]->index + 1 : 0;
    metric->table = table;
    KS_PUSH(table->metrics, metric);
}

struct ks_metric *ks_panels_metric(struct ks_chip *chip, struct ks_table *table, const char *key,
                                   const struct ks_yaml *source)
{
    struct ks_metric *metric = KS_ARENA_NEW(&chip->arena, struct ks_metric, 1);

    *metric = (struct ks_metric){.key = key, .source = source};
    append(table, metric);
    if (ks_strset_add(&chip->metric_keys, ks_str_of(key)) == chip->metrics.count)
        KS_PUSH(chip->metrics, metric);
    return metric;
}

int ks_panels_number(const struct ks_chip *chip, const struct ks_yaml *map, const char *key,
                     bool required, unsigned *number, struct ks_error *err)
{
    const char *text = ks_chip_text(chip, map, key);
    uint64_t value;

    if (!text && !required)
        return 0;
    if (!text || !ks_parse_uint(ks_str_of(text), &value) || value >= ID_LIMIT)
        return ks_yaml_fail(err, map, "`%s` must be a whole number below %d", key, ID_LIMIT);
    *number = (unsigned)value;
    return 0;
}

/* Leaves `*text` alone if the member is absent. */
static void read_text(const struct ks_chip *chip, const struct ks_yaml *map, const char *key,
                      const char **text)
{
    const char *found = ks_chip_text(chip, map, key);

    if (found)
        *text = found;
}

static void load_column(const struct ks_chip *chip, struct ks_metric *metric,
                        const struct ks_yaml *node)
{
    struct ks_column column = {.key = ks_yaml_key(node), .name = ks_yaml_key(node)};

    if (ks_yaml_get(node, "formula")) {
        read_text(chip, node, "formula", &column.formula);
        read_text(chip, node, "name", &column.name);
        read_text(chip, node, "unit", &column.unit);
    } else {
        column.formula = ks_yaml_text(ks_chip_pick(chip, node));
    }
    KS_PUSH(metric->columns, column);
}

static void move(struct ks_metric *metric, struct ks_table *to)
{
    struct ks_table *from = (struct ks_table *)metric->table;
    size_t kept = 0;

    KS_EACH (other, from->metrics)
        if (*other != metric)
            from->metrics.at[kept++] = *other;
    from->metrics.count = kept;
    append(to, metric);
}

/*
 * The metric that a user's file defines again, ready to take the fields that `node` gives; or NULL.
 * It moves to the table that it is now written in.
 */
static struct ks_metric *redefined(struct ks_chip *chip, struct ks_table *table,
                                   const struct ks_yaml *node)
{
    struct ks_metric *metric = (void *)ks_chip_metric(chip, ks_str_of(ks_yaml_key(node)));

    if (!metric)
        return NULL;
    if (metric->table != table)
        move(metric, table);
    if (ks_yaml_get(node, "is"))
        metric->formula = metric->peak = metric->unit = metric->about = NULL;
    if (ks_yaml_get(node, "is") || ks_yaml_get(node, "columns") ||
        ks_chip_text(chip, node, "formula"))
        metric->columns.count = 0;
    metric->source = node;
    return metric;
}

static int load_metric(struct ks_chip *chip, struct ks_table *table, const struct ks_yaml *node,
                       const char *table_unit, bool may_redefine, struct ks_error *err)
{
    if (!ks_yaml_is(node, KS_YAML_MAP) || !*ks_yaml_key(node))
        return ks_yaml_fail(err, node, "a metric is written `key: {name: ..., formula: ...}`");

    struct ks_metric *metric = may_redefine ? redefined(chip, table, node) : NULL;

    if (!metric)
        metric = ks_panels_metric(chip, table, ks_yaml_key(node), node);
    read_text(chip, node, "is", &metric->same_as);
    if (table_unit && !metric->same_as)
        metric->unit = table_unit;
    read_text(chip, node, "name", &metric->name);
    read_text(chip, node, "about", &metric->about);
    read_text(chip, node, "unit", &metric->unit);
    read_text(chip, node, "formula", &metric->formula);
    read_text(chip, node, "peak", &metric->peak);
    if (ks_chip_text(chip, node, "unbounded"))
        metric->unbounded = ks_chip_flag(chip, node, "unbounded");
    KS_YAML_EACH (column, ks_yaml_get(node, "columns"))
        if (ks_chip_applies(chip, column))
            load_column(chip, metric, column);
    return ks_panels_number(chip, node, "index", false, &metric->index, err);
}

static int load_table(struct ks_chip *chip, struct ks_panel *panel, const struct ks_yaml *node,
                      bool may_redefine, struct ks_error *err)
{
    unsigned id = 0;

    if (ks_panels_number(chip, node, "id", true, &id, err))
        return -1;

    struct ks_table *table = ks_panels_table(chip, panel, id, node);
    read_text(chip, node, "title", &table->title);
    read_text(chip, node, "each", &table->each);
    read_text(chip, node, "parts", &table->parts);
    table->in_summary |= ks_chip_flag(chip, node, "summary");
    table->quartiles |= ks_chip_flag(chip, node, "quartiles");
    KS_YAML_EACH (metric, ks_yaml_get(node, "metrics"))
        if (ks_chip_applies(chip, metric) &&
            load_metric(chip, table, metric, ks_chip_text(chip, node, "unit"), may_redefine, err))
            return -1;
    if (table->each && table->metrics.count > 1)
        return ks_yaml_fail(err, node,
                            "a table with `each` has one metric; use `columns` for more");
    return 0;
}

static int load_document(struct ks_chip *chip, size_t index, struct ks_error *err)
{
    const struct ks_yaml *document = chip->documents.at[index];
    const struct ks_yaml *heading = ks_yaml_get(document, "panel");
    const struct ks_yaml *tables = ks_yaml_get(document, "tables");
    unsigned id = 0;

    if (!heading)
        return tables ? ks_yaml_fail(err, tables, "tables need a `panel: {id: N, title: T}`") : 0;
    if (ks_panels_number(chip, heading, "id", true, &id, err))
        return -1;

    struct ks_panel *panel = ks_panels_panel(chip, id);
    read_text(chip, heading, "title", &panel->title);
    read_text(chip, heading, "alias", &panel->alias);
    KS_YAML_EACH (table, tables)
        if (ks_chip_applies(chip, table) &&
            load_table(chip, panel, table, index >= chip->builtin_count, err))
            return -1;
    return 0;
}

/* Fills in what a metric takes from the one that it shows again, and from that one's original. */
static int inherit(const struct ks_chip *chip, struct ks_metric *metric, struct ks_error *err)
{
    const struct ks_metric *from = metric;

    for (size_t steps = 0; from->same_as; steps++) {
        const char *key = from->same_as;

        if (!(from = ks_chip_metric(chip, ks_str_of(key))))
            return ks_yaml_fail(err, metric->source, "`is` names %s, which %s lacks", key,
                                chip->arch);
        if (steps > chip->metrics.count)
            return ks_yaml_fail(err, metric->source, "`is` leads round a cycle through %s", key);
        metric->name = metric->name ? metric->name : from->name;
        metric->about = metric->about ? metric->about : from->about;
        metric->unit = metric->unit ? metric->unit : from->unit;
        metric->formula = metric->formula ? metric->formula : from->formula;
        metric->peak = metric->peak ? metric->peak : from->peak;
        metric->unbounded |= from->unbounded;
        if (!metric->columns.count)
            KS_EACH (column, from->columns)
                KS_PUSH(metric->columns, *column);
    }
    return 0;
}

static int by_panel_id(const void *a, const void *b, void *unused)
{
    (void)unused;
    return KS_ORDER((*(struct ks_panel *const *)a)->id, (*(struct ks_panel *const *)b)->id);
}

static int by_index(const void *a, const void *b, void *unused)
{
    (void)unused;
    return KS_ORDER((*(struct ks_metric *const *)a)->index, (*(struct ks_metric *const *)b)->index);
}

static void finish_table(struct ks_table *table)
{
    KS_SORT(table->metrics, by_index, NULL);
    KS_EACH (metric, table->metrics) {
        (*metric)->name = (*metric)->name ? (*metric)->name : (*metric)->key;
        (*metric)->unit = (*metric)->unit ? (*metric)->unit : "";
    }
}

static void finish_panels(ks_panel_list *panels)
{
    KS_SORT(*panels, by_panel_id, NULL);
    KS_EACH (panel, *panels)
        KS_EACH (table, (*panel)->tables)
            finish_table(*table);
}

static int load_documents(struct ks_chip *chip, size_t first, size_t end, struct ks_error *err)
{
    while (first < end)
        if (load_document(chip, first++, err))
            return -1;
    return 0;
}

int ks_panels_load(struct ks_chip *chip, struct ks_error *err)
{
    if (load_documents(chip, 0, chip->builtin_count, err) || ks_upstream_load_panels(chip, err) ||
        load_documents(chip, chip->builtin_count, chip->documents.count, err))
        return -1;
    KS_EACH (metric, chip->metrics)
        if (inherit(chip, *metric, err))
            return -1;
    finish_panels(&chip->panels);
    finish_panels(&chip->replaced);
    ks_upstream_drop_faulty(chip);
    return 0;
}

static int by_name(const void *a, const void *b, void *unused)
{
    (void)unused;
    return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

const struct ks_table *ks_panels_add_counters(struct ks_chip *chip,
                                              const struct ks_strset *counters)
{
    struct ks_panel *panel = ks_panels_panel(chip, KS_PANEL_COUNTERS);
    struct ks_table *table = ks_panels_table(chip, panel, 1, NULL);
    ks_words names = {0};

    panel->title = table->title = "Raw Counters";
    panel->alias = "counters";
    KS_EACH (name, *counters)
        if (!strchr(name->at, '`'))
            KS_PUSH(names, name->at);
    KS_SORT(names, by_name, NULL);
    KS_EACH (name, names) {
        struct ks_metric *metric =
            ks_panels_metric(chip, table, ks_arena_format(&chip->arena, "counter.%s", *name), NULL);

        metric->name = *name;
        metric->unit = "";
        metric->formula = ks_arena_format(&chip->arena, "`%s`", *name);
        metric->about = "As recorded, for one launch.";
        metric->unbounded = true;
    }
    free(names.at);
    return table;
}

static void free_panels(ks_panel_list *panels)
{
    KS_EACH (panel, *panels) {
        KS_EACH (table, (*panel)->tables) {
            KS_EACH (metric, (*table)->metrics)
                free((*metric)->columns.at);
            free((*table)->metrics.at);
        }
        free((*panel)->tables.at);
    }
    free(panels->at);
}

void ks_panels_free(struct ks_chip *chip)
{
    free_panels(&chip->panels);
    free_panels(&chip->replaced);
    free(chip->metrics.at);
    ks_strset_free(&chip->metric_keys);
}
