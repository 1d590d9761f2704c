#include "analysis/binding.h"

#include "base/pack.h"

/* What the profile has for one of the program's inputs. */
struct supply {
    bool looked_up;
    bool available;
    enum ks_launch_input input;
    uint32_t counter; /* of this very name, or KS_NO_ID */
    uint32_t alias;   /* the first of those with the same canonical name, or KS_NO_ID */
    uint32_t pass;    /* chosen for the formula in hand */
};

struct binder {
    struct ks_binding *binding;
    struct ks_graph *graph; /* the program's */
    const struct ks_profile *profile;
    struct supply *supplies; /* by name in `graph` */
    struct ks_strset operand_keys;

    struct ks_strset canonical;   /* names of the profile's counters; made when first needed */
    KS_VEC(uint32_t) first_alias; /* by canonical name */
    uint32_t *next_alias;         /* by counter */

    struct ks_bound_row *by_tally;
    uint32_t main_pass; /* of the formula in hand, or KS_NO_ID */
    bool own_record;    /* its counters come from whichever pass each launch read itself */
    ks_node_list inputs;
    struct ks_buf name;
};

static struct ks_str canonical_name(struct binder *b, const char *name)
{
    b->name.count = 0;
    ks_buf_puts(&b->name, name);
    ks_chip_canonical_counter(b->binding->program->scope.chip, &b->name);
    return ks_buf_view(&b->name);
}

static uint32_t find_alias(struct binder *b, const char *name)
{
    const struct ks_strset *counters = &b->profile->counters;

    if (!b->next_alias) {
        b->next_alias = KS_NEW(uint32_t, counters->count);
        for (uint32_t counter = (uint32_t)counters->count; counter--;) {
            uint32_t id = ks_strset_add(&b->canonical, canonical_name(b, counters->at[counter].at));

            if (id == b->first_alias.count)
                KS_PUSH(b->first_alias, KS_NO_ID);
            b->next_alias[counter] = b->first_alias.at[id];
            b->first_alias.at[id] = counter;
        }
    }

    uint32_t id = ks_strset_find(&b->canonical, canonical_name(b, name));
    return id < b->first_alias.count ? b->first_alias.at[id] : KS_NO_ID;
}

/* The counter that a pass has for this supply, or KS_NO_ID. */
static uint32_t counter_in(const struct binder *b, const struct supply *supply, size_t pass)
{
    const bool *has = b->profile->passes.at[pass].has;

    if (supply->counter != KS_NO_ID)
        return has[supply->counter] ? supply->counter : KS_NO_ID;
    for (uint32_t counter = supply->alias; counter != KS_NO_ID; counter = b->next_alias[counter])
        if (has[counter])
            return counter;
    return KS_NO_ID;
}

static bool in_any_pass(const struct binder *b, const struct supply *supply)
{
    for (size_t pass = 0; pass < b->profile->passes.count; pass++)
        if (supply->input == KS_DURATION ? b->profile->passes.at[pass].timed
                                         : counter_in(b, supply, pass) != KS_NO_ID)
            return true;
    return false;
}

static bool in_any_launch(const struct ks_profile *profile, enum ks_launch_input input)
{
    if (input == KS_IDLE_BEFORE)
        return profile->idle_ns;
    KS_EACH (shape, profile->shapes)
        if (!isnan(ks_shape_input((const void *)shape->at, input)))
            return true;
    return false;
}

static struct supply *supply_of(struct binder *b, ks_node_id input)
{
    const struct ks_node *node = ks_graph_node(b->graph, input);
    struct supply *supply = &b->supplies[node->name];
    const char *name = ks_graph_name(b->graph, input);

    if (supply->looked_up)
        return supply;
    *supply = (struct supply){true, false, KS_LAUNCH_INPUTS, KS_NO_ID, KS_NO_ID, KS_NO_ID};
    if (node->number == KS_INPUT_LAUNCH) {
        supply->input = ks_launch_input_named(name);
        supply->available = supply->input == KS_DURATION ? in_any_pass(b, supply)
                                                         : in_any_launch(b->profile, supply->input);
        return supply;
    }
    supply->counter = ks_strset_find(&b->profile->counters, ks_str_of(name));
    supply->available = in_any_pass(b, supply);
    if (!supply->available) {
        supply->counter = KS_NO_ID;
        supply->alias = find_alias(b, name);
        supply->available = in_any_pass(b, supply);
    }
    return supply;
}

static ks_node_id drop_missing(void *context, ks_node_id id)
{
    struct binder *b = context;
    const struct ks_node *node = ks_graph_node(b->graph, id);

    if (node->op != KS_OP_NAME)
        return node->varies ? KS_NO_ID : id;
    return supply_of(b, id)->available ? id : ks_graph_absent(b->graph, NULL);
}

/* Gives `b->inputs` the formula's, less those of the branches that missing counters rule out. */
static void find_inputs(struct binder *b, ks_node_id formula)
{
    bool all_available = true;

    b->inputs.count = 0;
    ks_graph_leaves(b->graph, &formula, 1, false, &b->inputs);
    KS_EACH (input, b->inputs)
        all_available &= supply_of(b, *input)->available;
    if (all_available)
        return;
    formula = ks_graph_rewrite(b->graph, formula, b->graph, drop_missing, b);
    b->inputs.count = 0;
    ks_graph_leaves(b->graph, &formula, 1, false, &b->inputs);
}

/* How many counters that still lack a pass this one has; with `take`, it becomes theirs. */
static size_t offer(struct binder *b, uint32_t pass, bool take)
{
    size_t count = 0;

    KS_EACH (input, b->inputs) {
        struct supply *supply = supply_of(b, *input);

        if (supply->input != KS_LAUNCH_INPUTS || supply->pass != KS_NO_ID ||
            counter_in(b, supply, pass) == KS_NO_ID)
            continue;
        count++;
        if (take)
            supply->pass = pass;
    }
    return count;
}

/* Then a multiplexed launch has read them itself, and needs no mean to stand in. */
static bool every_pass_has_inputs(struct binder *b)
{
    KS_EACH (input, b->inputs) {
        const struct supply *supply = supply_of(b, *input);

        for (size_t pass = 0; supply->input == KS_LAUNCH_INPUTS && pass < b->profile->passes.count;
             pass++)
            if (counter_in(b, supply, pass) != counter_in(b, supply, 0))
                return false;
    }
    return true;
}

static struct ks_bound_row choose_passes(struct binder *b)
{
    struct ks_bound_row bound = {0};
    size_t lacking = 0;
    bool needs_time = false;

    b->main_pass = KS_NO_ID;
    KS_EACH (input, b->inputs) {
        struct supply *supply = supply_of(b, *input);

        supply->pass = KS_NO_ID;
        lacking += supply->input == KS_LAUNCH_INPUTS;
        needs_time |= supply->input == KS_DURATION;
    }
    while (lacking) {
        uint32_t best = 0;
        size_t most = 0;

        for (uint32_t pass = 0; pass < b->profile->passes.count && most < lacking; pass++) {
            size_t count = offer(b, pass, false);

            best = count > most ? pass : best;
            most = KS_MAX(most, count);
        }
        lacking -= offer(b, best, true);
        bound.passes |= KS_PASS_BIT(best);
        bound.merged |= b->profile->passes.at[best].merged;
        bound.cross_pass |= b->main_pass != KS_NO_ID;
        if (b->main_pass == KS_NO_ID)
            b->main_pass = best;
    }
    if (needs_time && b->main_pass != KS_NO_ID && !b->profile->passes.at[b->main_pass].timed) {
        b->main_pass = KS_NO_ID;
        bound.cross_pass = true;
    }
    b->own_record = b->profile->multiplexed && every_pass_has_inputs(b);
    if (b->own_record)
        bound.passes = 0;
    return bound;
}

static ks_node_id bind_input(void *context, ks_node_id id)
{
    struct binder *b = context;
    struct ks_binding *binding = b->binding;

    if (ks_graph_node(b->graph, id)->op != KS_OP_NAME)
        return KS_NO_ID;

    const struct supply *supply = supply_of(b, id);
    bool is_counter = supply->input == KS_LAUNCH_INPUTS;
    if (!supply->available || (is_counter && supply->pass == KS_NO_ID))
        return ks_graph_absent(&binding->graph, NULL);

    struct ks_operand operand = {
        .name = ks_graph_name(b->graph, id),
        .input = supply->input,
        .counter = is_counter ? counter_in(b, supply, supply->pass) : KS_NO_ID,
        .pass = b->own_record                  ? KS_NO_ID
                : is_counter                   ? supply->pass
                : supply->input == KS_DURATION ? b->main_pass
                                               : KS_NO_ID,
    };
    uint32_t key[] = {ks_graph_node(b->graph, id)->name, operand.pass};
    uint32_t place = ks_strset_add(&b->operand_keys, KS_KEY_OF(key));

    if (place == binding->operands.count)
        KS_PUSH(binding->operands, operand);
    return ks_graph_input(&binding->graph, "", place);
}

static void bind_tally(struct binder *b, size_t index)
{
    const struct ks_tally_plan *plan = &b->binding->program->tallies.at[index];
    struct ks_graph *bound = &b->binding->graph;
    bool pooled = plan->whole == KS_NO_ID;

    find_inputs(b, pooled ? plan->value : plan->whole);
    b->by_tally[index] = choose_passes(b);

    ks_node_id value = ks_graph_rewrite(b->graph, plan->value, bound, bind_input, b);
    b->binding->targets[index] = (struct ks_target){
        .value = value,
        .fraction = pooled ? ks_formula_fraction(bound, value)
                           : (struct ks_fraction){value, ks_graph_number(bound, 1)},
        .spread = plan->spread,
        .sampled = plan->sampled,
    };
}

static const char **find_missing(struct binder *b, const struct ks_row *row)
{
    const char **missing = NULL;
    size_t count = 0;

    b->inputs.count = 0;
    ks_program_inputs(b->binding->program, row, &b->inputs);
    KS_EACH (input, b->inputs) {
        if (supply_of(b, *input)->available)
            continue;
        if (!missing)
            missing = KS_ARENA_NEW(&b->binding->arena, const char *, b->inputs.count + 1);
        missing[count++] = ks_graph_name(b->graph, *input);
    }
    return missing;
}

static void bind_rows(struct binder *b)
{
    struct ks_program *program = b->binding->program;
    uint32_t *tally_of_node = KS_NEW(uint32_t, b->graph->nodes.count);
    ks_node_list aggregates = {0};

    KS_EACH (aggregate, program->aggregates)
        tally_of_node[aggregate->node] = aggregate->tally;
    for (size_t i = 0; i < program->rows.count; i++) {
        const struct ks_row *row = &program->rows.at[i];
        struct ks_bound_row *bound = &b->binding->rows[i];

        aggregates.count = 0;
        for (size_t cell = row->first_cell; cell < row->first_cell + row->cell_count; cell++)
            ks_graph_leaves(b->graph, &program->cells.at[cell].node, 1, true, &aggregates);
        KS_EACH (aggregate, aggregates) {
            const struct ks_bound_row *part = &b->by_tally[tally_of_node[*aggregate]];

            bound->passes |= part->passes;
            bound->cross_pass |= part->cross_pass;
            bound->merged |= part->merged;
        }
        bound->missing = find_missing(b, row);
    }
    free(aggregates.at);
    free(tally_of_node);
}

void ks_bind(struct ks_binding *binding, struct ks_program *program,
             const struct ks_profile *profile)
{
    size_t tallies = program->tallies.count;
    struct binder b = {
        .binding = binding,
        .graph = &program->scope.graph,
        .profile = profile,
        .supplies = KS_NEW(struct supply, program->scope.graph.names.count),
        .by_tally = KS_NEW(struct ks_bound_row, tallies),
    };

    *binding = (struct ks_binding){.program = program, .profile = profile};
    binding->targets = KS_ARENA_NEW(&binding->arena, struct ks_target, tallies);
    binding->rows = KS_ARENA_NEW(&binding->arena, struct ks_bound_row, program->rows.count);
    for (size_t i = 0; i < tallies; i++)
        bind_tally(&b, i);
    bind_rows(&b);
    binding->name_count = b.graph->names.count;
    binding->supplied = KS_ARENA_NEW(&binding->arena, bool, binding->name_count);
    for (size_t name = 0; name < binding->name_count; name++)
        binding->supplied[name] = b.supplies[name].available;
    ks_code_compile(&binding->code, &binding->graph, binding->targets, tallies);

    free(b.supplies);
    ks_strset_free(&b.operand_keys);
    ks_strset_free(&b.canonical);
    free(b.first_alias.at);
    free(b.next_alias);
    free(b.by_tally);
    free(b.inputs.at);
    ks_buf_free(&b.name);
}

void ks_binding_free(struct ks_binding *binding)
{
    ks_graph_free(&binding->graph);
    free(binding->operands.at);
    ks_code_free(&binding->code);
    ks_shelf_free(&binding->kept);
    ks_arena_free(&binding->arena);
    *binding = (struct ks_binding){0};
}

void ks_binding_outline(struct ks_buf *outline, const struct ks_profile *profile)
{
    for (enum ks_launch_input input = 0; input < KS_LAUNCH_INPUTS; input++)
        ks_buf_putc(outline, (char)(input != KS_DURATION && in_any_launch(profile, input)));
    KS_PACK(outline, profile->multiplexed);
    ks_pack_size(outline, profile->counters.count);
    KS_EACH (name, profile->counters)
        ks_buf_add(outline, name->at, name->size + 1);
    KS_EACH (pass, profile->passes) {
        KS_PACK(outline, pass->merged);
        KS_PACK(outline, pass->timed);
        ks_buf_add(outline, pass->has, profile->counters.count * sizeof *pass->has);
    }
}

bool ks_binding_fills(const struct ks_binding *binding, size_t tally)
{
    if (binding->pooled)
        return tally < binding->kept.place_of.count && binding->kept.place_of.at[tally];
    return ks_graph_node(&binding->graph, binding->targets[tally].value)->op != KS_OP_NONE;
}

double ks_shape_input(const struct ks_shape *shape, enum ks_launch_input input)
{
    static const size_t offsets[KS_LAUNCH_INPUTS] = {
        [KS_GRID_SIZE] = offsetof(struct ks_shape, grid_size),
        [KS_GROUP_SIZE] = offsetof(struct ks_shape, group_size),
        [KS_SHARED_BYTES] = offsetof(struct ks_shape, shared_bytes),
        [KS_SCRATCH_BYTES] = offsetof(struct ks_shape, scratch_bytes),
        [KS_VECTOR_REGS] = offsetof(struct ks_shape, vector_regs),
        [KS_ACCUM_REGS] = offsetof(struct ks_shape, accum_regs),
        [KS_SCALAR_REGS] = offsetof(struct ks_shape, scalar_regs),
    };

    return input <= KS_IDLE_BEFORE
               ? KS_ABSENT
               : *(const double *)(const void *)((const char *)shape + offsets[input]);
}
