#include "catalog/scope.h"

struct ks_expansion {
    const struct ks_expr *expr;
    ks_node_id node; /* KS_NO_ID until expanded, and for a formula that reads `i` */
    bool normalised;
    bool active; /* being expanded now: meeting it again is a cycle */
};

enum ks_launch_input ks_launch_input_named(const char *name)
{
    static const char *const names[KS_LAUNCH_INPUTS] = {
        "duration",      "idle_before", "grid_size",  "group_size",  "shared_bytes",
        "scratch_bytes", "vector_regs", "accum_regs", "scalar_regs",
    };
    enum ks_launch_input input = 0;

    while (input < KS_LAUNCH_INPUTS && strcmp(name, names[input]) != 0)
        input++;
    return input;
}

const char *ks_metric_peak(const struct ks_metric *metric)
{
    return metric->peak ? metric->peak : !strcmp(metric->unit, "%") ? "100" : NULL;
}

/* Names the place of the innermost formula that failed, which is where the fault is. */
static ks_node_id fail_in(struct ks_scope *scope, const struct ks_yaml *source,
                          struct ks_error *err)
{
    if (source && !scope->error_placed)
        scope->error_placed = ks_yaml_within(err, source);
    return KS_NO_ID;
}

static ks_node_id expand_text(struct ks_scope *scope, const char *name, const char *formula,
                              const struct ks_yaml *source, struct ks_error *err)
{
    if (!formula)
        return ks_graph_absent(&scope->graph, NULL);

    uint32_t id = ks_strset_add(&scope->texts, KS_KEY_OF(formula));
    if (id == scope->expansions.count)
        KS_PUSH(scope->expansions, {.node = KS_NO_ID});

    struct ks_expansion known = scope->expansions.at[id];
    if (known.node != KS_NO_ID) {
        scope->normalised |= known.normalised;
        return known.node;
    }
    if (known.active) {
        ks_error_set(err, "%s is defined in terms of itself, round a cycle", name);
        return fail_in(scope, source, err);
    }
    if (!known.expr && !(known.expr = ks_formula_parse(formula, &scope->arena, err)))
        return fail_in(scope, source, err);

    bool outer_normalised = scope->normalised;
    bool outer_used_instance = scope->expander.used_instance;

    scope->normalised = scope->expander.used_instance = false;
    scope->expansions.at[id].active = true;
    ks_node_id node = ks_formula_expand(&scope->expander, known.expr, err);
    scope->expansions.at[id] = (struct ks_expansion){
        known.expr, scope->expander.used_instance ? KS_NO_ID : node, scope->normalised, false};
    scope->normalised |= outer_normalised;
    scope->expander.used_instance |= outer_used_instance;
    return node == KS_NO_ID ? fail_in(scope, source, err) : node;
}

static const struct ks_term *find_term(const struct ks_scope *scope, const char *name)
{
    uint32_t id = ks_strset_find(&scope->chip->term_names, ks_str_of(name));

    return id == KS_NO_ID ? NULL : &scope->chip->terms.at[id];
}

static ks_node_id resolve_variable(struct ks_scope *scope, const char *name, struct ks_error *err)
{
    struct ks_graph *graph = &scope->graph;
    bool is_unit = !strcmp(name, "$denom");
    const struct ks_term *term = find_term(scope, is_unit && scope->unit ? scope->unit : name);
    double value = scope->spec && !is_unit ? scope->spec(scope->device, name + 1) : KS_ABSENT;

    scope->normalised |= is_unit;
    if (!isnan(value))
        return ks_graph_number(graph, value);

    ks_node_id node = term ? expand_text(scope, name, term->formula, term->source, err)
                           : ks_graph_absent(graph, NULL);
    if (node == KS_NO_ID)
        return node;

    /* With no device, a fallback for a field stands aside; a term over counters does not. */
    if (!scope->spec && !(is_unit && term) && !ks_scope_reads_launches(scope, node))
        return is_unit ? ks_graph_input(graph, name, KS_INPUT_SYMBOL)
                       : ks_graph_symbol(graph, name);
    if (ks_graph_node(graph, node)->op == KS_OP_NONE && !ks_graph_name(graph, node))
        return ks_graph_absent(graph, name);
    return node;
}

static ks_node_id resolve(struct ks_expander *expander, const char *name, bool peak,
                          struct ks_error *err)
{
    struct ks_scope *scope = (struct ks_scope *)expander;
    const struct ks_metric *metric = ks_chip_metric(scope->chip, ks_str_of(name));

    if (metric)
        return expand_text(scope, name, peak ? ks_metric_peak(metric) : metric->formula,
                           metric->source, err);
    if (peak) {
        ks_error_set(err, "%s has no metric %s to take the peak of", scope->chip->arch, name);
        return KS_NO_ID;
    }
    if (*name == '$')
        return resolve_variable(scope, name, err);

    const struct ks_term *term = find_term(scope, name);
    if (term)
        return expand_text(scope, name, term->formula, term->source, err);

    bool of_launch = ks_launch_input_named(name) != KS_LAUNCH_INPUTS;
    return ks_graph_input(&scope->graph, name, of_launch ? KS_INPUT_LAUNCH : KS_INPUT_COUNTER);
}

void ks_scope_init(struct ks_scope *scope, const struct ks_chip *chip, const char *unit,
                   ks_spec_fn *spec, const void *device)
{
    *scope = (struct ks_scope){
        .expander = {.graph = &scope->graph, .resolve = resolve},
        .chip = chip,
        .unit = unit,
        .spec = spec,
        .device = device,
    };
}

void ks_scope_free(struct ks_scope *scope)
{
    ks_graph_free(&scope->graph);
    ks_strset_free(&scope->texts);
    free(scope->expansions.at);
    ks_arena_free(&scope->arena);
    *scope = (struct ks_scope){0};
}

ks_node_id ks_scope_expand(struct ks_scope *scope, const char *formula,
                           const struct ks_yaml *source, int instance, struct ks_error *err)
{
    struct ks_graph *graph = &scope->graph;

    scope->expander.instance = instance >= 0                 ? ks_graph_number(graph, instance)
                               : instance == KS_ANY_INSTANCE ? ks_graph_symbol(graph, "i")
                                                             : KS_NO_ID;
    scope->normalised = false;
    scope->error_placed = false;
    return expand_text(scope, "the formula", formula, source, err);
}

ks_node_id ks_scope_check(struct ks_scope *scope, const char *formula, const struct ks_yaml *source,
                          int instance, struct ks_error *err)
{
    ks_node_id id = ks_scope_expand(scope, formula, source, instance, err);
    const struct ks_node *node = id == KS_NO_ID ? NULL : ks_graph_node(&scope->graph, id);

    if (!node || !node->aggregates || !node->varies)
        return id;
    ks_error_set(err, "counters are both inside and outside AVG(), SUM() and their like");
    return fail_in(scope, source, err);
}

bool ks_scope_reads_launches(struct ks_scope *scope, ks_node_id node)
{
    ks_node_list inputs = {0};
    bool reads = false;

    ks_graph_leaves(&scope->graph, &node, 1, false, &inputs);
    KS_EACH (input, inputs)
        reads |= ks_graph_node(&scope->graph, *input)->number != KS_INPUT_SYMBOL;
    free(inputs.at);
    return reads;
}

int ks_scope_counters(struct ks_scope *scope, const struct ks_metric *metric, int instance,
                      ks_node_list *counters, struct ks_error *err)
{
    ks_node_list roots = {0};
    ks_node_list inputs = {0};
    int status = 0;

    for (size_t i = 0; i <= metric->columns.count && !status; i++) {
        const char *formula = i ? metric->columns.at[i - 1].formula : metric->formula;

        KS_PUSH(roots, ks_scope_expand(scope, formula, metric->source, instance, err));
        status = roots.at[i] == KS_NO_ID ? -1 : 0;
    }
    ks_graph_leaves(&scope->graph, roots.at, roots.count, false, &inputs);
    KS_EACH (input, inputs)
        if (ks_graph_node(&scope->graph, *input)->number == KS_INPUT_COUNTER)
            KS_PUSH(*counters, *input);
    free(roots.at);
    free(inputs.at);
    return status;
}
