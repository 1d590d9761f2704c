#include "analysis/verdict.h"

const char *const ks_bound_names[KS_BOUND_COUNT] = {"unknown", "memory", "compute", "latency",
                                                    "launch"};

/*
 * Counters do not start and stop together, so a unit that never rests can read a little over 100%.
 * Past this, the counters are wrong.
 */
static const double highest_credible_load = 105;

static int load_unit(struct ks_judge *judge, struct ks_rules *rules, const struct ks_yaml *entry,
                     struct ks_error *err)
{
    const struct ks_chip *chip = rules->chip;
    const char *side = ks_chip_text(chip, entry, "side");
    struct ks_unit unit = {
        .key = ks_yaml_key(entry),
        .name = ks_chip_text(chip, entry, "name"),
        .about = ks_chip_text(chip, entry, "about"),
        .essential = ks_chip_flag(chip, entry, "essential"),
        .formula = ks_rules_field(rules, entry, "load", err),
    };

    for (enum ks_bound bound = KS_BOUND_MEMORY; side && bound <= KS_BOUND_COMPUTE; bound++)
        if (!strcmp(side, ks_bound_names[bound]))
            unit.side = bound;
    if (unit.formula == KS_NO_ID)
        return -1;
    if (!unit.name || !unit.side || !ks_yaml_get(entry, "load"))
        return ks_yaml_fail(
            err, entry, "the unit %s needs a `name`, a `load`, and a `side` of memory or compute",
            unit.key);
    KS_PUSH(judge->units, unit);
    return 0;
}

static int load_condition(struct ks_judge *judge, struct ks_rules *rules,
                          const struct ks_yaml *entry, struct ks_error *err)
{
    const char *key = ks_yaml_key(entry);
    ks_node_id *node = !strcmp(key, "launch")    ? &judge->launch
                       : !strcmp(key, "busiest") ? &judge->busiest
                       : !strcmp(key, "latency") ? &judge->latency
                                                 : NULL;

    if (!node)
        return ks_yaml_fail(err, entry, "`verdict` has launch, busiest and latency, not '%s'", key);
    *node = ks_rules_formula(rules, ks_chip_pick(rules->chip, entry), err);
    return *node == KS_NO_ID ? -1 : 0;
}

static void connect_units(struct ks_judge *judge, struct ks_facts *facts)
{
    struct ks_graph *graph = &facts->rules.graph;
    ks_node_id conditions[] = {judge->launch, judge->busiest, judge->latency};
    ks_node_list loads = {0};

    KS_EACH (unit, judge->units) {
        unit->input =
            ks_facts_claim(facts, ks_arena_format(&facts->rules.arena, "%s_load", unit->key));
        KS_PUSH(loads, unit->formula);
    }
    ks_graph_order(graph, loads.at, loads.count, &judge->load_order);
    ks_graph_order(graph, conditions, KS_COUNT(conditions), &judge->condition_order);
    free(loads.at);
}

int ks_judge_load(struct ks_judge *judge, struct ks_facts *facts, struct ks_error *err)
{
    struct ks_rules *rules = &facts->rules;
    ks_yaml_list entries = {0};
    int status = 0;

    judge->launch = judge->busiest = judge->latency = ks_graph_absent(&rules->graph, NULL);
    ks_chip_named(rules->chip, "units", &entries);

    size_t unit_count = entries.count;
    ks_chip_named(rules->chip, "verdict", &entries);
    for (size_t i = 0; i < entries.count && !status; i++)
        status = (i < unit_count ? load_unit : load_condition)(judge, rules, entries.at[i], err);
    free(entries.at);
    if (!status)
        connect_units(judge, facts);
    return status;
}

void ks_judge_free(struct ks_judge *judge)
{
    free(judge->units.at);
    free(judge->load_order.at);
    free(judge->condition_order.at);
    *judge = (struct ks_judge){0};
}

/* The highest load on one side; absent if that of an essential unit is. */
static double side_pct(const struct ks_judge *judge, const double *loads, enum ks_bound side)
{
    double highest = KS_ABSENT;

    for (size_t i = 0; i < judge->units.count; i++) {
        if (judge->units.at[i].side != side)
            continue;
        if (judge->units.at[i].essential && isnan(loads[i]))
            return KS_ABSENT;
        highest = fmax(highest, loads[i]);
    }
    return highest;
}

/* Returns the busiest unit, or NULL if none was measured. */
static const struct ks_unit *measure(const struct ks_judge *judge, struct ks_case *c,
                                     struct ks_verdict *verdict)
{
    const struct ks_unit *busiest = NULL;
    double highest = KS_ABSENT;
    double unmeasured = judge->units.count ? 0 : KS_ABSENT;

    ks_graph_evaluate(&c->facts->rules.graph, &judge->load_order, c->values);
    for (size_t i = 0; i < judge->units.count; i++) {
        const struct ks_unit *unit = &judge->units.at[i];
        double load = c->values[unit->formula];
        bool credible = load >= 0 && load <= highest_credible_load;

        verdict->impossible |= !credible && !isnan(load);
        verdict->loads[i] = load = credible ? KS_MIN(load, 100) : KS_ABSENT;
        if (unit->input != KS_NO_ID)
            c->values[unit->input] = load;
        unmeasured += !credible;
        if (credible && !(highest >= load)) {
            highest = load;
            busiest = unit;
        }
    }
    verdict->compute_pct = side_pct(judge, verdict->loads, KS_BOUND_COMPUTE);
    verdict->memory_pct = side_pct(judge, verdict->loads, KS_BOUND_MEMORY);
    ks_case_set(c, KS_FACT_COMPUTE_PCT, verdict->compute_pct);
    ks_case_set(c, KS_FACT_MEMORY_PCT, verdict->memory_pct);
    ks_case_set(c, KS_FACT_BUSIEST_PCT, highest);
    ks_case_set(c, KS_FACT_UNMEASURED, unmeasured);
    ks_case_set(c, KS_FACT_IMPOSSIBLE, verdict->impossible);
    c->busiest_unit = busiest ? busiest->name : NULL;
    return busiest;
}

void ks_judge_kernel(const struct ks_judge *judge, struct ks_case *c, struct ks_verdict *verdict)
{
    const struct ks_unit *busiest = measure(judge, c, verdict);

    ks_graph_evaluate(&c->facts->rules.graph, &judge->condition_order, c->values);
    if (islessgreater(c->values[judge->launch], 0)) {
        verdict->bound = KS_BOUND_LAUNCH;
    } else if (busiest && islessgreater(c->values[judge->busiest], 0)) {
        verdict->bound = busiest->side;
        verdict->limiter = busiest;
        *(busiest->side == KS_BOUND_MEMORY ? &verdict->memory_pct : &verdict->compute_pct) =
            verdict->loads[busiest - judge->units.at];
    } else if (islessgreater(c->values[judge->latency], 0)) {
        verdict->bound = KS_BOUND_LATENCY;
    }
    for (enum ks_bound bound = KS_BOUND_MEMORY; bound < KS_BOUND_COUNT; bound++)
        ks_case_set(c, KS_FACT_MEMORY_BOUND + (bound - KS_BOUND_MEMORY), verdict->bound == bound);
}
