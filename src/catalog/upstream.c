#include "catalog/upstream.h"

#include "base/text.h"
#include "catalog/panels.h"
#include "catalog/scope.h"

struct loader {
    struct ks_chip *chip;
    struct ks_strset keys; /* given out so far */
    struct ks_error *err;

    const struct ks_yaml *descriptions; /* of the panel in hand */
    const struct ks_yaml *header;       /* of the table in hand */
    const char *placeholder;            /* such as `::_1`, or NULL */
};

/* A folder such as `gfx115x` serves several chips. */
static bool is_for(const char *pattern, const char *arch)
{
    size_t size = strlen(pattern);

    return size == strlen(arch) &&
           !strncasecmp(pattern, arch, size - (size > 3 && pattern[size - 1] == 'x'));
}

int ks_upstream_read(struct ks_chip *chip, const struct ks_catalog *catalog, struct ks_error *err)
{
    bool any_panel = false;
    bool own_panel = false;

    KS_EACH (file, catalog->upstream) {
        any_panel |= file->is_panel;
        if (file->arch ? !is_for(file->arch, chip->arch) : strcmp(chip->vendor, "amd") != 0)
            continue;

        struct ks_yaml *document = ks_yaml_load(file->path, err);
        if (!document)
            return -1;
        KS_PUSH(chip->upstream, document);
        own_panel |= file->is_panel;
    }
    chip->upstream_lacks_chip = any_panel && !own_panel;
    return 0;
}

static const char *replaced(struct ks_arena *arena, const char *text, const char *old,
                            const char *with)
{
    struct ks_buf result = {0};

    if (!*old || !strstr(text, old))
        return text;
    for (const char *at; (at = strstr(text, old)); text = at + strlen(old))
        ks_buf_printf(&result, "%.*s%s", (int)(at - text), text, with);
    ks_buf_puts(&result, text);
    text = ks_arena_copy(arena, result.at, result.count);
    ks_buf_free(&result);
    return text;
}

static bool is_one_of(const char *word, const char *const *list)
{
    while (*list && strcasecmp(word, *list) != 0)
        list++;
    return *list != NULL;
}

static const char *text_of(const struct ks_yaml *map, const char *key)
{
    return ks_yaml_text(ks_yaml_get(map, key));
}

/* `(Req + $normUnit)` is "Req": the rest is added to the unit of any formula that uses $denom. */
static const char *plain_unit(struct ks_arena *arena, const char *written)
{
    static const char *const shares[] = {"pct", "percent", NULL};
    const char *variable = strstr(written, "$normUnit");

    if (!variable)
        return is_one_of(written, shares) ? "%" : strcmp(written, "None") ? written : "";

    const char *start = written + (*written == '(');
    struct ks_str unit = ks_str_trim((struct ks_str){start, (size_t)(variable - start)});
    unit.size -= ks_str_ends(unit, "+") ? 1 : ks_str_ends(unit, "per") ? strlen("per") : 0;
    unit = ks_str_trim(unit);
    return ks_arena_copy(arena, unit.at, unit.size);
}

static const struct ks_column *find_column(const struct ks_metric *metric, const char *key)
{
    KS_EACH (column, metric->columns)
        if (!strcmp(column->key, key))
            return column;
    return NULL;
}

/* `expr` is about one launch, and is shown as its spread. */
static void add_spread(struct ks_chip *chip, struct ks_metric *metric, const char *formula)
{
    static const struct {
        const char *key, *name, *before, *after;
    } parts[] = {
        {"avg", "Avg", "", ""},
        {"min", "Min", "MIN(", ")"},
        {"q1", "Q1", "QUANTILE(", ", 0.25)"},
        {"median", "Median", "MEDIAN(", ")"},
        {"q3", "Q3", "QUANTILE(", ", 0.75)"},
        {"max", "Max", "MAX(", ")"},
    };

    for (size_t i = 0; i < KS_COUNT(parts); i++)
        if (!find_column(metric, parts[i].key))
            KS_PUSH(metric->columns, {parts[i].key, parts[i].name, NULL,
                                      ks_arena_format(&chip->arena, "%s%s%s", parts[i].before,
                                                      formula, parts[i].after)});
}

/* The formula of a field in the catalog's terms, or NULL if the field has none. */
static const char *formula_of(struct loader *l, const struct ks_yaml *field, const char *level)
{
    static const char *const labels[] = {"unit",       "units",       "tips",   "alias",
                                         "coll_level", "description", "xfer",   "coherency",
                                         "type",       "transaction", "target", NULL};
    static const char *const nothing[] = {"None", "false", "N/A", "", NULL};
    struct ks_arena *arena = &l->chip->arena;
    const char *text = ks_yaml_text(field);

    if (!text || is_one_of(ks_yaml_key(field), labels) || is_one_of(text, nothing))
        return NULL;
    if (level)
        text =
            replaced(arena, text, "SQ_ACCUM_PREV_HIRES", ks_arena_format(arena, "%s_ACCUM", level));
    return l->placeholder ? replaced(arena, text, l->placeholder, "i") : text;
}

static void add_column(struct loader *l, struct ks_metric *metric, const char *field,
                       const char *formula)
{
    static const char *const averages[] = {"value", "mean", "avg", NULL};
    const char *title = strcmp(field, "pop") ? text_of(l->header, field) : "% of peak";
    const char *key = is_one_of(field, averages) ? "avg"
                      : !strcmp(field, "pop")    ? "pct_of_peak"
                                                 : field;

    if (!strcmp(field, "expr"))
        add_spread(l->chip, metric, formula);
    else
        KS_PUSH(metric->columns,
                {find_column(metric, key) ? field : key, title ? title : field, NULL, formula});
}

/* Puts the average first, as the row's main value; and gives `pop: true` its formula. */
static void finish_columns(struct ks_chip *chip, struct ks_metric *metric)
{
    if (metric->columns.count == (size_t)(find_column(metric, "peak") != NULL))
        KS_PUSH(metric->columns, {"avg", "Avg", NULL, NULL});

    const struct ks_column *found = find_column(metric, "avg");
    struct ks_column avg = found ? *found : (struct ks_column){0};
    if (found) {
        memmove(metric->columns.at + 1, metric->columns.at,
                (size_t)(found - metric->columns.at) * sizeof avg);
        metric->columns.at[0] = avg;
    }

    const struct ks_column *peak = find_column(metric, "peak");
    if (peak && (strcmp(metric->unit, "%") != 0 || strcmp(peak->formula, "100") != 0))
        metric->peak = peak->formula;
    KS_EACH (column, metric->columns)
        if (column->formula && !strcasecmp(column->formula, "true"))
            column->formula =
                avg.formula && peak
                    ? ks_arena_format(&chip->arena, "100 * (%s) / (%s)", avg.formula, peak->formula)
                    : NULL;
}

/* What `is` passes on is not filled in yet. */
static bool is_called(const struct ks_chip *chip, const struct ks_metric *metric, const char *name)
{
    for (size_t steps = 0; metric && !metric->name && steps < chip->metrics.count; steps++)
        metric = metric->same_as ? ks_chip_metric(chip, ks_str_of(metric->same_as)) : NULL;
    return metric && metric->name && !strcasecmp(metric->name, name);
}

/* The built-in metric that has this name in the table of the same id, or NULL. */
static const struct ks_metric *counterpart(const struct ks_chip *chip, const struct ks_table *table,
                                           const char *name)
{
    KS_EACH (panel, chip->replaced)
        KS_EACH (other, (*panel)->tables)
            if ((*panel)->id == table->panel->id && (*other)->id == table->id)
                KS_EACH (metric, (*other)->metrics)
                    if (table->each ? (*other)->each != NULL : is_called(chip, *metric, name))
                        return *metric;
    return NULL;
}

/* A key that no other row has: `wanted`, or one made of the panel and the name. */
static const char *unique_key(struct loader *l, const struct ks_table *table, const char *wanted,
                              const char *name)
{
    const struct ks_panel *panel = table->panel;
    struct ks_buf key = {0};

    if (wanted && ks_strset_find(&l->keys, ks_str_of(wanted)) == KS_NO_ID) {
        ks_buf_puts(&key, wanted);
    } else {
        if (panel->alias)
            ks_buf_printf(&key, "%s.", panel->alias);
        else
            ks_buf_printf(&key, "panel%u.", panel->id);
        ks_buf_slug(&key, name);
    }

    while (ks_strset_find(&l->keys, ks_buf_view(&key)) != KS_NO_ID)
        ks_buf_printf(&key, "_%u_%zu", table->id, table->metrics.count);
    ks_strset_add(&l->keys, ks_buf_view(&key));
    wanted = ks_arena_copy(&l->chip->arena, key.at, key.count);
    ks_buf_free(&key);
    return wanted;
}

static const char *first_of(const char *a, const char *b)
{
    return a ? a : b;
}

static int load_metric(struct loader *l, struct ks_table *table, const struct ks_yaml *node,
                       const struct ks_yaml *extras)
{
    const char *label = ks_yaml_key(node);
    const char *name = first_of(text_of(extras, "name"), table->each ? table->title : label);
    const struct ks_metric *ours = counterpart(l->chip, table, name);
    const char *key = first_of(text_of(extras, "key"), ours ? ours->key : NULL);
    struct ks_metric *metric =
        ks_panels_metric(l->chip, table, unique_key(l, table, key, name), node);
    const char *unit = first_of(text_of(node, "unit"), text_of(node, "units"));

    metric->name = name;
    metric->as_written = true;
    metric->about = first_of(text_of(extras, "about"),
                             first_of(text_of(l->descriptions, label), text_of(node, "tips")));
    metric->unit = unit ? plain_unit(&l->chip->arena, unit) : "";
    metric->unbounded =
        extras ? ks_chip_flag(l->chip, extras, "unbounded") : ours && ours->unbounded;
    KS_YAML_EACH (field, node) {
        const char *formula = formula_of(l, field, text_of(node, "coll_level"));
        const char *otherwise =
            formula_of(l, ks_yaml_get(ks_yaml_get(extras, "otherwise"), ks_yaml_key(field)), NULL);

        if (formula && otherwise)
            formula = ks_arena_format(&l->chip->arena, "either(%s, %s)", formula, otherwise);
        if (formula)
            add_column(l, metric, ks_yaml_key(field), formula);
    }
    finish_columns(l->chip, metric);
    KS_EACH (column, metric->columns)
        column->unit = text_of(ks_yaml_get(extras, "units"), column->key);
    return ks_panels_number(l->chip, extras, "index", false, &metric->index, l->err);
}

static int load_table(struct loader *l, struct ks_panel *panel, const struct ks_yaml *node)
{
    const struct ks_yaml *metrics = ks_yaml_get(node, "metric");
    const struct ks_yaml *range = ks_yaml_get(metrics, "placeholder_range");
    const struct ks_yaml *repeat = ks_yaml_first(range);
    unsigned id = 0;

    if (ks_panels_number(l->chip, node, "id", true, &id, l->err))
        return -1;

    struct ks_table *table = ks_panels_table(l->chip, panel, id % KS_UPSTREAM_TABLES, node);
    table->title = first_of(text_of(node, "title"), panel->title);
    table->each = ks_yaml_text(repeat);
    l->header = ks_yaml_get(node, "header");
    l->placeholder = table->each ? ks_yaml_key(repeat) : NULL;
    KS_YAML_EACH (metric, metrics) {
        const struct ks_yaml *extras =
            ks_yaml_get(ks_yaml_get(node, KS_UPSTREAM_EXTRAS), ks_yaml_key(metric));

        if (metric == range)
            continue;
        if (table->each && table->metrics.count)
            return ks_yaml_fail(l->err, metric, "a table with `placeholder_range` has one metric");
        if (load_metric(l, table, metric, extras))
            return -1;
    }
    return 0;
}

static int load_panel(struct loader *l, const struct ks_yaml *node)
{
    struct ks_panel *panel = NULL;
    unsigned id = 0;

    if (ks_panels_number(l->chip, node, "id", true, &id, l->err))
        return -1;
    l->descriptions = ks_yaml_get(node, "metrics_description");
    KS_YAML_EACH (source, ks_yaml_get(node, "data source")) {
        const struct ks_yaml *table = ks_yaml_get(source, "metric_table");

        if (!ks_yaml_first(ks_yaml_get(table, "metric")))
            continue;
        if (!panel) {
            panel = ks_panels_panel(l->chip, id / KS_UPSTREAM_TABLES);
            panel->title = first_of(text_of(node, "title"), "");
            panel->alias = text_of(node, "alias");
            KS_EACH (ours, l->chip->replaced)
                if ((*ours)->id == panel->id && !panel->alias)
                    panel->alias = (*ours)->alias;
        }
        if (load_table(l, panel, table))
            return -1;
    }
    return 0;
}

/* As in rocprof-compute, of two files with one id the later counts. */
static bool is_superseded(const struct ks_chip *chip, size_t index)
{
    const char *id = text_of(ks_upstream_panel(chip->upstream.at[index]), "id");

    while (id && ++index < chip->upstream.count)
        if (!strcmp(id, first_of(text_of(ks_upstream_panel(chip->upstream.at[index]), "id"), "")))
            return true;
    return false;
}

int ks_upstream_load_panels(struct ks_chip *chip, struct ks_error *err)
{
    struct loader l = {.chip = chip, .err = err};
    bool replacing = false;
    int status = 0;

    for (size_t i = 0; i < chip->upstream.count && !status; i++) {
        const struct ks_yaml *panel = ks_upstream_panel(chip->upstream.at[i]);

        if (!panel || is_superseded(chip, i))
            continue;
        if (!replacing) {
            chip->replaced = chip->panels;
            chip->panels = (ks_panel_list){0};
            replacing = true;
        }
        status = load_panel(&l, panel);
    }
    ks_strset_free(&l.keys);
    return status;
}

static void drop_faulty(struct ks_chip *chip, struct ks_scope *scope, struct ks_metric *metric)
{
    int instance = metric->table->each ? KS_ANY_INSTANCE : KS_NO_INSTANCE;
    bool reported = false;
    struct ks_error err;

    KS_EACH (column, metric->columns) {
        if (ks_scope_check(scope, column->formula, metric->source, instance, &err) != KS_NO_ID)
            continue;
        if (!reported)
            KS_PUSH(chip->faults, ks_arena_strdup(&chip->arena, err.text));
        reported = true;
        if (metric->peak == column->formula)
            metric->peak = NULL;
        column->formula = NULL;
    }
}

void ks_upstream_drop_faulty(struct ks_chip *chip)
{
    struct ks_scope scope;

    ks_scope_init(&scope, chip, NULL, NULL, NULL);
    KS_EACH (panel, chip->panels)
        KS_EACH (table, (*panel)->tables)
            KS_EACH (metric, (*table)->metrics)
                if ((*metric)->as_written)
                    drop_faulty(chip, &scope, *metric);
    ks_scope_free(&scope);
}
