#include "collect/pack.h"

enum {
    /* A move that raises the cost by n is taken once in 2^n times. */
    EXCESS_COST = 10, /* for each slot too many */
    SLOT_COST = 3,    /* for each slot in use, which draws groups to the events that they share */
    FOCUS_STEPS = 64,
    WHOLE_STEPS = 600000, /* spent on a number of passes before giving it up */
    SPLIT_STEPS = 10000,  /* spent before splitting one more group */
};

struct item {
    const struct ks_group *group;
    bool split;
    uint32_t pass; /* KS_NO_ID if it is split, or lies within another group that has a pass */
};

struct search {
    const struct ks_counters *counters;
    KS_VEC(struct item) items; /* the largest first */
    struct ks_packing *packing;
    ks_id_list *concerned; /* by rule: the items that have an event under it */
    ks_id_list focus;      /* the placed items that a broken rule concerns */
    uint64_t random;
};

static uint32_t random_below(struct search *s, size_t limit)
{
    s->random = s->random * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((s->random >> 32) * limit >> 32);
}

static size_t divide_up(size_t a, size_t b)
{
    return (a + b - 1) / b;
}

/*
 * How many passes must hold `event`: enough to seat, beside it, every event of its block that a
 * group joins it to.
 */
static size_t copies_needed(const struct search *s, uint32_t event)
{
    const struct ks_event *e = &s->counters->events.at[event];
    size_t seats = s->counters->blocks.at[e->block].slots - e->slots;
    struct ks_load company;

    ks_load_init(&company, s->counters);
    KS_EACH (item, s->items)
        KS_EACH (member, item->group->events)
            if (*member == event && !item->split)
                ks_load_change(&company, &item->group->events, 1);

    size_t others = (size_t)company.used[e->block] - e->slots;
    ks_load_free(&company);
    return others ? divide_up(others, seats) : 1;
}

/* The passes that the fullest block needs, or that the accumulators do. */
static size_t bound(const struct search *s, bool whole)
{
    const struct ks_counters *counters = s->counters;
    size_t *demand = KS_NEW(size_t, counters->blocks.count);
    struct ks_load all;

    ks_load_init(&all, counters);
    KS_EACH (item, s->items)
        if (!item->split)
            ks_load_change(&all, &item->group->events, 1);
    for (uint32_t id = 0; id < counters->events.count; id++)
        if (all.holders[id])
            demand[counters->events.at[id].block] +=
                counters->events.at[id].slots * (whole ? copies_needed(s, id) : 1);

    size_t passes = (size_t)KS_MAX(all.accumulators, all.excess ? 2 : 1);
    for (size_t i = 0; i < counters->blocks.count; i++)
        passes = KS_MAX(passes, divide_up(demand[i], counters->blocks.at[i].slots));
    ks_load_free(&all);
    free(demand);
    return passes;
}

static int cost_of(const struct ks_load *pass)
{
    return EXCESS_COST * pass->excess + SLOT_COST * pass->slots;
}

/* Moves an item to a pass, or out of all with KS_NO_ID. Returns the rise in cost. */
static int move(struct search *s, struct item *item, uint32_t to)
{
    const uint32_t passes[] = {item->pass, to};
    int rise = 0;

    for (int i = 0; i < 2; i++) {
        if (passes[i] == KS_NO_ID)
            continue;

        struct ks_load *pass = &s->packing->passes.at[passes[i]];
        rise -= cost_of(pass);
        ks_load_change(pass, &item->group->events, i ? 1 : -1);
        rise += cost_of(pass);
    }
    item->pass = to;
    return rise;
}

/* Moves an item to the cheapest of the first `count` passes; with `legal`, of those that fit it. */
static bool place(struct search *s, struct item *item, size_t count, bool legal)
{
    uint32_t best = KS_NO_ID;
    int least = 0;

    move(s, item, KS_NO_ID);
    for (uint32_t pass = 0; pass < count; pass++) {
        int rise = move(s, item, pass);

        if ((best == KS_NO_ID || rise < least) && !(legal && s->packing->passes.at[pass].excess)) {
            best = pass;
            least = rise;
        }
        move(s, item, KS_NO_ID);
    }
    move(s, item, best);
    return best != KS_NO_ID;
}

static void open_pass(struct search *s)
{
    struct ks_load pass;

    ks_load_init(&pass, s->counters);
    KS_PUSH(s->packing->passes, pass);
}

static bool lies_within(const ks_id_list *part, const ks_id_list *whole)
{
    size_t found = 0;

    KS_EACH (event, *whole)
        found += found < part->count && part->at[found] == *event;
    return found == part->count;
}

/* Whether an item needs a place of its own. */
static bool is_loose(const struct search *s, const struct item *item)
{
    if (item->split || item->pass != KS_NO_ID)
        return false;
    KS_EACH (other, s->items)
        if (other->pass != KS_NO_ID && lies_within(&item->group->events, &other->group->events))
            return false;
    return true;
}

static void start_greedily(struct search *s)
{
    KS_EACH (item, s->items) {
        if (is_loose(s, item) && !place(s, item, s->packing->passes.count, true)) {
            open_pass(s);
            move(s, item, (uint32_t)s->packing->passes.count - 1);
        }
    }
}

static bool is_concerned(const struct search *s, const struct item *item, size_t rule)
{
    KS_EACH (event, item->group->events)
        if (ks_rule_concerns(s->counters, rule, *event))
            return true;
    return false;
}

static void list_concerned(struct search *s)
{
    s->concerned = KS_NEW(ks_id_list, ks_rule_count(s->counters));
    for (size_t rule = 0; rule < ks_rule_count(s->counters); rule++)
        for (uint32_t id = 0; id < s->items.count; id++)
            if (is_concerned(s, &s->items.at[id], rule))
                KS_PUSH(s->concerned[rule], id);
}

/* Picks at random a rule that some pass breaks, and gathers its items. */
static void focus(struct search *s, size_t *rule)
{
    size_t broken = 0;

    KS_EACH (pass, s->packing->passes)
        for (size_t i = 0; pass->excess && i < ks_rule_count(s->counters); i++)
            if (ks_load_excess(pass, i) && !random_below(s, ++broken))
                *rule = i;
    s->focus.count = 0;
    KS_EACH (id, s->concerned[*rule])
        if (broken && s->items.at[*id].pass != KS_NO_ID)
            KS_PUSH(s->focus, *id);
}

/* Tries moving an item in focus to another pass, or swapping two. Returns the rise in excess. */
static int step(struct search *s)
{
    struct item *a = &s->items.at[s->focus.at[random_below(s, s->focus.count)]];
    struct item *b = &s->items.at[s->focus.at[random_below(s, s->focus.count)]];
    bool swap = random_below(s, 2);
    uint32_t from = a->pass;
    uint32_t to = swap ? b->pass : random_below(s, s->packing->passes.count);
    const struct ks_load *passes = s->packing->passes.at;
    int before = passes[from].excess + passes[to].excess;

    if (from == to)
        return 0;

    int rise = move(s, a, to);
    if (swap)
        rise += move(s, b, from);
    if (rise > 0 && (rise > 24 || random_below(s, (size_t)1 << rise))) {
        move(s, a, from);
        if (swap)
            move(s, b, to);
    }
    return passes[from].excess + passes[to].excess - before;
}

/* Whether every pass was made legal within that many steps. */
static bool repair(struct search *s, size_t steps)
{
    int excess = 0;
    size_t rule = 0;

    KS_EACH (pass, s->packing->passes)
        excess += pass->excess;
    for (size_t done = 0; done < steps && excess; done += FOCUS_STEPS) {
        focus(s, &rule);
        for (size_t i = 0; i < FOCUS_STEPS && excess && s->focus.count; i++)
            excess += step(s);
    }
    return !excess;
}

/* The slots under a rule that an item holds alone in its pass, while other passes hold them too. */
static size_t repeats(const struct search *s, const struct item *item, size_t rule)
{
    size_t count = 0;

    KS_EACH (event, item->group->events) {
        size_t copies = 0;

        KS_EACH (pass, s->packing->passes)
            copies += pass->holders[*event] > 0;
        count += copies > 1 && ks_rule_concerns(s->counters, rule, *event) &&
                 s->packing->passes.at[item->pass].holders[*event] == 1;
    }
    return count;
}

/* Splits the group that wastes most of an overfull block. False if no such group is left. */
static bool split_one(struct search *s)
{
    struct item *worst = NULL;
    size_t most = 0;
    size_t rule = 0;

    focus(s, &rule);
    KS_EACH (id, s->focus) {
        struct item *item = &s->items.at[*id];
        size_t waste = 2 * repeats(s, item, rule) + (s->packing->passes.at[item->pass].excess > 0);

        if (!item->group->required && (!worst || waste >= most)) {
            worst = item;
            most = waste;
        }
    }
    if (!worst)
        return false;

    uint32_t pass = worst->pass;
    move(s, worst, KS_NO_ID);
    worst->split = true;
    KS_EACH (item, s->items)
        if (lies_within(&item->group->events, &worst->group->events) && is_loose(s, item))
            move(s, item, pass);
    return true;
}

/* Tries to do without the last pass. On failure, everything is as it was. */
static bool shorten(struct search *s, bool may_split)
{
    size_t count = s->packing->passes.count - 1;
    struct item *saved = KS_NEW(struct item, s->items.count);

    for (size_t i = 0; i < s->items.count; i++)
        saved[i] = s->items.at[i];
    KS_EACH (item, s->items)
        if (item->pass == count)
            place(s, item, count, false);
    ks_load_free(&s->packing->passes.at[--s->packing->passes.count]);

    bool done = false;
    while (may_split && !(done = repair(s, SPLIT_STEPS)) && split_one(s))
        continue;
    if (!done && !(done = repair(s, WHOLE_STEPS))) {
        open_pass(s);
        for (size_t i = 0; i < s->items.count; i++) {
            move(s, &s->items.at[i], saved[i].pass);
            s->items.at[i].split = saved[i].split;
        }
    }
    free(saved);
    return done;
}

static int by_size(const void *a, const void *b, void *unused)
{
    const struct ks_group *x = ((const struct item *)a)->group;
    const struct ks_group *y = ((const struct item *)b)->group;

    (void)unused;
    if (x->events.count != y->events.count)
        return KS_ORDER(y->events.count, x->events.count);
    return x->required != y->required ? KS_ORDER(y->required, x->required) : KS_ORDER(x, y);
}

void ks_pack(struct ks_packing *packing, const struct ks_counters *counters,
             const struct ks_group *groups, size_t count, bool fewest)
{
    struct search s = {.counters = counters, .packing = packing, .random = 1};

    *packing = (struct ks_packing){0};
    open_pass(&s);
    for (size_t i = 0; i < count; i++)
        KS_PUSH(s.items,
                {&groups[i], !ks_load_fits(packing->passes.at, &groups[i].events), KS_NO_ID});
    KS_SORT(s.items, by_size, NULL);
    list_concerned(&s);
    packing->lower_bound = bound(&s, false);
    packing->whole_bound = bound(&s, true);

    start_greedily(&s);
    while (packing->passes.count > packing->whole_bound && shorten(&s, false))
        continue;
    while (fewest && packing->passes.count > packing->lower_bound && shorten(&s, true))
        continue;
    /* Later splits may have made room for an earlier one. */
    KS_EACH (item, s.items)
        if (item->split)
            place(&s, item, packing->passes.count, true);
    for (size_t rule = 0; rule < ks_rule_count(counters); rule++)
        free(s.concerned[rule].at);
    free(s.concerned);
    free(s.items.at);
    free(s.focus.at);
}

void ks_packing_free(struct ks_packing *packing)
{
    KS_EACH (pass, packing->passes)
        ks_load_free(pass);
    free(packing->passes.at);
    *packing = (struct ks_packing){0};
}
