#include "analysis/isa/findings.h"

#include "catalog/rules.h"
#include "isa/counts.h"

/* What a name in a rule stands for. The first two are entries of a mix. */
struct input {
    enum { ALL, LOOPED, FIGURE, NONE } source;
    unsigned index;
};

struct ks_isa_rules {
    struct ks_chip chip;
    struct ks_rules rules;
    KS_VEC(struct input) inputs; /* beside those of `rules` */
    KS_VEC(struct input) places; /* for each rule, the count among its evidence that comes first */
    double *values;
    struct ks_buf text;
};

static struct input resolve(const char *name)
{
    struct ks_str counted = ks_str_of(name), scope = ks_str_cut(&counted, '.');

    for (unsigned i = 0; i < KS_FIGURE_COUNT; i++)
        if (!strcmp(name, ks_figure_names[i].key))
            return (struct input){FIGURE, i};
    for (unsigned i = 0; i < KS_TALLY_SIZE; i++)
        if (ks_str_is(counted, ks_tally_name(i)) &&
            (ks_str_is(scope, "all") || ks_str_is(scope, "looped")))
            return (struct input){ks_str_is(scope, "all") ? ALL : LOOPED, i};
    return (struct input){NONE, 0};
}

static int bind(struct ks_isa_rules *r, struct ks_error *err)
{
    KS_EACH (input, r->rules.inputs) {
        KS_PUSH(r->inputs, resolve(input->name));
        if (input->peak || r->inputs.at[r->inputs.count - 1].source == NONE)
            return ks_yaml_fail(err, input->source,
                                "an assembly rule cannot read '%s'; docs/isa.md lists the names",
                                input->name);
    }
    KS_EACH (rule, r->rules.rules) {
        struct input place = {NONE, 0};

        for (size_t i = 0; i < rule->evidence.count && place.source > LOOPED; i++)
            place = resolve(rule->evidence.at[i]);
        KS_PUSH(r->places, place);
    }
    r->values = ks_rules_values(&r->rules);
    return 0;
}

struct ks_isa_rules *ks_isa_rules_load(const struct ks_catalog *catalog, enum ks_isa isa,
                                       const char *arch, struct ks_error *err)
{
    struct ks_isa_rules *r = KS_NEW(struct ks_isa_rules, 1);

    if (ks_chip_load(&r->chip, catalog, isa == KS_ISA_SASS ? "nvidia" : "amd", arch, err) ||
        ks_rules_load(&r->rules, &r->chip, (const char *const[]){"isa_rules", NULL},
                      "isa_rule_terms", err) ||
        bind(r, err)) {
        ks_isa_rules_free(r);
        return NULL;
    }
    return r;
}

void ks_isa_rules_free(struct ks_isa_rules *rules)
{
    ks_rules_free(&rules->rules);
    ks_chip_free(&rules->chip);
    free(rules->inputs.at);
    free(rules->places.at);
    free(rules->values);
    ks_buf_free(&rules->text);
    free(rules);
}

static const char *say(struct ks_isa_rules *r, const struct ks_phrase *phrase,
                       struct ks_arena *arena)
{
    r->text.count = 0;
    ks_rules_say(&r->text, phrase, r->values, NULL, NULL);
    return ks_arena_copy(arena, r->text.at, r->text.count);
}

void ks_isa_rules_apply(struct ks_isa_rules *rules, struct ks_isa_result *result,
                        struct ks_arena *arena)
{
    const struct ks_function *code = result->code;
    struct ks_mix looped = ks_function_looped(code);

    for (size_t i = 0; i < rules->inputs.count; i++) {
        struct input input = rules->inputs.at[i];

        rules->values[rules->rules.inputs.at[i].node] =
            input.source == FIGURE ? result->figures[input.index]
                                   : (input.source == ALL ? &code->mix : &looped)->of[input.index];
    }
    ks_rules_run(&rules->rules, rules->values);
    for (size_t i = 0; i < rules->rules.rules.count; i++) {
        const struct ks_rule *rule = &rules->rules.rules.at[i];
        struct input place = rules->places.at[i];

        if (!ks_rule_fired(rule, rules->values))
            continue;
        if (!result->findings)
            result->findings =
                KS_ARENA_NEW(arena, struct ks_isa_finding, rules->rules.rules.count - i);
        result->findings[result->finding_count++] = (struct ks_isa_finding){
            .rule = rule->name,
            .message = say(rules, rule->message, arena),
            .advice = say(rules, rule->advice, arena),
            .evidence = rule->evidence.at,
            .evidence_count = rule->evidence.count,
            .instruction = place.source <= LOOPED
                               ? ks_function_first_of(code, place.index, place.source == LOOPED)
                               : KS_NO_ID,
        };
    }
}
