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

void ks_values_init(struct ks_values *values, const struct ks_program *program)
{
    values->cells = KS_NEW(double, program->cells.count);
    values->flags = KS_NEW(uint8_t, program->rows.count);
    values->nodes = KS_NEW(double, program->scope.graph.nodes.count);
    values->tests = KS_NEW(struct ks_cell_test, program->cells.count);
    KS_EACH (row, program->rows) {
        for (size_t i = row->first_cell; i < row->first_cell + row->cell_count; i++) {
            const struct ks_cell *cell = &program->cells.at[i];

            values->tests[i] = (struct ks_cell_test){
                .node = cell->node,
                .if_absent = flags_if_absent(program, row, cell),
                .if_known = cell->kind == KS_CELL_PEAK ? 0 : KS_CROSS_PASS,
                .if_negative = flags_if_impossible(row, cell),
                .if_over_100 = strcmp(cell->unit, "%") ? 0 : flags_if_impossible(row, cell),
            };
        }
    }
}

void ks_values_free(struct ks_values *values)
{
    free(values->cells);
    free(values->flags);
    free(values->nodes);
    free(values->tests);
    *values = (struct ks_values){0};
}

void ks_values_copy(struct ks_values *to, const struct ks_values *from,
                    const struct ks_program *program)
{
    memcpy(to->cells, from->cells, program->cells.count * sizeof *to->cells);
    memcpy(to->flags, from->flags, program->rows.count * sizeof *to->flags);
}

static unsigned fill_row(struct ks_values values, const struct ks_row *row)
{
    const double rounding = 1e-9;
    unsigned flags = row->unknown_spec ? KS_UNKNOWN_SPEC : 0;

    for (size_t i = row->first_cell; i < row->first_cell + row->cell_count; i++) {
        const struct ks_cell_test *test = &values.tests[i];
        double value = values.nodes[test->node];

        if (isfinite(value)) {
            values.cells[i] = value;
            flags |= test->if_known | (value < -rounding) * test->if_negative |
                     (value > 100 + rounding) * test->if_over_100;
        } else {
            values.cells[i] = KS_ABSENT;
            flags |= test->if_absent;
        }
    }
    return flags;
}

void ks_values_compute(struct ks_values *values, const struct ks_program *program,
                       const struct ks_bound_row *bound, const struct ks_tally *tallies)
{
    KS_EACH (aggregate, program->aggregates) {
        const struct ks_tally *tally = &tallies[aggregate->tally];

        values->nodes[aggregate->node] =
            tally->count ? ks_tally_value(tally, aggregate->op, aggregate->fraction) : KS_ABSENT;
    }
    ks_graph_evaluate(&program->scope.graph, &program->order, values->nodes);

    for (size_t i = 0; i < program->rows.count; i++) {
        unsigned flags = fill_row(*values, &program->rows.at[i]);

        if (!bound[i].cross_pass)
            flags &= ~KS_CROSS_PASS;
        if (bound[i].missing && flags & KS_UNDEFINED)
            flags ^= KS_UNDEFINED | KS_NOT_COLLECTED;
        values->flags[i] = (uint8_t)flags;
    }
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
