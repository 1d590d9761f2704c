#include "analysis/operands.h"

#include "analysis/gather.h"

struct input_tallies {
    const struct ks_binding *binding;
    struct ks_tally *at; /* by its code's input */
};

/* The column of a rank's binding that has this operand, from the same pass if it can; or -1. */
static long column_of(const struct ks_binding *binding, const struct ks_operand *wanted)
{
    long found = -1;

    for (size_t k = 0; k < binding->code.inputs.count; k++) {
        const struct ks_operand *operand = ks_binding_operand(binding, binding->code.inputs.at[k]);

        if (!strcmp(operand->name, wanted->name) && (found < 0 || operand->pass == wanted->pass))
            found = (long)k;
    }
    return found;
}

static int add_launches(const struct input_tallies *tallies, const struct ks_binding *binding,
                        const struct ks_selection *selection, struct ks_error *err)
{
    const ks_node_list *inputs = &tallies->binding->code.inputs;
    long *column = KS_NEW(long, inputs->count);
    double *columns = ks_code_columns(&binding->code);
    struct ks_gatherer gatherer;
    int status = 0;

    for (size_t k = 0; k < inputs->count; k++)
        column[k] = binding == tallies->binding
                        ? (long)k
                        : column_of(binding, ks_binding_operand(tallies->binding, inputs->at[k]));
    ks_gatherer_init(&gatherer, binding);
    for (size_t i = 0; i < selection->launch_count && !status; i++) {
        status = ks_gather(&gatherer, &selection->in_order[i], 1, columns, err);
        for (size_t k = 0; k < inputs->count && !status; k++) {
            double value = column[k] < 0 ? KS_ABSENT : columns[column[k] * KS_COLUMN_STRIDE];

            if (!isnan(value))
                ks_tally_add(&tallies->at[k],
                             &(struct ks_tally){1, value, 1, value, value, 0, NULL});
        }
    }
    ks_gatherer_free(&gatherer);
    free(columns);
    free(column);
    return status;
}

static int add_profile(void *context, const struct ks_run *run, struct ks_error *err)
{
    const struct input_tallies *tallies = context;
    struct ks_binding own;

    if (!run->rank)
        return add_launches(tallies, tallies->binding, &run->selection, err);
    ks_bind(&own, tallies->binding->program, run->profile);

    int status = add_launches(tallies, &own, &run->selection, err);
    ks_binding_free(&own);
    return status;
}

struct ks_tally *ks_operands_tally(const struct ks_run *run, const struct ks_binding *binding,
                                   struct ks_error *err)
{
    struct input_tallies tallies = {binding, KS_NEW(struct ks_tally, binding->code.inputs.count)};

    if (!binding->code.inputs.count || !ks_run_each_profile(run, add_profile, &tallies, err))
        return tallies.at;
    free(tallies.at);
    return NULL;
}

/* The inputs of a row as it was bound, and so each with its pass. */
static ks_node_list bound_inputs(struct ks_run *run, const struct ks_row *row)
{
    struct ks_program *program = &run->program;
    ks_node_list cells = {0};
    ks_node_list aggregates = {0};
    ks_node_list values = {0};
    ks_node_list inputs = {0};

    for (size_t i = 0; i < row->cell_count; i++)
        KS_PUSH(cells, program->cells.at[row->first_cell + i].node);
    ks_graph_leaves(&program->scope.graph, cells.at, cells.count, true, &aggregates);
    KS_EACH (node, aggregates)
        KS_EACH (aggregate, program->aggregates)
            if (aggregate->node == *node)
                KS_PUSH(values, run->binding.targets[aggregate->tally].value);
    ks_graph_leaves(&run->binding.graph, values.at, values.count, false, &inputs);
    free(cells.at);
    free(aggregates.at);
    free(values.at);
    return inputs;
}

static void add_operand(struct ks_explanation *e, const char *name, const char *from,
                        const struct ks_tally *tally)
{
    bool is_counter = ks_launch_input_named(name) == KS_LAUNCH_INPUTS;

    KS_PUSH(e->operands,
            {name, is_counter ? "counter" : "launch", from, (size_t)tally->count,
             ks_tally_value(tally, KS_OP_SUM, 0), ks_tally_value(tally, KS_OP_AVG, 0),
             ks_tally_value(tally, KS_OP_MIN, 0), ks_tally_value(tally, KS_OP_MAX, 0)});
}

static const char *pass_of(const struct ks_binding *binding, ks_node_id input)
{
    uint32_t pass = ks_binding_operand(binding, input)->pass;

    return pass == KS_NO_ID ? "the launch's record" : binding->profile->passes.at[pass].name;
}

/* An input that the row's value does not read: it is missing, or stands beside one that is. */
static int add_unread(struct ks_explanation *e, const char *name, struct ks_error *err)
{
    struct ks_program program;
    struct ks_binding binding = {0};
    struct ks_tally *tally = NULL;

    ks_program_init(&program, e->chip, &e->run->profile->device, e->run->request.unit);
    if (!ks_program_add_formula(&program, ks_arena_format(&program.arena, "`%s`", name), err)) {
        ks_program_finish(&program);
        ks_bind(&binding, &program, e->run->profile);
        tally = ks_operands_tally(e->run, &binding, err);
    }
    if (tally && binding.code.inputs.count)
        add_operand(e, name, pass_of(&binding, binding.code.inputs.at[0]), tally);
    else
        add_operand(e, name, NULL, &(struct ks_tally){0});

    int status = tally ? 0 : -1;
    free(tally);
    ks_binding_free(&binding);
    ks_program_free(&program);
    return status;
}

int ks_operands_add(struct ks_explanation *e, struct ks_run *run, const struct ks_tally *tallies,
                    struct ks_error *err)
{
    const struct ks_binding *binding = &run->binding;
    const struct ks_row *row = &run->program.rows.at[e->row];
    ks_node_list inputs = bound_inputs(run, row);
    struct ks_strset listed = {0};
    int status = 0;

    KS_EACH (input, inputs) {
        const char *name = ks_binding_operand(binding, *input)->name;
        size_t column = 0;

        while (binding->code.inputs.at[column] != *input)
            column++;
        add_operand(e, name, pass_of(binding, *input), &tallies[column]);
        ks_strset_add(&listed, ks_str_of(name));
    }
    inputs.count = 0;
    ks_program_inputs(&run->program, row, &inputs);
    KS_EACH (input, inputs) {
        const char *name = ks_graph_name(&run->program.scope.graph, *input);

        if (!status && ks_strset_find(&listed, ks_str_of(name)) == KS_NO_ID)
            status = add_unread(e, name, err);
    }
    ks_strset_free(&listed);
    free(inputs.at);
    return status;
}
