#include "analysis/values.h"

const char *const ks_flag_names[KS_FLAG_COUNT] = {
    "not_collected", "undefined", "not_on_chip", "unknown_spec", "cross_pass", "out_of_range",
};

void ks_values_init(struct ks_values *values, const struct ks_program *program)
{
    values->cells = KS_NEW(double, program->cells.count);
    values->flags = KS_NEW(uint8_t, program->rows.count);
    values->nodes = KS_NEW(double, program->scope.graph.nodes.count);
}

void ks_values_free(struct ks_values *values)
{
    free(values->cells);
    free(values->flags);
    free(values->nodes);
    *values = (struct ks_values){0};
}

static unsigned flag_range(const struct ks_row *row, const struct ks_cell *cells,
                           const double *values)
{
    const double rounding = 1e-9;
    unsigned flags = 0;

    for (size_t i = 0; i < row->cell_count && row->metric && !row->metric->unbounded; i++) {
        bool is_share = cells[i].unit[0] == '%' && !cells[i].unit[1];
        bool of_one_launch = cells[i].kind == KS_CELL_MIN || cells[i].kind == KS_CELL_MAX ||
                             (cells[i].kind >= KS_CELL_Q1 && cells[i].kind <= KS_CELL_Q3);

        if (values[i] < -rounding || (is_share && values[i] > 100 + rounding))
            flags |= KS_OUT_OF_RANGE | (of_one_launch ? 0 : KS_UNUSABLE);
    }
    return flags;
}

static unsigned flag_absence(const struct ks_program *program, const struct ks_row *row,
                             const struct ks_bound_row *bound, const double *values)
{
    const struct ks_cell *cells = &program->cells.at[row->first_cell];
    unsigned flags = row->unknown_spec ? KS_UNKNOWN_SPEC : 0;

    for (size_t i = 0; i < row->cell_count; i++) {
        if (!isnan(values[i]) || (i && (cells[i].kind != KS_CELL_COLUMN || ks_row_is_sparse(row))))
            continue;
        if (ks_graph_node(&program->scope.graph, cells[i].node)->op != KS_OP_NONE)
            flags |= bound->missing ? KS_NOT_COLLECTED : KS_UNDEFINED;
        else if (!row->unknown_spec || !ks_graph_name(&program->scope.graph, cells[i].node))
            flags |= KS_NOT_ON_CHIP;
    }
    return flags;
}

void ks_values_compute(struct ks_values *values, const struct ks_program *program,
                       const struct ks_bound_row *bound, const struct ks_tally *tallies)
{
    const struct ks_graph *graph = &program->scope.graph;

    KS_EACH (aggregate, program->aggregates) {
        const struct ks_node *node = ks_graph_node(graph, aggregate->node);

        values->nodes[aggregate->node] =
            ks_tally_value(&tallies[aggregate->tally], node->op, node->number);
    }
    ks_graph_evaluate(graph, &program->order, values->nodes);

    for (size_t i = 0; i < program->rows.count; i++) {
        const struct ks_row *row = &program->rows.at[i];
        const struct ks_cell *cells = &program->cells.at[row->first_cell];
        double *out = &values->cells[row->first_cell];
        bool has_value = false;

        for (size_t k = 0; k < row->cell_count; k++) {
            double value = values->nodes[cells[k].node];

            out[k] = isfinite(value) ? value : KS_ABSENT;
            has_value |= isfinite(value) && cells[k].kind != KS_CELL_PEAK;
        }
        values->flags[i] =
            (uint8_t)(flag_absence(program, row, &bound[i], out) | flag_range(row, cells, out) |
                      (has_value && bound[i].cross_pass ? KS_CROSS_PASS : 0));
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
