/* The first half of a plan: from metrics and sets to the counters that they need. */
#include "base/number.h"
#include "catalog/rules.h"
#include "catalog/scope.h"
#include "catalog/select.h"
#include "catalog/sets.h"
#include "collect/plan.h"

/* Adds channels `first` to `last` of the event that `counter` is a channel of. */
static void want_channels(struct ks_plan *plan, struct ks_want *want,
                          const struct ks_counter *counter, unsigned first, unsigned last)
{
    for (unsigned i = first; i <= last; i++)
        KS_PUSH(want->counters, ks_counters_channel(&plan->counters, counter, i));
}

/* For a name that is no one counter. `X[0-3]` is several, and anything else an error. */
static int want_range(struct ks_plan *plan, struct ks_want *want, const char *name,
                      struct ks_error *err)
{
    struct ks_counters *counters = &plan->counters;
    struct ks_str range = ks_str_of(name);
    struct ks_str stem = ks_str_cut(&range, '[');
    char *any_channel = ks_format("%.*s[i]", KS_STR_ARGS(stem));
    const struct ks_counter *counter = ks_counters_find(counters, any_channel);

    free(any_channel);
    if (!counter || counter->channel < 0)
        return ks_fail(err,
                       "%s has no counter '%s' whose slots kernscope knows; ask for the hardware "
                       "counters behind it, or add it to `counter_definitions` with --config-dir",
                       counters->chip->arch, name);

    unsigned channels = counters->blocks.at[counter->block].channels;
    uint64_t first;
    uint64_t last;

    if (!ks_parse_uint(ks_str_cut(&range, '-'), &first) || !ks_str_ends(range, "]") ||
        !ks_parse_uint((struct ks_str){range.at, range.size - 1}, &last) || first > last ||
        last >= channels)
        return ks_fail(err,
                       "%s: on %s, write a channel from 0 to %u, a range such as [0-%u], or [i]",
                       name, counters->chip->arch, channels - 1, channels - 1);
    want_channels(plan, want, counter, (unsigned)first, (unsigned)last);
    return 0;
}

int ks_plan_want_counter(struct ks_plan *plan, struct ks_want *want, const char *name,
                         struct ks_error *err)
{
    struct ks_counters *counters = &plan->counters;
    const struct ks_counter *counter = ks_counters_assume(counters, name);
    size_t before = want->counters.count;

    if (!counter) {
        if (want_range(plan, want, name, err))
            return -1;
    } else if (counter->channel >= 0 && strcasestr(name, "[i]")) {
        unsigned most = counters->blocks.at[counter->block].channels;

        want_channels(plan, want, counter, 0,
                      (plan->channels ? KS_MIN(plan->channels, most) : most) - 1);
    } else {
        KS_PUSH(want->counters, counter);
    }

    struct ks_want alone = {.counters = {&want->counters.at[before], 1, 1}};
    if (!ks_plan_fits(plan, &alone, NULL))
        return ks_fail(err, "no pass on %s can hold %s", counters->chip->arch, name);
    return 0;
}

static int collect_counters(struct ks_plan *plan, struct ks_scope *scope,
                            const struct ks_metric *metric, struct ks_want *want,
                            struct ks_error *err)
{
    ks_node_list inputs = {0};
    int status = ks_scope_counters(scope, metric, KS_ANY_INSTANCE, &inputs, err);

    want->normalised = scope->normalised;
    KS_EACH (input, inputs)
        if (!status && ks_plan_want_counter(plan, want, ks_graph_name(&scope->graph, *input), err))
            status = ks_fail_within(err, "%s", metric->key);
    free(inputs.at);
    return status;
}

/* The counters that `-n` can divide by. */
static int find_normalisers(struct ks_plan *plan, struct ks_scope *scope, struct ks_error *err)
{
    static const struct ks_metric units = {.key = "-n", .formula = "per_wave + per_cycle"};
    struct ks_want want = {.counters = plan->normalisers};
    int status = collect_counters(plan, scope, &units, &want, err);

    plan->normalisers = want.counters;
    return status;
}

/* Each column is a formula of its own, so the columns of a row need not share a pass. */
static int want_metric(struct ks_plan *plan, struct ks_scope *scope, const struct ks_metric *metric,
                       struct ks_error *err)
{
    int status = 0;

    for (size_t i = 0; i < KS_MAX(metric->columns.count, 1) && !status; i++) {
        struct ks_metric column = {.key = metric->key, .source = metric->source};
        struct ks_want want = {.metric = metric->key};

        column.formula = metric->columns.count ? metric->columns.at[i].formula : metric->formula;
        status = collect_counters(plan, scope, &column, &want, err);
        KS_PUSH(plan->wants, want);
    }
    return status;
}

static bool is_selected(const struct ks_metric *metric, const char *const *selectors, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (ks_selector_matches(selectors[i], metric, -1))
            return true;
    return !count;
}

int ks_plan_want_metrics(struct ks_plan *plan, const char *const *selectors, size_t count,
                         struct ks_error *err)
{
    const struct ks_chip *chip = plan->counters.chip;
    struct ks_scope scope;

    for (size_t i = 0; i < count; i++)
        if (ks_selector_check(chip, selectors[i], err))
            return -1;
    ks_scope_init(&scope, chip, NULL, NULL, NULL);

    int status = find_normalisers(plan, &scope, err);
    KS_EACH (panel, chip->panels)
        KS_EACH (table, (*panel)->tables)
            KS_EACH (metric, (*table)->metrics)
                if (!status && is_selected(*metric, selectors, count))
                    status = want_metric(plan, &scope, *metric, err);
    ks_scope_free(&scope);
    return status;
}

/* An input of the rules is a metric, a term, a counter, or a fact that needs no counter. */
static int want_input(struct ks_plan *plan, struct ks_scope *scope,
                      const struct ks_rule_input *input, struct ks_error *err)
{
    const struct ks_chip *chip = scope->chip;
    const struct ks_metric *metric = ks_chip_metric(chip, ks_str_of(input->name));
    const char *name = ks_arena_strdup(&plan->counters.arena, input->name);
    struct ks_metric term = {.key = name, .formula = name, .source = input->source};

    if (input->peak || (!metric && ks_strset_find(&chip->term_names, ks_str_of(name)) == KS_NO_ID &&
                        !ks_counters_find(&plan->counters, name)))
        return 0;

    size_t first = plan->wants.count;
    int status = want_metric(plan, scope, metric ? metric : &term, err);

    for (size_t i = first; i < plan->wants.count; i++)
        plan->wants.at[i].normalised = false; /* rules read values per kernel */
    return status;
}

/* Wants whatever the rules, the units' loads and the verdict read, so that triage follows them. */
static int want_verdicts(struct ks_plan *plan, struct ks_error *err)
{
    const struct ks_chip *chip = plan->counters.chip;
    ks_yaml_list units = {0};
    ks_yaml_list conditions = {0};
    struct ks_rules rules;
    struct ks_scope scope;
    bool failed =
        ks_rules_load(&rules, chip, (const char *const[]){"rules", NULL}, "rule_terms", err);

    ks_scope_init(&scope, chip, NULL, NULL, NULL);
    ks_chip_section(chip, "units", &units);
    ks_chip_section(chip, "verdict", &conditions);
    KS_EACH (unit, units)
        failed = failed || ks_rules_field(&rules, *unit, "load", err) == KS_NO_ID;
    KS_EACH (condition, conditions)
        failed =
            failed || ks_rules_formula(&rules, ks_chip_pick(chip, *condition), err) == KS_NO_ID;
    KS_EACH (input, rules.inputs)
        failed = failed || want_input(plan, &scope, input, err);
    ks_scope_free(&scope);
    ks_rules_free(&rules);
    free(units.at);
    free(conditions.at);
    return failed ? -1 : 0;
}

static int unknown_set(const struct ks_chip *chip, const ks_set_list *sets, const char *name,
                       struct ks_error *err)
{
    struct ks_buf names = {0};

    KS_EACH (set, *sets)
        ks_buf_printf(&names, "%s%s", names.count ? ", " : "", set->name);
    ks_error_set(err, "%s has no set '%s'; it has %s", chip->arch, name, ks_buf_text(&names));
    ks_buf_free(&names);
    return -1;
}

/* A key means the built-in metric even where a user's panel files have taken its row away. */
static int want_members(struct ks_plan *plan, const struct ks_set *set, struct ks_error *err)
{
    const struct ks_chip *chip = plan->counters.chip;
    ks_words shown = {0};
    struct ks_scope scope;

    ks_scope_init(&scope, chip, NULL, NULL, NULL);

    int status = 0;
    KS_EACH (entry, set->metrics) {
        const char *selector = ks_set_selector(*entry);
        const struct ks_metric *metric = ks_chip_metric(chip, ks_str_of(selector));

        if (!metric || !chip->replaced.count)
            KS_PUSH(shown, selector);
        else if (!status)
            status = want_metric(plan, &scope, metric, err);
    }
    if (!status)
        status = shown.count ? ks_plan_want_metrics(plan, shown.at, shown.count, err)
                             : find_normalisers(plan, &scope, err);
    ks_scope_free(&scope);
    free(shown.at);
    return status;
}

int ks_plan_want_set(struct ks_plan *plan, const char *name, struct ks_error *err)
{
    const struct ks_chip *chip = plan->counters.chip;
    ks_set_list sets;

    ks_sets_load(&sets, chip);

    const struct ks_set *set = ks_sets_find(&sets, name);
    int status = set ? 0 : unknown_set(chip, &sets, name, err);
    if (set) {
        status = set->metrics.count ? want_members(plan, set, err)
                                    : ks_yaml_fail(err, set->source, "set %s has no metrics", name);
        if (!status && set->verdicts)
            status = want_verdicts(plan, err);
    }
    ks_sets_free(&sets);
    return status;
}
