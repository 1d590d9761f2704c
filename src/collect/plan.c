/* The second half of a plan: from wants to groups of events, and from their packing to passes. */
#include "collect/plan.h"

#include "collect/pack.h"

typedef KS_VEC(struct ks_group) group_list;

int ks_plan_init(struct ks_plan *plan, const struct ks_chip *chip, struct ks_error *err)
{
    *plan = (struct ks_plan){0};
    return ks_counters_load(&plan->counters, chip, err);
}

static void drop_passes(struct ks_plan *plan)
{
    KS_EACH (pass, plan->passes) {
        free(pass->counters.at);
        free(pass->slots.at);
    }
    plan->passes.count = 0;
}

void ks_plan_free(struct ks_plan *plan)
{
    drop_passes(plan);
    KS_EACH (want, plan->wants)
        free(want->counters.at);
    free(plan->passes.at);
    free(plan->wants.at);
    free(plan->normalisers.at);
    ks_counters_free(&plan->counters);
}

void ks_plan_drop_channels(struct ks_plan *plan)
{
    size_t kept = 0;

    drop_passes(plan);
    KS_EACH (want, plan->wants) {
        bool needs_channels = false;

        KS_EACH (counter, want->counters)
            needs_channels |= (*counter)->channel >= 0;
        if (needs_channels)
            free(want->counters.at);
        else
            plan->wants.at[kept++] = *want;
    }
    plan->wants.count = kept;
}

static const char *stem_of(const struct ks_counter *counter)
{
    return (counter->channel >= 0 ? counter->operands.at[0] : counter)->name;
}

static int by_block(const void *a, const void *b, void *unused)
{
    const struct ks_counter *x = *(const struct ks_counter *const *)a;
    const struct ks_counter *y = *(const struct ks_counter *const *)b;
    int order =
        x->block != y->block ? KS_ORDER(x->block, y->block) : strcmp(stem_of(x), stem_of(y));

    (void)unused;
    return order ? order : KS_ORDER(x->channel, y->channel);
}

void ks_counters_sort(ks_counter_list *counters)
{
    size_t kept = 0;

    KS_SORT(*counters, by_block, NULL);
    KS_EACH (counter, *counters)
        if (!kept || counters->at[kept - 1] != *counter)
            counters->at[kept++] = *counter;
    counters->count = kept;
}

ks_counter_list ks_plan_all_counters(const struct ks_plan *plan)
{
    ks_counter_list all = {0};

    KS_EACH (pass, plan->passes)
        KS_EACH (counter, pass->counters)
            KS_PUSH(all, *counter);
    ks_counters_sort(&all);
    return all;
}

void ks_buf_counters(struct ks_buf *text, const ks_counter_list *counters)
{
    for (size_t i = 0, last = 0; i < counters->count; i = ++last) {
        const struct ks_counter *const *at = counters->at;

        while (at[i]->channel >= 0 && last + 1 < counters->count &&
               stem_of(at[last + 1]) == stem_of(at[i]) &&
               at[last + 1]->channel == at[last]->channel + 1)
            last++;
        ks_buf_printf(text, "%s%s", i ? " " : "", last > i ? stem_of(at[i]) : at[i]->name);
        if (last > i)
            ks_buf_printf(text, "[%d-%d]", at[i]->channel, at[last]->channel);
    }
}

static void load_counters(struct ks_load *load, const ks_counter_list *counters)
{
    KS_EACH (counter, *counters)
        ks_load_change(load, &(*counter)->events, 1);
}

bool ks_plan_fits(const struct ks_plan *plan, const struct ks_want *want, struct ks_buf *why)
{
    struct ks_load load;

    ks_load_init(&load, &plan->counters);
    load_counters(&load, &want->counters);

    bool fits = !load.excess;
    if (why)
        ks_load_explain(&load, why);
    ks_load_free(&load);
    return fits;
}

/* Adds the events of some counters as a group, unless `seen` has that group already. */
static void add_group(group_list *groups, struct ks_strset *seen, const struct ks_plan *plan,
                      const ks_counter_list *counters, bool required)
{
    struct ks_group group = {.required = required};
    struct ks_load load;
    size_t known = seen->count;

    ks_load_init(&load, &plan->counters);
    load_counters(&load, counters);
    for (uint32_t event = 0; event < plan->counters.events.count; event++)
        if (load.holders[event])
            KS_PUSH(group.events, event);
    ks_load_free(&load);

    struct ks_str key = {(const char *)group.events.at, group.events.count * sizeof(uint32_t)};
    if (key.size && ks_strset_add(seen, key) == known)
        KS_PUSH(*groups, group);
    else
        free(group.events.at);
}

static void pack(const struct ks_plan *plan, const ks_counter_list *wanted, bool fewest,
                 struct ks_packing *packing)
{
    struct ks_strset seen = {0};
    group_list groups = {0};

    KS_EACH (counter, *wanted)
        if ((*counter)->channel < 0 || counter == wanted->at ||
            stem_of(counter[-1]) != stem_of(*counter))
            add_group(&groups, &seen, plan, &(ks_counter_list){counter, 1, 1}, true);
    KS_EACH (want, plan->wants)
        add_group(&groups, &seen, plan, &want->counters, false);
    ks_pack(packing, &plan->counters, groups.at, groups.count, fewest);
    KS_EACH (group, groups)
        free(group->events.at);
    free(groups.at);
    ks_strset_free(&seen);
}

/* The first of the packed passes that holds all these counters, or their number if none does. */
static size_t pass_holding(const struct ks_packing *packing, const ks_counter_list *counters)
{
    size_t pass = 0;

    for (; pass < packing->passes.count; pass++) {
        bool holds = true;

        KS_EACH (counter, *counters)
            holds = holds && ks_load_holds(&packing->passes.at[pass], &(*counter)->events);
        if (holds)
            break;
    }
    return pass;
}

static void put(struct ks_plan *plan, size_t pass, const struct ks_counter *counter)
{
    while (plan->passes.count <= pass)
        KS_PUSH(plan->passes, {0});
    KS_PUSH(plan->passes.at[pass].counters, counter);
}

/* Puts a counter into the first pass that was packed with its events. */
static void put_alone(struct ks_plan *plan, const struct ks_packing *packing,
                      const struct ks_counter *counter)
{
    put(plan, pass_holding(packing, &(ks_counter_list){&counter, 1, 1}), counter);
}

/* Fills the passes, and marks in `normalised` those that hold a normalised want. */
static void put_wants(struct ks_plan *plan, const struct ks_packing *packing, bool *normalised)
{
    KS_EACH (want, plan->wants) {
        size_t pass = pass_holding(packing, &want->counters);

        want->split = pass == packing->passes.count;
        normalised[pass] |= want->normalised;
        KS_EACH (counter, want->counters) {
            if (want->split)
                put_alone(plan, packing, *counter);
            else
                put(plan, pass, *counter);
        }
    }
}

/* Adds each counter that takes no further slot, and each of `spares` that has room. */
static void top_up(struct ks_plan *plan, struct ks_plan_pass *pass, const ks_counter_list *wanted,
                   const ks_counter_list *spares)
{
    struct ks_load load;

    ks_load_init(&load, &plan->counters);
    load_counters(&load, &pass->counters);
    KS_EACH (counter, *wanted)
        if ((*counter)->channel < 0 && ks_load_holds(&load, &(*counter)->events))
            KS_PUSH(pass->counters, *counter);
    KS_EACH (counter, *spares) {
        if (ks_load_fits(&load, &(*counter)->events)) {
            ks_load_change(&load, &(*counter)->events, 1);
            KS_PUSH(pass->counters, *counter);
        }
    }
    ks_counters_sort(&pass->counters);
    for (size_t i = 0; i < plan->counters.blocks.count; i++)
        KS_PUSH(pass->slots, (uint32_t)load.used[i]);
    ks_load_free(&load);
}

static void fill_from_packing(struct ks_plan *plan, const struct ks_packing *packing,
                              const ks_counter_list *wanted, bool normalises)
{
    bool *normalised = KS_NEW(bool, packing->passes.count + 1);
    size_t kept = 0;

    KS_PUSH(plan->passes, {0});
    put_wants(plan, packing, normalised);
    for (size_t i = 0; normalises && i < plan->normalisers.count; i++)
        put_alone(plan, packing, plan->normalisers.at[i]);
    /* With the normalisers beside it, a value per wave or per cycle also comes from one run. */
    for (size_t i = 0; i < plan->passes.count; i++) {
        struct ks_plan_pass pass = plan->passes.at[i];

        if (!pass.counters.count && wanted->count)
            continue;
        top_up(plan, &pass, wanted,
               normalised[i] || !kept ? &plan->normalisers : &(ks_counter_list){0});
        plan->passes.at[kept++] = pass;
    }
    plan->passes.count = kept;
    free(normalised);
}

static void fill_as_given(struct ks_plan *plan)
{
    KS_EACH (want, plan->wants)
        KS_EACH (counter, want->counters)
            put(plan, (size_t)(want - plan->wants.at), *counter);
    KS_EACH (pass, plan->passes)
        top_up(plan, pass, &(ks_counter_list){0}, &(ks_counter_list){0});
}

void ks_plan_make(struct ks_plan *plan, enum ks_plan_goal goal)
{
    ks_counter_list wanted = {0};
    struct ks_packing packing;
    bool normalises = false;
    bool all_fit = true;

    KS_EACH (want, plan->wants) {
        want->too_big = !ks_plan_fits(plan, want, NULL);
        all_fit &= !want->too_big;
        normalises |= want->normalised;
        KS_EACH (counter, want->counters)
            KS_PUSH(wanted, *counter);
    }
    for (size_t i = 0; normalises && i < plan->normalisers.count; i++)
        KS_PUSH(wanted, plan->normalisers.at[i]);
    ks_counters_sort(&wanted);

    pack(plan, &wanted, goal == KS_PLAN_FEWEST, &packing);
    plan->lower_bound = packing.lower_bound;
    plan->whole_bound = packing.whole_bound;
    if (goal == KS_PLAN_AS_GIVEN && all_fit)
        fill_as_given(plan);
    else
        fill_from_packing(plan, &packing, &wanted, normalises);
    ks_packing_free(&packing);
    free(wanted.at);
}

bool ks_plan_splits_metric(const struct ks_plan *plan, const struct ks_want *want)
{
    if (!want->metric || !want->split)
        return false;
    for (const struct ks_want *earlier = plan->wants.at; earlier < want; earlier++)
        if (earlier->metric == want->metric && earlier->split)
            return false;
    return true;
}

void ks_plan_json(struct ks_json *json, const struct ks_plan *plan)
{
    ks_json_string(json, "arch", plan->counters.chip->arch);
    ks_json_uint(json, "lower_bound", plan->lower_bound);
    ks_json_uint(json, "lower_bound_unsplit", plan->whole_bound);
    ks_json_open(json, "passes", '[');
    KS_EACH (pass, plan->passes) {
        ks_json_open_flat(json, NULL, '{');
        ks_json_open(json, "counters", '[');
        KS_EACH (counter, pass->counters)
            ks_json_string(json, NULL, (*counter)->name);
        ks_json_close(json, ']');
        ks_json_close(json, '}');
    }
    ks_json_close(json, ']');
    ks_json_open_flat(json, "split_metrics", '[');
    KS_EACH (want, plan->wants)
        if (ks_plan_splits_metric(plan, want))
            ks_json_string(json, NULL, want->metric);
    ks_json_close(json, ']');
}
