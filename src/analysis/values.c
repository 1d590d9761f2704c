#include "analysis/values.h"

const char *const ks_flag_names[KS_FLAG_COUNT] = {
    "not_collected", "undefined", "not_on_chip", "unknown_spec", "cross_pass", "out_of_range",
};

/* The flags that a cell's value can give its row. */
struct ks_cell_test {
    ks_node_id node;
    uint8_t if_absent;
    uint8_t if_known;
    uint8_t if_negative;
    uint8_t if_over_100;
};

static uint8_t flags_if_impossible(const struct ks_row *row, const struct ks_cell *cell)
{
    bool of_one_launch = cell->kind == KS_CELL_MIN || cell->kind == KS_CELL_MAX ||
                         (cell->kind >= KS_CELL_Q1 && cell->kind <= KS_CELL_Q3);

    if (!row->metric || row->metric->unbounded)
        return 0;
    return KS_OUT_OF_RANGE | (of_one_launch ? 0 : KS_UNUSABLE);
}

/* Only the main value and the columns count, and a sparse row may lack any of its columns. */
static uint8_t flags_if_absent(const struct ks_program *program, const struct ks_row *row,
                               const struct ks_cell *cell)
{
    const struct ks_graph *graph = &program->scope.graph;

    if (cell != &program->cells.at[row->first_cell] &&
        (cell->kind != KS_CELL_COLUMN || ks_row_is_sparse(row)))
        return 0;
    if (ks_graph_node(graph, cell->node)->op != KS_OP_NONE)
        return KS_UNDEFINED;
    return row->unknown_spec && ks_graph_name(graph, cell->node) ? 0 : KS_NOT_ON_CHIP;
}

struct ks_values ks_values_new(const struct ks_program *program, struct ks_arena *arena)
{
    return (struct ks_values){KS_ARENA_NEW(arena, double, program->cells.count),
                              KS_ARENA_NEW(arena, uint8_t, program->rows.count)};
}

void ks_values_copy(struct ks_values *to, const struct ks_values *from,
                    const struct ks_program *program)
{
    memcpy(to->cells, from->cells, program->cells.count * sizeof *to->cells);
    memcpy(to->flags, from->flags, program->rows.count * sizeof *to->flags);
}

static void fill_row(const struct ks_valuer *v, size_t index)
{
    const double rounding = 1e-9;
    const struct ks_row *row = &v->binding->program->rows.at[index];
    const struct ks_bound_row *bound = &v->binding->rows[index];
    unsigned flags = row->unknown_spec ? KS_UNKNOWN_SPEC : 0;

    for (size_t i = row->first_cell; i < row->first_cell + row->cell_count; i++) {
        const struct ks_cell_test *test = &v->tests[i];
        double value = v->nodes[test->node];

        if (isfinite(value)) {
            v->values.cells[i] = value;
            flags |= test->if_known | (value < -rounding) * test->if_negative |
                     (value > 100 + rounding) * test->if_over_100;
        } else {
            v->values.cells[i] = KS_ABSENT;
            flags |= test->if_absent;
        }
    }
    if (!bound->cross_pass)
        flags &= ~KS_CROSS_PASS;
    if (bound->missing && flags & KS_UNDEFINED)
        flags ^= KS_UNDEFINED | KS_NOT_COLLECTED;
    v->values.flags[index] = (uint8_t)flags;
}

static void prepare_row(struct ks_valuer *v, size_t index, const bool *node_changes)
{
    const struct ks_program *program = v->binding->program;
    const struct ks_row *row = &program->rows.at[index];

    for (size_t i = row->first_cell; i < row->first_cell + row->cell_count; i++) {
        const struct ks_cell *cell = &program->cells.at[i];
        bool is_share = cell->unit[0] == '%' && !cell->unit[1];

        v->tests[i] = (struct ks_cell_test){
            .node = cell->node,
            .if_absent = flags_if_absent(program, row, cell),
            .if_known = cell->kind == KS_CELL_PEAK ? 0 : KS_CROSS_PASS,
            .if_negative = flags_if_impossible(row, cell),
            .if_over_100 = is_share ? flags_if_impossible(row, cell) : 0,
        };
        v->changes[index] |= node_changes[cell->node];
    }
    fill_row(v, index);
    /* Why a row is undefined depends on the group, if the profile is multiplexed. */
    if (v->changes[index] || v->values.flags[index] & KS_UNDEFINED)
        KS_PUSH(v->rows, index);
}

void ks_valuer_init(struct ks_valuer *v, const struct ks_binding *binding)
{
    const struct ks_program *program = binding->program;
    const struct ks_graph *graph = &program->scope.graph;
    bool *node_changes = KS_NEW(bool, graph->nodes.count);

    *v = (struct ks_valuer){.binding = binding};
    v->values = ks_values_new(program, &v->arena);
    v->changes = KS_ARENA_NEW(&v->arena, bool, program->rows.count);
    v->nodes = KS_ARENA_NEW(&v->arena, double, graph->nodes.count);
    v->tests = KS_ARENA_NEW(&v->arena, struct ks_cell_test, program->cells.count);
    KS_EACH (aggregate, program->aggregates) {
        v->nodes[aggregate->node] = KS_ABSENT;
        if ((node_changes[aggregate->node] = ks_binding_fills(binding, aggregate->tally)))
            KS_PUSH(v->aggregates, *aggregate);
    }
    KS_EACH (node, program->order)
        KS_PUSH(v->order, *node);
    ks_graph_settle(graph, &v->order, v->nodes, node_changes);
    for (size_t row = 0; row < program->rows.count; row++)
        prepare_row(v, row, node_changes);
    free(node_changes);
}

void ks_valuer_free(struct ks_valuer *v)
{
    free(v->aggregates.at);
    free(v->order.at);
    free(v->rows.at);
    ks_arena_free(&v->arena);
}

void ks_valuer_run(struct ks_valuer *v, const struct ks_tally *tallies)
{
    KS_EACH (aggregate, v->aggregates)
        v->nodes[aggregate->node] =
            ks_tally_value(&tallies[aggregate->tally], aggregate->op, aggregate->fraction);
    ks_graph_evaluate(&v->binding->program->scope.graph, &v->order, v->nodes);
    KS_EACH (row, v->rows)
        fill_row(v, *row);
}

double ks_values_get(const struct ks_values *values, const struct ks_program *program, size_t row,
                     enum ks_cell_kind kind)
{
    const struct ks_row *of = &program->rows.at[row];

    for (size_t cell = of->first_cell; cell < of->first_cell + of->cell_count; cell++)
        if (program->cells.at[cell].kind == kind)
            return values->cells[cell];
    return KS_ABSENT;
}

const char *ks_likely_cause(const struct ks_row *row, const struct ks_bound_row *bound)
{
    if (bound->cross_pass)
        return "its counters come from different runs of the application";
    if (bound->merged)
        return "the collector merged several runs, and its counters may come from different ones";
    if (row->metric && row->metric->peak)
        return "the specification's clock or sizes may be wrong for this device";
    return "its counters do not start and stop together, which tells most on short kernels";
}
