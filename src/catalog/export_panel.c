#include "catalog/export_panel.h"

#include <ctype.h>

#include "base/text.h"
#include "catalog/upstream.h"
#include "formula/pool.h"
#include "formula/print.h"

static const char placeholder[] = "::_1";

/* One cell of a row. */
struct field {
    const char *key;
    const char *heading;
    const char *text;
    const char *otherwise; /* for when `text` has no value; or NULL */
};

struct row {
    const struct ks_metric *metric;
    const char *label; /* unique in its table */
    KS_VEC(struct field) fields;
};

struct writer {
    struct ks_buf *out;
    struct ks_scope *scope;
    ks_yaml_list names;    /* the section upstream_names */
    ks_yaml_list headings; /* upstream_headings */
    struct ks_strset described;
    struct ks_buf descriptions;
    struct ks_error *err;
    bool failed;
};

/* To be safe, anything that YAML might take for a number, a truth value or syntax is quoted. */
static bool is_plain(const char *text)
{
    static const char *const words[] = {"null", "true", "false", "yes", "no",
                                        "on",   "off",  "y",     "n"};
    size_t size = strlen(text);

    for (size_t i = 0; i < KS_COUNT(words); i++)
        if (!strcasecmp(text, words[i]))
            return false;
    for (const char *c = text; *c; c++)
        if (*c < ' ' || *c > '~' || (*c == ':' && c[1] != ':' && c[1] != '_') || *c == '#')
            return false;
    return size && (isalpha((unsigned char)*text) || strchr("($", *text)) && text[size - 1] != ' ';
}

void ks_export_text(struct ks_buf *out, const char *text)
{
    if (is_plain(text))
        ks_buf_puts(out, text);
    else
        ks_buf_json_string(out, ks_str_of(text));
}

void ks_export_member(struct ks_buf *out, unsigned indent, const char *key, const char *text)
{
    ks_buf_repeat(out, " ", indent);
    ks_export_text(out, key);
    ks_buf_puts(out, text ? ": " : ":");
    if (text)
        ks_export_text(out, text);
    ks_buf_putc(out, '\n');
}

static const struct ks_yaml *member_named(const ks_yaml_list *members, const char *name)
{
    KS_EACH (member, *members)
        if (!strcmp(ks_yaml_key(*member), name))
            return *member;
    return NULL;
}

static bool spell(void *context, struct ks_buf *out, const char *name)
{
    const struct writer *w = context;
    const char *theirs = ks_yaml_text(member_named(&w->names, name));
    bool per_channel = ks_str_ends(ks_str_of(name), "[i]");

    if (theirs || !strcmp(name, "i"))
        ks_buf_puts(out, theirs ? theirs : placeholder);
    else if (per_channel)
        ks_buf_printf(out, "%.*s[%s]", (int)(strlen(name) - strlen("[i]")), name, placeholder);
    return theirs || per_channel || !strcmp(name, "i");
}

static ks_node_id expand(struct writer *w, const struct row *row, const char *formula)
{
    ks_node_id node =
        w->failed ? KS_NO_ID
                  : ks_scope_check(w->scope, formula, row->metric->source, KS_ANY_INSTANCE, w->err);

    w->failed = node == KS_NO_ID;
    return w->failed ? ks_graph_absent(&w->scope->graph, NULL) : node;
}

static ks_node_id reduce(struct ks_graph *graph, enum ks_op op, ks_node_id of, double fraction)
{
    return ks_graph_node(graph, of)->varies ? ks_graph_aggregate(graph, op, of, of, fraction) : of;
}

/* Adding `0 * value` changes no sum, but leaves out of both the launches that have no value. */
static ks_node_id pooled(struct ks_graph *graph, ks_node_id value)
{
    if (!ks_graph_node(graph, value)->varies)
        return value;

    struct ks_fraction parts = ks_formula_fraction(graph, value);
    if (parts.numerator == value && ks_graph_constant(graph, parts.denominator) == 1)
        return reduce(graph, KS_OP_AVG, value, 0);

    ks_node_id mask = ks_graph_binary(graph, KS_OP_MUL, ks_graph_number(graph, 0), value);
    ks_node_id above = ks_graph_binary(graph, KS_OP_ADD, parts.numerator, mask);
    ks_node_id below = ks_graph_binary(graph, KS_OP_ADD, parts.denominator, mask);
    return ks_graph_binary(graph, KS_OP_DIV, reduce(graph, KS_OP_SUM, above, 0),
                           reduce(graph, KS_OP_SUM, below, 0));
}

static const char *text_of(struct writer *w, const struct row *row, ks_node_id node)
{
    struct ks_buf text = {0};

    if (!ks_formula_print(&text, &w->scope->graph, node, spell, w) && !w->failed)
        w->failed = ks_yaml_fail(w->err, row->metric->source,
                                 "written out in full, %s passes the limit of %d KiB",
                                 row->metric->key, KS_PRINT_LIMIT >> 10);

    const char *copy = ks_arena_copy(&w->scope->arena, text.at, text.count);
    ks_buf_free(&text);
    return copy;
}

static ks_node_id first_choice(void *graph, ks_node_id id)
{
    return ks_graph_is_either(graph, id) ? ks_graph_node(graph, id)->operands[1] : KS_NO_ID;
}

/* rocprof-compute has no either(): it gets the first choice, and the extras get the whole. */
static void add_field(struct writer *w, struct row *row, const char *key, const char *heading,
                      ks_node_id whole)
{
    struct ks_graph *graph = &w->scope->graph;
    ks_node_id node = whole;

    for (ks_node_id before = KS_NO_ID; node != before;) {
        before = node;
        node = ks_graph_rewrite(graph, node, graph, first_choice, graph);
    }
    KS_PUSH(row->fields,
            {key, heading, text_of(w, row, node), node == whole ? NULL : text_of(w, row, whole)});
}

static void add_statistics(struct writer *w, struct row *row, ks_node_id value)
{
    static const char *const quartiles[][2] = {{"q1", "Q1"}, {"median", "Median"}, {"q3", "Q3"}};
    struct ks_graph *graph = &w->scope->graph;
    ks_node_id avg = pooled(graph, value);

    add_field(w, row, "avg", "Avg", avg);
    add_field(w, row, "min", "Min", reduce(graph, KS_OP_MIN, value, 0));
    add_field(w, row, "max", "Max", reduce(graph, KS_OP_MAX, value, 0));
    if (ks_metric_peak(row->metric)) {
        ks_node_id peak = pooled(graph, expand(w, row, ks_metric_peak(row->metric)));
        ks_node_id percent = ks_graph_binary(graph, KS_OP_DIV, peak, ks_graph_number(graph, 100));

        add_field(w, row, "peak", "Peak", peak);
        add_field(w, row, "pop", "Pct of Peak", ks_graph_binary(graph, KS_OP_DIV, avg, percent));
    }
    for (unsigned i = 0; i < KS_COUNT(quartiles) && row->metric->table->quartiles; i++)
        add_field(w, row, quartiles[i][0], quartiles[i][1],
                  reduce(graph, KS_OP_QUANTILE, value, (i + 1) / 4.0));
}

static void fill_row(struct writer *w, struct row *row)
{
    const struct ks_metric *metric = row->metric;
    ks_node_id first =
        expand(w, row, metric->columns.count ? metric->columns.at[0].formula : metric->formula);
    const char *unit = strcmp(metric->unit, "%") ? metric->unit : "pct";

    if (w->scope->normalised)
        unit = ks_arena_format(&w->scope->arena, "(%s + $normUnit)", metric->unit);
    if (!metric->columns.count)
        add_statistics(w, row, first);
    KS_EACH (column, metric->columns) {
        const char *heading =
            ks_yaml_text(ks_yaml_get(member_named(&w->headings, metric->key), column->key));

        add_field(w, row, strcmp(column->key, "pct_of_peak") ? column->key : "pop",
                  heading ? heading : column->name,
                  pooled(&w->scope->graph, expand(w, row, column->formula)));
    }
    KS_PUSH(row->fields, {"unit", "Unit", unit, NULL});
}

static const struct field *find_field(const struct row *row, const char *key)
{
    KS_EACH (field, row->fields)
        if (!strcmp(field->key, key))
            return field;
    return NULL;
}

/* rocprof-compute matches cells to headings by position, so every row has every field, in order. */
static void write_rows(struct writer *w, const struct row *rows, size_t count)
{
    struct row header = {0};

    for (size_t i = 0; i < count; i++)
        KS_EACH (field, rows[i].fields)
            if (strcmp(field->key, "unit") != 0 && !find_field(&header, field->key))
                KS_PUSH(header.fields, *field);
    KS_PUSH(header.fields, {"unit", "Unit", NULL, NULL});

    ks_buf_puts(w->out, "      header:\n        metric: Metric\n");
    KS_EACH (field, header.fields)
        ks_export_member(w->out, 8, field->key, field->heading);
    ks_buf_puts(w->out, "      metric:\n");
    for (size_t i = 0; i < count; i++) {
        ks_export_member(w->out, 8, rows[i].label, NULL);
        KS_EACH (column, header.fields) {
            const struct field *field = find_field(&rows[i], column->key);

            ks_export_member(w->out, 10, column->key, field ? field->text : "None");
        }
    }
    free(header.fields.at);
}

/* A member of the map `group`, which is opened unless it is `*open` already. */
static void write_extra(struct writer *w, const char **open, const char *group, const char *key,
                        const char *text)
{
    if (!text)
        return;
    if (strcmp(*open, group) != 0)
        ks_export_member(w->out, 10, group, NULL);
    ks_export_member(w->out, 12, key, text);
    *open = group;
}

/* Descriptions go by name within a panel, so a second metric of that name keeps its own here. */
static void write_extras(struct writer *w, const struct row *row, size_t position)
{
    const struct ks_metric *metric = row->metric;
    size_t before = w->described.count;
    const char *group = "";

    ks_export_member(w->out, 8, row->label, NULL);
    ks_export_member(w->out, 10, "key", metric->key);
    if (strcmp(row->label, metric->name) != 0)
        ks_export_member(w->out, 10, "name", metric->name);
    if (metric->index != position)
        ks_buf_printf(w->out, "          index: %u\n", metric->index);
    if (metric->unbounded)
        ks_buf_puts(w->out, "          unbounded: true\n");
    if (metric->about && !metric->table->each &&
        ks_strset_add(&w->described, ks_str_of(row->label)) == before)
        ks_export_member(&w->descriptions, 4, row->label, metric->about);
    else if (metric->about)
        ks_export_member(w->out, 10, "about", metric->about);
    KS_EACH (column, metric->columns)
        write_extra(w, &group, "units", column->key, column->unit);
    KS_EACH (field, row->fields)
        write_extra(w, &group, "otherwise", field->key, field->otherwise);
}

static void write_table(struct writer *w, const struct ks_table *table)
{
    size_t count = table->metrics.count;
    struct row *rows = KS_NEW(struct row, count);
    struct ks_strset labels = {0};

    for (size_t i = 0; i < count; i++) {
        const struct ks_metric *metric = table->metrics.at[i];

        rows[i] = (struct row){.metric = metric, .label = table->each ? placeholder : metric->name};
        while (ks_strset_add(&labels, ks_str_of(rows[i].label)) < i)
            rows[i].label =
                ks_arena_format(&w->scope->arena, "%s (%s)", rows[i].label, metric->key);
        fill_row(w, &rows[i]);
    }
    ks_buf_printf(w->out, "  - metric_table:\n      id: %u\n",
                  table->panel->id * KS_UPSTREAM_TABLES + table->id);
    ks_export_member(w->out, 6, "title", table->title);
    write_rows(w, rows, count);
    if (table->each) {
        ks_export_member(w->out, 8, "placeholder_range", NULL);
        ks_export_member(w->out, 10, placeholder, table->each);
    }
    ks_export_member(w->out, 6, KS_UPSTREAM_EXTRAS, NULL);
    for (size_t i = 0; i < count; i++) {
        write_extras(w, &rows[i], i);
        free(rows[i].fields.at);
    }
    ks_strset_free(&labels);
    free(rows);
}

int ks_export_panel(struct ks_buf *out, struct ks_scope *scope, const struct ks_panel *panel,
                    struct ks_error *err)
{
    struct writer w = {.out = out, .scope = scope, .err = err};

    ks_chip_section(scope->chip, "upstream_names", &w.names);
    ks_chip_section(scope->chip, "upstream_headings", &w.headings);
    ks_buf_printf(out,
                  "# `+ 0 * (...)` leaves a launch that divides by zero out of both sums.\n"
                  "Panel Config:\n  id: %u\n",
                  panel->id * KS_UPSTREAM_TABLES);
    ks_export_member(out, 2, "title", panel->title);
    if (panel->alias)
        ks_export_member(out, 2, "alias", panel->alias);
    ks_buf_puts(out, "  data source:\n");
    KS_EACH (table, panel->tables) {
        if ((*table)->id >= KS_UPSTREAM_TABLES && !w.failed)
            w.failed =
                ks_yaml_fail(err, (*table)->source, "to be exported, a table needs an id below %d",
                             KS_UPSTREAM_TABLES);
        if ((*table)->metrics.count)
            write_table(&w, *table);
    }
    ks_buf_printf(out, "  metrics_description:%s\n%s", w.descriptions.count ? "" : " {}",
                  ks_buf_text(&w.descriptions));
    ks_buf_free(&w.descriptions);
    ks_strset_free(&w.described);
    free(w.names.at);
    free(w.headings.at);
    return w.failed ? -1 : 0;
}
