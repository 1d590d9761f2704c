#include "analysis/facts.h"

static const char *const fact_names[KS_FACT_COUNT] = {
    [KS_FACT_LAUNCHES] = "launches",
    [KS_FACT_MEAN_NS] = "mean_ns",
    [KS_FACT_TIME_PCT] = "time_pct",
    [KS_FACT_RUN_LAUNCHES] = "run_launches",
    [KS_FACT_RUN_MEAN_NS] = "run_mean_ns",
    [KS_FACT_RESIDENT_WAVES] = "resident_waves",
    [KS_FACT_MAX_WAVES] = "max_waves",
    [KS_FACT_BY_REGISTERS] = "limited_by_registers",
    [KS_FACT_BY_SHARED] = "limited_by_shared",
    [KS_FACT_UNDERLOADED_COUNT] = "underloaded_count",
    [KS_FACT_UNDERLOADED_BLOCKS] = "underloaded_blocks",
    [KS_FACT_OCCUPANCY_LIMITER] = "occupancy_limiter",
    [KS_FACT_OCCUPANCY_STEP] = "occupancy_step",
    [KS_FACT_BUSIEST_UNIT] = "busiest_unit",
    [KS_FACT_COMPUTE_PCT] = "compute_pct",
    [KS_FACT_MEMORY_PCT] = "memory_pct",
    [KS_FACT_BUSIEST_PCT] = "busiest_pct",
    [KS_FACT_UNMEASURED] = "unmeasured_units",
    [KS_FACT_IMPOSSIBLE] = "has_impossible_load",
    [KS_FACT_MEMORY_BOUND] = "is_memory_bound",
    [KS_FACT_COMPUTE_BOUND] = "is_compute_bound",
    [KS_FACT_LATENCY_BOUND] = "is_latency_bound",
    [KS_FACT_LAUNCH_BOUND] = "is_launch_bound",
};

/* Where one of the rules' inputs comes from. */
struct ks_fact_feed {
    bool claimed;
    bool changes; /* from one kernel to the next */
    uint32_t row;
    uint32_t cell; /* KS_NO_ID for the peak of something that has none */
};

int ks_facts_init(struct ks_facts *facts, const struct ks_chip *chip,
                  const struct ks_device *device, const char *const *sections, struct ks_error *err)
{
    *facts = (struct ks_facts){0};
    ks_program_init(&facts->program, chip, device, "per_kernel");
    return ks_rules_load(&facts->rules, chip, sections, "rule_terms", err);
}

void ks_facts_free(struct ks_facts *facts)
{
    ks_binding_free(&facts->binding);
    ks_program_free(&facts->program);
    ks_rules_free(&facts->rules);
    ks_strset_free(&facts->row_names);
    free(facts->feeds.at);
    free(facts->settled);
    free(facts->changes);
    *facts = (struct ks_facts){0};
}

ks_node_id ks_facts_claim(struct ks_facts *facts, const char *name)
{
    while (facts->feeds.count < facts->rules.inputs.count)
        KS_PUSH(facts->feeds, {.cell = KS_NO_ID});
    for (size_t i = 0; i < facts->rules.inputs.count; i++) {
        if (!strcmp(facts->rules.inputs.at[i].name, name)) {
            facts->feeds.at[i].claimed = true;
            return facts->rules.inputs.at[i].node;
        }
    }
    return KS_NO_ID;
}

uint32_t ks_facts_row(struct ks_facts *facts, const char *name, struct ks_error *err)
{
    struct ks_program *program = &facts->program;
    const struct ks_metric *metric = ks_chip_metric(program->scope.chip, ks_str_of(name));
    uint32_t row = ks_strset_add(&facts->row_names, ks_str_of(name));

    if (row < program->rows.count)
        return row;
    if (metric
            ? ks_program_add_average(program, metric, err)
            : ks_program_add_formula(program, ks_arena_format(&program->arena, "`%s`", name), err))
        return KS_NO_ID;
    return row;
}

static int connect_input(struct ks_facts *facts, const struct ks_rule_input *input,
                         struct ks_fact_feed *feed, struct ks_error *err)
{
    if ((feed->row = ks_facts_row(facts, input->name, err)) == KS_NO_ID)
        return ks_yaml_within(err, input->source);

    const struct ks_row *row = &facts->program.rows.at[feed->row];
    for (size_t cell = row->first_cell; cell < row->first_cell + row->cell_count; cell++)
        if (facts->program.cells.at[cell].kind == (input->peak ? KS_CELL_PEAK : KS_CELL_AVG))
            feed->cell = (uint32_t)cell;
    return 0;
}

int ks_facts_compile(struct ks_facts *facts, const struct ks_catalog *catalog, struct ks_error *err)
{
    struct ks_error no_limits;

    if (ks_limits_load(&facts->limits, catalog, facts->rules.chip->arch, &no_limits))
        facts->limits.arch = NULL;
    for (enum ks_fact fact = 0; fact < KS_FACT_COUNT; fact++)
        facts->nodes[fact] = ks_facts_claim(facts, fact_names[fact]);
    for (size_t i = 0; i < facts->feeds.count; i++)
        if (!facts->feeds.at[i].claimed &&
            connect_input(facts, &facts->rules.inputs.at[i], &facts->feeds.at[i], err))
            return -1;
    return 0;
}

void ks_facts_list_missing(struct ks_facts *facts, ks_node_id formula, ks_words *missing)
{
    ks_node_list leaves = {0};

    ks_graph_leaves(&facts->rules.graph, &formula, 1, false, &leaves);
    for (size_t i = 0; i < facts->feeds.count; i++) {
        const struct ks_fact_feed *feed = &facts->feeds.at[i];
        bool is_read = false;

        KS_EACH (leaf, leaves)
            is_read |= *leaf == facts->rules.inputs.at[i].node;
        if (!is_read || feed->claimed || feed->changes || !facts->binding.rows[feed->row].missing)
            continue;
        for (const char **name = facts->binding.rows[feed->row].missing; *name; name++) {
            bool listed = false;

            KS_EACH (known, *missing)
                listed |= !strcmp(*known, *name);
            if (!listed)
                KS_PUSH(*missing, *name);
        }
    }
    free(leaves.at);
}

static bool is_users(const struct ks_catalog *catalog, const struct ks_yaml *node)
{
    for (size_t i = catalog->builtin_count; i < catalog->documents.count; i++)
        if (ks_yaml_file(catalog->documents.at[i]) == ks_yaml_file(node))
            return true;
    return false;
}

void ks_facts_note_unknown(struct ks_facts *facts, const struct ks_catalog *catalog,
                           struct ks_profile *profile)
{
    for (size_t i = 0; i < facts->feeds.count; i++) {
        const struct ks_rule_input *input = &facts->rules.inputs.at[i];
        const struct ks_fact_feed *feed = &facts->feeds.at[i];
        const char **missing = feed->claimed ? NULL : facts->binding.rows[feed->row].missing;

        if (missing && !strcmp(*missing, input->name) && is_users(catalog, input->source))
            ks_profile_note(profile,
                            "%s:%u: '%s' is neither a metric or term of %s nor a counter of this "
                            "profile, so rules take it as unknown. --list-metrics gives the keys.",
                            ks_yaml_file(input->source), input->source->line, input->name,
                            facts->rules.chip->arch);
    }
}

static double fed_value(const struct ks_facts *facts, size_t input, const struct ks_values *rows)
{
    const struct ks_fact_feed *feed = &facts->feeds.at[input];

    if (feed->cell == KS_NO_ID ||
        (!facts->rules.inputs.at[input].peak && rows->flags[feed->row] & KS_UNUSABLE))
        return KS_ABSENT;
    return rows->cells[feed->cell];
}

void ks_facts_settle(struct ks_facts *facts)
{
    struct ks_valuer valuer;

    ks_valuer_init(&valuer, &facts->binding);
    facts->settled = ks_rules_values(&facts->rules);
    facts->changes = KS_NEW(bool, facts->rules.graph.nodes.count);
    for (size_t i = 0; i < facts->feeds.count; i++) {
        struct ks_fact_feed *feed = &facts->feeds.at[i];
        ks_node_id node = facts->rules.inputs.at[i].node;

        feed->changes = feed->cell != KS_NO_ID && valuer.changes[feed->row];
        facts->changes[node] = feed->claimed || feed->changes;
        facts->settled[node] = fed_value(facts, i, &valuer.values);
    }
    ks_valuer_free(&valuer);
    ks_facts_prune(facts, &facts->rules.order);
}

void ks_facts_prune(struct ks_facts *facts, ks_node_list *order)
{
    ks_graph_settle(&facts->rules.graph, order, facts->settled, facts->changes);
}

static unsigned amount(double size)
{
    return size > 0 ? (unsigned)KS_MIN(size, UINT32_MAX) : 0;
}

static void set_occupancy(struct ks_case *c, const struct ks_shape *shape)
{
    c->demand = (struct ks_demand){
        .vector = amount(shape->vector_regs),
        .accum = amount(shape->accum_regs),
        .scalar = amount(shape->scalar_regs),
        .shared_bytes = amount(shape->shared_bytes),
        .group_size = amount(shape->group_size),
    };
    if (!c->facts->limits.arch || !c->demand.vector || !c->demand.group_size)
        return;

    struct ks_occupancy o = ks_occupancy_of(&c->facts->limits, &c->demand);
    if (!o.groups) /* it did launch, so the profile's sizes are not what they seem */
        return;
    c->has_occupancy = true;
    ks_case_set(c, KS_FACT_RESIDENT_WAVES, o.resident);
    ks_case_set(c, KS_FACT_MAX_WAVES, o.max_waves);
    ks_case_set(c, KS_FACT_BY_REGISTERS,
                o.limiter == KS_LIMIT_VECTOR || o.limiter == KS_LIMIT_SCALAR);
    ks_case_set(c, KS_FACT_BY_SHARED, o.limiter == KS_LIMIT_SHARED);
}

struct ks_case ks_case_open(const struct ks_facts *facts, const struct ks_selection *selection,
                            const struct ks_group_result *kernel)
{
    const struct ks_kernel *times = &selection->kernels.at[kernel->group];
    size_t size = facts->rules.graph.nodes.count * sizeof *facts->settled;
    struct ks_case c = {.facts = facts,
                        .rows = kernel->values,
                        .values = memcpy(ks_realloc(NULL, size, 1), facts->settled, size),
                        .details = times->details};

    for (size_t i = 0; i < facts->feeds.count; i++)
        if (facts->feeds.at[i].changes)
            c.values[facts->rules.inputs.at[i].node] = fed_value(facts, i, c.rows);
    ks_case_set(&c, KS_FACT_LAUNCHES, (double)times->count);
    ks_case_set(&c, KS_FACT_MEAN_NS, times->mean_ns);
    ks_case_set(&c, KS_FACT_TIME_PCT, times->pct);
    ks_case_set(&c, KS_FACT_RUN_LAUNCHES, (double)selection->launch_count);
    ks_case_set(&c, KS_FACT_RUN_MEAN_NS, selection->total_ns / (double)selection->launch_count);
    if (c.details && c.details->blocks.count)
        ks_case_set(&c, KS_FACT_UNDERLOADED_COUNT, (double)c.details->underloaded.count);
    set_occupancy(&c, &times->shape);
    return c;
}

bool ks_case_text(void *context, const char *name, struct ks_buf *out)
{
    const struct ks_case *c = context;
    const struct ks_limits *limits = &c->facts->limits;

    if (c->busiest_unit && !strcmp(name, fact_names[KS_FACT_BUSIEST_UNIT])) {
        ks_buf_puts(out, c->busiest_unit);
        return true;
    }
    if (c->details && !strcmp(name, fact_names[KS_FACT_UNDERLOADED_BLOCKS])) {
        ks_buf_id_list(out, c->details->underloaded.at, c->details->underloaded.count);
        return true;
    }
    if (c->has_occupancy && !strcmp(name, fact_names[KS_FACT_OCCUPANCY_LIMITER])) {
        ks_buf_puts(out, ks_limiter_name(limits->isa, ks_occupancy_of(limits, &c->demand).limiter));
        return true;
    }
    if (c->has_occupancy && !strcmp(name, fact_names[KS_FACT_OCCUPANCY_STEP])) {
        if (!ks_buf_occupancy_step(out, limits, &c->demand))
            ks_buf_puts(out, "no one change admits more");
        return true;
    }
    return false;
}
