#include "catalog/counters.h"

#include <ctype.h>
#include <fnmatch.h>

#include "base/number.h"

enum { NUMBER_LIMIT = 65535 };

static int whole_number(const struct ks_yaml *node, unsigned *number, struct ks_error *err)
{
    uint64_t value = 0;

    if (node && (!ks_yaml_text(node) || !ks_parse_uint(ks_str_of(ks_yaml_text(node)), &value) ||
                 value > NUMBER_LIMIT))
        return ks_yaml_fail(err, node, "'%s' must be a whole number up to %d", ks_yaml_key(node),
                            NUMBER_LIMIT);
    *number = (unsigned)value;
    return 0;
}

static int load_block(struct ks_counters *counters, const struct ks_yaml *node,
                      struct ks_error *err)
{
    const struct ks_chip *chip = counters->chip;
    const char *spelling = ks_chip_text(chip, node, "collector_name");
    struct ks_counter_block block = {.name = ks_yaml_key(node),
                                     .collector_name = spelling ? spelling : ks_yaml_key(node),
                                     .source = node};

    if (whole_number(ks_chip_pick(chip, ks_yaml_get(node, "slots")), &block.slots, err) ||
        whole_number(ks_chip_pick(chip, ks_yaml_get(node, "channels")), &block.channels, err) ||
        whole_number(ks_chip_pick(chip, ks_yaml_get(node, "die_channels")), &block.die_channels,
                     err))
        return -1;
    if (!block.slots)
        return ks_yaml_fail(err, node, "block %s needs `slots`", block.name);
    if (!block.die_channels)
        block.die_channels = block.channels;
    KS_PUSH(counters->blocks, block);
    return 0;
}

static int load_exclusion(struct ks_counters *counters, const struct ks_yaml *node,
                          struct ks_error *err)
{
    size_t patterns = 0;

    KS_YAML_EACH (side, node)
        patterns += ks_yaml_text(side) != NULL;
    if (patterns != 2 || ks_yaml_count(node) != 2)
        return ks_yaml_fail(err, node, "an exclusion is two patterns, such as [A_*, B_*]");
    if (counters->exclusions.count == KS_EXCLUSION_LIMIT)
        return ks_yaml_fail(err, node, "a chip has at most %d exclusions", KS_EXCLUSION_LIMIT);
    KS_PUSH(counters->exclusions, node);
    return 0;
}

static bool has_prefix(const char *name, const char *prefix)
{
    return prefix && ks_str_starts(ks_str_of(name), prefix) && name[strlen(prefix)] == '_';
}

static uint32_t block_of(const struct ks_counters *counters, const char *name)
{
    for (uint32_t id = 0; id < counters->blocks.count; id++) {
        const struct ks_counter_block *block = &counters->blocks.at[id];

        KS_YAML_EACH (prefix, ks_yaml_get(block->source, "prefixes"))
            if (has_prefix(name, ks_yaml_text(prefix)))
                return id;
        if (has_prefix(name, block->name))
            return id;
    }
    return KS_NO_ID;
}

static uint32_t sides_of(const struct ks_counters *counters, const char *name)
{
    uint32_t sides = 0;
    unsigned bit = 0;

    KS_EACH (exclusion, counters->exclusions)
        KS_YAML_EACH (side, *exclusion)
            sides |= (uint32_t)!fnmatch(ks_yaml_text(side), name, 0) << bit++;
    return sides;
}

/* The event of a raw counter, or the one that accumulates it. */
static uint32_t event_of(struct ks_counters *counters, const struct ks_counter *raw,
                         bool accumulated)
{
    char *key = ks_format("%d%s", accumulated, raw->name);
    uint32_t id = ks_strset_add(&counters->event_names, ks_str_of(key));

    if (id == counters->events.count)
        KS_PUSH(counters->events,
                {raw->block, 1 + accumulated, accumulated, sides_of(counters, raw->name)});
    free(key);
    return id;
}

static struct ks_counter *named(const struct ks_counters *counters, struct ks_str name)
{
    uint32_t id = ks_strset_find(&counters->names, name);

    return id == KS_NO_ID ? NULL : counters->by_name.at[id];
}

/* `name` must be new. */
static struct ks_counter *add_counter(struct ks_counters *counters, const char *name,
                                      const struct ks_yaml *source)
{
    struct ks_counter *counter = KS_ARENA_NEW(&counters->arena, struct ks_counter, 1);
    uint32_t id = ks_strset_add(&counters->names, ks_str_of(name));

    *counter = (struct ks_counter){.name = ks_strset_text(&counters->names, id),
                                   .number = -1,
                                   .channel = -1,
                                   .listed = source != NULL,
                                   .source = source};
    KS_PUSH(counters->by_name, counter);
    return counter;
}

static struct ks_buf canonical(const struct ks_counters *counters, struct ks_str name)
{
    struct ks_buf spelling = {0};

    ks_buf_add(&spelling, name.at, name.size);
    ks_chip_canonical_counter(counters->chip, &spelling);
    return spelling;
}

/* Lets a counter be found under its aliases and in any letter case, unless an earlier one is. */
static void add_spellings(struct ks_counters *counters, struct ks_counter *counter)
{
    struct ks_buf spelling = canonical(counters, ks_str_of(counter->name));

    if (ks_strset_add(&counters->canonical_names, ks_buf_view(&spelling)) ==
        counters->by_canonical_name.count)
        KS_PUSH(counters->by_canonical_name, counter);
    ks_buf_free(&spelling);
}

/* NULL if no block has the name's prefix. */
static struct ks_counter *add_raw(struct ks_counters *counters, const char *name,
                                  const struct ks_yaml *source)
{
    uint32_t block = block_of(counters, name);

    if (block == KS_NO_ID)
        return NULL;

    struct ks_counter *counter = add_counter(counters, name, source);

    counter->block = block;
    counter->built_in = true;
    KS_PUSH(counter->events, event_of(counters, counter, false));
    add_spellings(counters, counter);
    return counter;
}

/* One item of `PREFIX*SUFFIX: [A, B]`, or of `PREFIX*SUFFIX: {A: 4, B: 5}`. */
static int load_raw(struct ks_counters *counters, const struct ks_yaml *family,
                    const struct ks_yaml *item, struct ks_error *err)
{
    bool numbered = ks_yaml_is(family, KS_YAML_MAP);
    const char *middle = numbered ? ks_yaml_key(item) : ks_yaml_text(item);
    struct ks_str suffix = ks_str_of(ks_yaml_key(family));
    struct ks_str prefix = ks_str_cut(&suffix, '*');
    unsigned number = 0;

    if (!middle)
        return ks_yaml_fail(err, item, "a counter's name must be text");
    if (numbered && whole_number(item, &number, err))
        return -1;

    const char *name = ks_arena_format(&counters->arena, "%.*s%s%.*s", KS_STR_ARGS(prefix), middle,
                                       KS_STR_ARGS(suffix));
    if (named(counters, ks_str_of(name)))
        return ks_yaml_fail(err, item, "%s is listed twice", name);

    struct ks_counter *counter = add_raw(counters, name, item);
    if (!counter)
        return ks_yaml_fail(err, item, "no block in `counter_blocks` has the prefix of %s", name);
    counter->number = numbered ? (int)number : -1;
    counter->built_in = !numbered;
    counters->all_numbered &= numbered;
    return 0;
}

static int load_families(struct ks_counters *counters, const struct ks_yaml *node,
                         struct ks_error *err)
{
    KS_YAML_EACH (family, node) {
        if (!strcmp(ks_yaml_key(family), "chips"))
            continue;
        if (!strchr(ks_yaml_key(family), '*') || ks_yaml_is(family, KS_YAML_SCALAR))
            return ks_yaml_fail(err, family, "write counters as `SQ_*: [WAVES]` or `{WAVES: 4}`");
        KS_YAML_EACH (item, family)
            if (load_raw(counters, family, item, err))
                return -1;
    }
    return 0;
}

static void add_event(struct ks_counter *counter, uint32_t event)
{
    KS_EACH (held, counter->events)
        if (*held == event)
            return;
    KS_PUSH(counter->events, event);
}

static void add_operand(struct ks_counters *counters, struct ks_counter *counter,
                        const struct ks_counter *operand, bool accumulated)
{
    if (!counter->operands.count)
        counter->block = operand->block;
    KS_PUSH(counter->operands, operand);
    if (accumulated) {
        add_event(counter, event_of(counters, operand, true));
        return;
    }
    KS_EACH (event, operand->events)
        add_event(counter, *event);
}

static size_t word_size(const char *text)
{
    size_t size = 0;

    while (isalnum((unsigned char)text[size]) || text[size] == '_')
        size++;
    return size;
}

/* The `_sum` or other reduction that `text` is, or NULL. */
static const char *reduction(const char *text, bool any_case)
{
    static const char *const reductions[] = {"_sum", "_avr", "_min", "_max"};

    for (size_t i = 0; i < KS_COUNT(reductions); i++)
        if (!(any_case ? strcasecmp : strcmp)(text, reductions[i]))
            return reductions[i];
    return NULL;
}

/* `name` without its channel or its reduction. */
static struct ks_str stem_of(const char *name, bool any_case)
{
    const char *last = strrchr(name, '_');
    size_t size = word_size(name);

    return (struct ks_str){
        name, !name[size] && last && reduction(last, any_case) ? (size_t)(last - name) : size};
}

/* Finds the counters that a definition names; one that comes after `accumulate` is accumulated. */
static int read_definition(struct ks_counters *counters, struct ks_counter *counter,
                           struct ks_error *err)
{
    bool accumulated = false;

    for (const char *at = counter->definition; *at; at += KS_MAX(word_size(at), 1)) {
        const char *word = ks_arena_copy(&counters->arena, at, word_size(at));
        const struct ks_counter *operand = ks_counters_find(counters, word);

        if (operand == counter || (!operand && block_of(counters, word) != KS_NO_ID))
            return ks_yaml_fail(err, counter->source, "%s names %s, which is not defined before it",
                                counter->name, word);
        if (operand)
            add_operand(counters, counter, operand, accumulated);
        if (*word)
            accumulated = !strcmp(word, "accumulate");
    }
    if (!counter->events.count)
        return ks_yaml_fail(err, counter->source, "%s names no counter", counter->name);
    return 0;
}

static int load_definition(struct ks_counters *counters, const struct ks_yaml *node,
                           struct ks_error *err)
{
    const char *text = ks_yaml_is(node, KS_YAML_MAP)
                           ? ks_chip_text(counters->chip, node, "expression")
                           : ks_yaml_text(node);

    if (!text)
        return ks_yaml_fail(err, node, "%s needs an expression", ks_yaml_key(node));
    if (named(counters, ks_str_of(ks_yaml_key(node))))
        return ks_yaml_fail(err, node, "%s is listed twice", ks_yaml_key(node));

    struct ks_counter *counter = add_counter(counters, ks_yaml_key(node), node);
    counter->definition = text;
    counter->built_in = ks_chip_flag(counters->chip, node, "built_in");
    if (read_definition(counters, counter, err))
        return -1;
    if (!counter->name[stem_of(counter->name, false).size])
        add_spellings(counters, counter);
    return 0;
}

int ks_counters_load(struct ks_counters *counters, const struct ks_chip *chip, struct ks_error *err)
{
    static const struct {
        const char *name;
        int (*load)(struct ks_counters *, const struct ks_yaml *, struct ks_error *);
    } sections[] = {
        {"counter_blocks", load_block},
        {"counter_exclusions", load_exclusion},
        {"counters", load_families},
        {"counter_definitions", load_definition},
    };
    ks_yaml_list members = {0};
    int status = 0;

    *counters = (struct ks_counters){.chip = chip, .all_numbered = true};
    for (size_t i = 0; i < KS_COUNT(sections); i++) {
        members.count = 0;
        ks_chip_section(chip, sections[i].name, &members);
        KS_EACH (member, members)
            status = status ? status : sections[i].load(counters, *member, err);
    }
    free(members.at);
    return status;
}

void ks_counters_free(struct ks_counters *counters)
{
    KS_EACH (counter, counters->by_name) {
        free((*counter)->events.at);
        free((*counter)->operands.at);
    }
    free(counters->blocks.at);
    free(counters->events.at);
    free(counters->by_name.at);
    free(counters->by_canonical_name.at);
    free(counters->exclusions.at);
    ks_strset_free(&counters->names);
    ks_strset_free(&counters->canonical_names);
    ks_strset_free(&counters->event_names);
    ks_arena_free(&counters->arena);
    *counters = (struct ks_counters){0};
}

/* A sum or a channel of `base`. Takes `name` and `definition`. */
static const struct ks_counter *derive(struct ks_counters *counters, const struct ks_counter *base,
                                       int channel, char *name, char *definition)
{
    struct ks_counter *counter = named(counters, ks_str_of(name));

    if (!counter) {
        counter = add_counter(counters, name, base->source);
        counter->definition = ks_arena_strdup(&counters->arena, definition);
        counter->channel = channel;
        counter->built_in = base->built_in && channel < 0;
        add_operand(counters, counter, base, false);
    }
    free(name);
    free(definition);
    return counter;
}

static const struct ks_counter *channel_of(struct ks_counters *counters,
                                           const struct ks_counter *raw, uint64_t channel)
{
    const struct ks_counter_block *block = &counters->blocks.at[raw->block];

    if (channel >= block->channels)
        return NULL;

    int i = (int)channel;
    int width = (int)block->die_channels;
    char *definition = ks_format("select(%s,[DIMENSION_XCC=[%d], DIMENSION_INSTANCE=[%d]])",
                                 raw->name, i / width, i % width);

    return derive(counters, raw, i, ks_format("%s[%d]", raw->name, i), definition);
}

const struct ks_counter *ks_counters_channel(struct ks_counters *counters,
                                             const struct ks_counter *counter, unsigned channel)
{
    return channel_of(counters, counter->operands.at[0], channel);
}

static const struct ks_counter *under_any_spelling(const struct ks_counters *counters,
                                                   struct ks_str name)
{
    if (named(counters, name))
        return named(counters, name);

    struct ks_buf spelling = canonical(counters, name);
    uint32_t id = ks_strset_find(&counters->canonical_names, ks_buf_view(&spelling));

    ks_buf_free(&spelling);
    return id == KS_NO_ID ? NULL : counters->by_canonical_name.at[id];
}

const struct ks_counter *ks_counters_find(struct ks_counters *counters, const char *name)
{
    const struct ks_counter *exact = named(counters, ks_str_of(name));
    struct ks_str stem = stem_of(name, true);
    struct ks_str rest = ks_str_of(name + stem.size);
    const struct ks_counter *base = exact ? exact : under_any_spelling(counters, stem);
    const char *reduced = reduction(rest.at, true);
    uint64_t channel = 0;

    if (exact || !base || !rest.size)
        return base;
    if (reduced)
        return derive(counters, base, -1, ks_format("%s%s", base->name, reduced),
                      ks_format("reduce(%s,%s)", base->name, reduced + 1));
    if (ks_str_is_nocase(rest, "[i]") ||
        (*rest.at == '[' && ks_str_ends(rest, "]") &&
         ks_parse_uint((struct ks_str){rest.at + 1, rest.size - 2}, &channel)))
        return channel_of(counters, base, channel);
    return NULL;
}

const struct ks_counter *ks_counters_assume(struct ks_counters *counters, const char *name)
{
    struct ks_str stem = stem_of(name, false); /* a raw counter's own name may end in _MAX */

    if (!ks_counters_find(counters, name) && !under_any_spelling(counters, stem))
        add_raw(counters, ks_arena_copy(&counters->arena, stem.at, stem.size), NULL);
    return ks_counters_find(counters, name);
}
