#include "collect/load.h"

void ks_load_init(struct ks_load *load, const struct ks_counters *counters)
{
    *load = (struct ks_load){.counters = counters,
                             .holders = KS_NEW(int, counters->events.count),
                             .used = KS_NEW(int, counters->blocks.count)};
}

void ks_load_free(struct ks_load *load)
{
    free(load->holders);
    free(load->used);
}

size_t ks_rule_count(const struct ks_counters *counters)
{
    return counters->blocks.count + 1 + counters->exclusions.count;
}

bool ks_rule_concerns(const struct ks_counters *counters, size_t rule, uint32_t event)
{
    const struct ks_event *e = &counters->events.at[event];
    size_t blocks = counters->blocks.count;

    if (rule < blocks)
        return e->block == rule;
    return rule == blocks ? e->accumulated : (e->sides >> 2 * (rule - blocks - 1) & 3) != 0;
}

static int block_excess(const struct ks_load *load, size_t block)
{
    return KS_MAX(load->used[block] - (int)load->counters->blocks.at[block].slots, 0);
}

int ks_load_excess(const struct ks_load *load, size_t rule)
{
    size_t blocks = load->counters->blocks.count;

    if (rule < blocks)
        return block_excess(load, rule);
    if (rule == blocks)
        return KS_MAX(load->accumulators - 1, 0);

    const int *sides = &load->sides[2 * (rule - blocks - 1)];
    return KS_MIN(sides[0], sides[1]);
}

/* Changes a count, and the total excess by what that does to the count's rule. */
static void recount(struct ks_load *load, size_t rule, int *count, int change)
{
    load->excess -= ks_load_excess(load, rule);
    *count += change;
    load->excess += ks_load_excess(load, rule);
}

/* The same for a block, whose rule is the one that nearly every step of a search touches. */
static void take_slots(struct ks_load *load, size_t block, int slots)
{
    int before = block_excess(load, block);

    load->slots += slots;
    load->used[block] += slots;
    load->excess += block_excess(load, block) - before;
}

void ks_load_change(struct ks_load *load, const ks_id_list *events, int change)
{
    size_t blocks = load->counters->blocks.count;

    KS_EACH (id, *events) {
        const struct ks_event *event = &load->counters->events.at[*id];

        load->holders[*id] += change;
        if (load->holders[*id] != (change > 0))
            continue;
        take_slots(load, event->block, change * (int)event->slots);
        if (event->accumulated)
            recount(load, blocks, &load->accumulators, change);
        for (uint32_t sides = event->sides; sides; sides &= sides - 1) {
            size_t side = (size_t)__builtin_ctz(sides);

            recount(load, blocks + 1 + side / 2, &load->sides[side], change);
        }
    }
}

bool ks_load_holds(const struct ks_load *load, const ks_id_list *events)
{
    KS_EACH (id, *events)
        if (!load->holders[*id])
            return false;
    return true;
}

bool ks_load_fits(struct ks_load *load, const ks_id_list *events)
{
    ks_load_change(load, events, 1);

    bool fits = !load->excess;
    ks_load_change(load, events, -1);
    return fits;
}

void ks_load_explain(const struct ks_load *load, struct ks_buf *text)
{
    const struct ks_counters *counters = load->counters;
    size_t blocks = counters->blocks.count;
    const char *separator = "";

    for (size_t rule = 0; rule < ks_rule_count(counters); rule++) {
        if (!ks_load_excess(load, rule))
            continue;
        ks_buf_puts(text, separator);
        separator = "; ";
        if (rule < blocks) {
            ks_buf_printf(text, "%d slots of %s, which has %u", load->used[rule],
                          counters->blocks.at[rule].name, counters->blocks.at[rule].slots);
        } else if (rule == blocks) {
            ks_buf_printf(text, "%d accumulators, where a pass holds one", load->accumulators);
        } else {
            const struct ks_yaml *side = ks_yaml_first(counters->exclusions.at[rule - blocks - 1]);

            ks_buf_printf(text, "%s beside %s", ks_yaml_text(side),
                          ks_yaml_text(ks_yaml_at(side, side->next)));
        }
    }
}
