#include "analysis/program.h"

#include "formula/pool.h"

const char *const ks_cell_keys[KS_CELL_COLUMN] = {"avg",         "min", "max",    "peak",
                                                  "pct_of_peak", "q1",  "median", "q3"};
const char *const ks_cell_names[KS_CELL_COLUMN] = {"Avg",       "Min", "Max",    "Peak",
                                                   "% of peak", "Q1",  "Median", "Q3"};

void ks_program_init(struct ks_program *program, const struct ks_chip *chip,
                     const struct ks_device *device, const char *unit)
{
    *program = (struct ks_program){0};
    ks_scope_init(&program->scope, chip, unit, ks_device_number, device);
}

void ks_program_free(struct ks_program *program)
{
    ks_scope_free(&program->scope);
    free(program->rows.at);
    free(program->cells.at);
    free(program->tallies.at);
    free(program->aggregates.at);
    free(program->order.at);
    ks_arena_free(&program->arena);
    *program = (struct ks_program){0};
}

int ks_program_instances(struct ks_program *program, const struct ks_table *table,
                         struct ks_error *err)
{
    ks_node_id node =
        ks_scope_expand(&program->scope, table->each, table->source, KS_NO_INSTANCE, err);

    if (node == KS_NO_ID)
        return -1;

    double count = ks_graph_constant(&program->scope.graph, node);
    if (count > KS_INSTANCE_LIMIT)
        return ks_fail(err, "%s is %g, past the limit of %d; correct it with --specs-correction",
                       table->each, count, KS_INSTANCE_LIMIT);
    return count >= 1 ? (int)count : 0;
}

/* A row while its cells are being added. */
struct builder {
    struct ks_program *program;
    struct ks_row row;
    const struct ks_yaml *source;
    struct ks_error *err;
};

/* The unit of the formula last expanded: "cycles" becomes "cycles per wave". */
static const char *full_unit(struct ks_program *program, const char *unit)
{
    struct ks_str per_what = ks_str_of(program->scope.unit);

    if (!program->scope.normalised)
        return unit;
    ks_str_cut(&per_what, '_');

    char *text = ks_arena_alloc(&program->arena, strlen(unit) + per_what.size + sizeof " per ", 1);
    stpcpy(stpcpy(stpcpy(text, unit), *unit ? " per " : "per "), per_what.at);
    return text;
}

static ks_node_id expand(struct builder *b, const char *formula)
{
    return ks_scope_expand(&b->program->scope, formula, b->source, b->row.instance, b->err);
}

static ks_node_id over_launches(struct builder *b, ks_node_id formula, enum ks_op statistic,
                                double fraction)
{
    if (formula == KS_NO_ID)
        return KS_NO_ID;

    ks_node_id node =
        ks_formula_over_launches(&b->program->scope.graph, formula, statistic, fraction);
    if (node == KS_NO_ID) {
        ks_error_set(b->err, "%s has counters both inside and outside AVG(), SUM() and their like",
                     b->row.key);
        if (b->source)
            (void)ks_yaml_within(b->err, b->source);
    }
    return node;
}

static int add_cell(struct builder *b, struct ks_cell cell)
{
    const struct ks_graph *graph = &b->program->scope.graph;

    if (cell.node == KS_NO_ID)
        return -1;
    if (!b->row.unknown_spec && ks_graph_node(graph, cell.node)->op == KS_OP_NONE)
        b->row.unknown_spec = ks_graph_name(graph, cell.node);
    KS_PUSH(b->program->cells, cell);
    b->row.cell_count++;
    return 0;
}

static int add_statistic(struct builder *b, enum ks_cell_kind kind, ks_node_id node)
{
    const char *unit = kind == KS_CELL_PCT_OF_PEAK ? "%" : b->row.unit;

    return add_cell(b, (struct ks_cell){kind, ks_cell_keys[kind], ks_cell_names[kind], unit, node});
}

static int add_peak(struct builder *b, const char *formula, ks_node_id avg)
{
    struct ks_graph *graph = &b->program->scope.graph;
    ks_node_id peak = over_launches(b, expand(b, formula), KS_OP_POOL, 0);

    if (add_statistic(b, KS_CELL_PEAK, peak))
        return -1;

    ks_node_id percent = ks_graph_binary(graph, KS_OP_DIV, peak, ks_graph_number(graph, 100));
    return add_statistic(b, KS_CELL_PCT_OF_PEAK, ks_graph_binary(graph, KS_OP_DIV, avg, percent));
}

static int add_statistics(struct builder *b, const struct ks_metric *metric)
{
    ks_node_id formula = expand(b, metric->formula);
    ks_node_id avg = over_launches(b, formula, KS_OP_POOL, 0);

    b->row.unit = full_unit(b->program, metric->unit);
    if (add_statistic(b, KS_CELL_AVG, avg) ||
        add_statistic(b, KS_CELL_MIN, over_launches(b, formula, KS_OP_MIN, 0)) ||
        add_statistic(b, KS_CELL_MAX, over_launches(b, formula, KS_OP_MAX, 0)) ||
        (ks_metric_peak(metric) && add_peak(b, ks_metric_peak(metric), avg)))
        return -1;
    for (unsigned i = 0; i < 3 && metric->table->quartiles; i++)
        if (add_statistic(b, KS_CELL_Q1 + i,
                          over_launches(b, formula, KS_OP_QUANTILE, (i + 1) / 4.0)))
            return -1;
    return 0;
}

static int add_columns(struct builder *b, const struct ks_metric *metric)
{
    KS_EACH (column, metric->columns) {
        ks_node_id formula = expand(b, column->formula);
        const char *unit = full_unit(b->program, column->unit ? column->unit : metric->unit);
        enum ks_cell_kind kind = 0;

        while (kind < KS_CELL_COLUMN && strcmp(column->key, ks_cell_keys[kind]) != 0)
            kind++;
        if (!b->row.unit)
            b->row.unit = full_unit(b->program, metric->unit);
        if (add_cell(b, (struct ks_cell){kind, column->key, column->name,
                                         kind == KS_CELL_PCT_OF_PEAK ? "%" : unit,
                                         over_launches(b, formula, KS_OP_POOL, 0)}))
            return -1;
    }
    return 0;
}

/* Every run names thousands of rows, which with printf would be the slowest part of a small one. */
static void name_row(struct ks_program *program, struct ks_row *row, const struct ks_metric *metric)
{
    struct ks_buf text = {0};

    ks_buf_uint(&text, metric->table->panel->id);
    ks_buf_putc(&text, '.');
    ks_buf_uint(&text, metric->table->id);
    ks_buf_putc(&text, '.');

    size_t last_part = text.count;
    ks_buf_uint(&text, row->instance < 0 ? metric->index : (unsigned)row->instance);
    row->id = ks_arena_copy(&program->arena, text.at, text.count);
    row->key = metric->key;
    row->name = metric->name;
    if (row->instance >= 0) {
        row->name = row->id + last_part;
        text.count = 0;
        ks_buf_puts(&text, metric->key);
        ks_buf_putc(&text, '[');
        ks_buf_puts(&text, row->name);
        ks_buf_putc(&text, ']');
        row->key = ks_arena_copy(&program->arena, text.at, text.count);
    }
    ks_buf_free(&text);
}

static int name_part(struct builder *b, const char *formula)
{
    ks_node_id node = expand(b, formula);
    double parts = node == KS_NO_ID ? 0 : ks_graph_constant(&b->program->scope.graph, node);

    if (parts >= 2 && parts <= KS_INSTANCE_LIMIT && b->row.instance >= 0)
        b->row.name = ks_arena_format(&b->program->arena, "%d.%d", b->row.instance / (int)parts,
                                      b->row.instance % (int)parts);
    return node == KS_NO_ID ? -1 : 0;
}

int ks_program_add_metric(struct ks_program *program, const struct ks_metric *metric, int instance,
                          struct ks_error *err)
{
    struct builder b = {
        program,
        {.metric = metric, .instance = instance, .first_cell = program->cells.count},
        metric->source,
        err};

    name_row(program, &b.row, metric);
    if ((metric->table->parts && name_part(&b, metric->table->parts)) ||
        ((metric->formula || !metric->columns.count) && add_statistics(&b, metric)) ||
        add_columns(&b, metric))
        return -1;
    KS_PUSH(program->rows, b.row);
    return 0;
}

int ks_program_add_average(struct ks_program *program, const struct ks_metric *metric,
                           struct ks_error *err)
{
    struct builder b = {program,
                        {.metric = metric,
                         .instance = KS_NO_INSTANCE,
                         .unit = metric->unit,
                         .first_cell = program->cells.count},
                        metric->source,
                        err};
    ks_node_id avg = over_launches(&b, expand(&b, metric->formula), KS_OP_POOL, 0);

    name_row(program, &b.row, metric);
    if (add_statistic(&b, KS_CELL_AVG, avg) ||
        (ks_metric_peak(metric) && add_peak(&b, ks_metric_peak(metric), avg)))
        return -1;
    KS_PUSH(program->rows, b.row);
    return 0;
}

int ks_program_add_formula(struct ks_program *program, const char *formula, struct ks_error *err)
{
    const char *text = ks_arena_strdup(&program->arena, formula);
    struct builder b = {
        .program = program,
        .row = {.instance = KS_NO_INSTANCE,
                .id = "",
                .key = text,
                .name = text,
                .unit = "",
                .first_cell = program->cells.count},
        .err = err,
    };

    if (add_statistic(&b, KS_CELL_AVG, over_launches(&b, expand(&b, text), KS_OP_POOL, 0)))
        return -1;
    KS_PUSH(program->rows, b.row);
    return 0;
}

static ks_node_list cell_nodes(const struct ks_program *program, size_t first, size_t count)
{
    ks_node_list nodes = {0};

    for (size_t i = first; i < first + count; i++)
        KS_PUSH(nodes, program->cells.at[i].node);
    return nodes;
}

void ks_program_finish(struct ks_program *program)
{
    struct ks_graph *graph = &program->scope.graph;
    ks_node_list roots = cell_nodes(program, 0, program->cells.count);
    ks_node_list aggregates = {0};
    struct ks_strset keys = {0};

    ks_graph_order(graph, roots.at, roots.count, &program->order);
    ks_graph_leaves(graph, roots.at, roots.count, true, &aggregates);
    KS_EACH (id, aggregates) {
        const struct ks_node *node = ks_graph_node(graph, *id);
        ks_node_id key[] = {node->operands[0], node->operands[1]};
        uint32_t tally = ks_strset_add(&keys, KS_KEY_OF(key));

        if (tally == program->tallies.count)
            KS_PUSH(program->tallies, {.value = key[0], .whole = key[1]});
        program->tallies.at[tally].spread |= node->op == KS_OP_STD;
        program->tallies.at[tally].sampled |= node->op == KS_OP_QUANTILE;
        KS_PUSH(program->aggregates, {*id, tally, node->op, node->number});
    }
    ks_strset_free(&keys);
    free(aggregates.at);
    free(roots.at);
}

const struct ks_row *ks_program_row(const struct ks_program *program, const char *key)
{
    KS_EACH (row, program->rows)
        if (row->metric && (!strcasecmp(row->key, key) || !strcmp(row->id, key)))
            return row;
    return NULL;
}

void ks_program_inputs(struct ks_program *program, const struct ks_row *row, ks_node_list *inputs)
{
    ks_node_list roots = row ? cell_nodes(program, row->first_cell, row->cell_count)
                             : cell_nodes(program, 0, program->cells.count);

    ks_graph_leaves(&program->scope.graph, roots.at, roots.count, false, inputs);
    free(roots.at);
}
