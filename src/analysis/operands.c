#include "analysis/operands.h"

#include "analysis/gather.h"

/* What each input of a binding's code comes to over the run's launches. */
struct input_tallies {
    const struct ks_binding *binding;
    struct ks_tally *at;
};

/*
 * A row's value does not read an input that stands beside a missing one. So each input also gets a
 * row to itself, in a second program.
 */
struct survey {
    struct input_tallies read;   /* by the run's own binding */
    struct input_tallies unread; /* by `binding` */
    struct ks_strset names;      /* by row of `program` */
    struct ks_program program;
    struct ks_binding binding;
};

/* The column of a rank's binding that has this operand, from the same pass if it can; or -1. */
static long column_of(const struct ks_binding *binding, const struct ks_operand *wanted)
{
    long found = -1;

    for (size_t k = 0; k < binding->code.inputs.count; k++) {
        const struct ks_operand *operand = ks_binding_operand(binding, binding->code.inputs.at[k]);

        /* Both names are in the one program's graph. */
        if (operand->name == wanted->name && (found < 0 || operand->pass == wanted->pass))
            found = (long)k;
    }
    return found;
}

static void add_column(struct ks_tally *tally, const double *values, size_t count)
{
    struct ks_tally sum = *tally;

    for (const double *value = values; value < values + count; value++)
        if (!isnan(*value))
            ks_tally_add(&sum, &(struct ks_tally){1, *value, 1, *value, *value, 0, NULL});
    *tally = sum;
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
    for (size_t i = 0; i < selection->launch_count && !status; i += KS_LANES) {
        size_t count = KS_MIN(selection->launch_count - i, KS_LANES);

        status = ks_gather(&gatherer, selection->in_order + i, count, columns, err);
        for (size_t k = 0; k < inputs->count && !status; k++)
            if (column[k] >= 0)
                add_column(&tallies->at[k], columns + column[k] * KS_COLUMN_STRIDE, count);
    }
    ks_gatherer_free(&gatherer);
    free(columns);
    free(column);
    return status;
}

static int add_profile(void *context, const struct ks_run *run, struct ks_error *err)
{
    const struct survey *s = context;
    struct ks_binding of_rank = {0};

    if (run->rank)
        ks_bind(&of_rank, s->binding.program, run->profile);

    int status = add_launches(&s->read, &run->binding, &run->selection, err) ||
                 add_launches(&s->unread, run->rank ? &of_rank : &s->binding, &run->selection, err);
    ks_binding_free(&of_rank);
    return status ? -1 : 0;
}

static int list_inputs(struct survey *s, struct ks_run *run, size_t row, struct ks_error *err)
{
    ks_node_list inputs = {0};
    int status = 0;

    ks_program_inputs(&run->program, &run->program.rows.at[row], &inputs);
    KS_EACH (input, inputs) {
        const char *name = ks_graph_name(&run->program.scope.graph, *input);

        if (!status && ks_strset_add(&s->names, ks_str_of(name)) == s->program.rows.count)
            status = ks_program_add_formula(&s->program,
                                            ks_arena_format(&s->program.arena, "`%s`", name), err);
    }
    free(inputs.at);
    return status;
}

/* The inputs of a row as it was bound, and so each with its pass. */
static ks_node_list bound_inputs(struct ks_binding *binding, size_t index)
{
    struct ks_program *program = binding->program;
    const struct ks_row *row = &program->rows.at[index];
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
                KS_PUSH(values, binding->targets[aggregate->tally].value);
    ks_graph_leaves(&binding->graph, values.at, values.count, false, &inputs);
    free(cells.at);
    free(aggregates.at);
    free(values.at);
    return inputs;
}

/* `input` is one of the tallies' binding, or KS_NO_ID for a counter that was not collected. */
static void add_operand(struct ks_explanation *e, const char *name,
                        const struct input_tallies *tallies, ks_node_id input)
{
    const struct ks_binding *binding = tallies->binding;
    const struct ks_tally *tally = &(struct ks_tally){0};
    const char *from = NULL;

    for (size_t column = 0; column < binding->code.inputs.count; column++) {
        if (binding->code.inputs.at[column] != input)
            continue;

        uint32_t pass = ks_binding_operand(binding, input)->pass;
        tally = &tallies->at[column];
        from = pass == KS_NO_ID ? "the launch's record" : binding->profile->passes.at[pass].name;
    }
    KS_PUSH(e->operands,
            {name, ks_launch_input_named(name) == KS_LAUNCH_INPUTS ? "counter" : "launch", from,
             (size_t)tally->count, ks_tally_value(tally, KS_OP_SUM, 0),
             ks_tally_value(tally, KS_OP_AVG, 0), ks_tally_value(tally, KS_OP_MIN, 0),
             ks_tally_value(tally, KS_OP_MAX, 0)});
}

static void add_operands(struct ks_explanation *e, struct ks_run *run, struct survey *s)
{
    ks_node_list inputs = bound_inputs(&run->binding, e->row);
    struct ks_strset listed = {0};

    KS_EACH (input, inputs) {
        const char *name = ks_binding_operand(&run->binding, *input)->name;

        add_operand(e, name, &s->read, *input);
        ks_strset_add(&listed, ks_str_of(name));
    }
    inputs.count = 0;
    ks_program_inputs(&run->program, &run->program.rows.at[e->row], &inputs);
    KS_EACH (input, inputs) {
        const char *name = ks_graph_name(&run->program.scope.graph, *input);

        if (ks_strset_find(&listed, ks_str_of(name)) != KS_NO_ID)
            continue;

        ks_node_list alone = bound_inputs(&s->binding, ks_strset_find(&s->names, ks_str_of(name)));
        add_operand(e, name, &s->unread, alone.count ? alone.at[0] : KS_NO_ID);
        free(alone.at);
    }
    ks_strset_free(&listed);
    free(inputs.at);
}

static struct input_tallies no_tallies(const struct ks_binding *binding, struct ks_arena *arena)
{
    return (struct input_tallies){binding,
                                  KS_ARENA_NEW(arena, struct ks_tally, binding->code.inputs.count)};
}

int ks_operands_add(struct ks_explanation *explanations, size_t count, struct ks_run *run,
                    struct ks_error *err)
{
    struct survey s = {0};
    int status = 0;

    ks_program_init(&s.program, &run->chip, &run->profile->device, run->request.unit);
    for (size_t i = 0; i < count && !status; i++)
        status = list_inputs(&s, run, explanations[i].row, err);
    ks_program_finish(&s.program);
    ks_bind(&s.binding, &s.program, run->profile);
    s.read = no_tallies(&run->binding, &s.program.arena);
    s.unread = no_tallies(&s.binding, &s.program.arena);
    if (!status)
        status = ks_run_each_profile(run, add_profile, &s, err);
    for (size_t i = 0; i < count && !status; i++)
        add_operands(&explanations[i], run, &s);
    ks_binding_free(&s.binding);
    ks_program_free(&s.program);
    ks_strset_free(&s.names);
    return status;
}
