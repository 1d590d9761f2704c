#include "catalog/rules.h"

enum { CHOICE_DEPTH_LIMIT = 16 };

struct ks_rule_term {
    const struct ks_yaml *formula; /* NULL if it has none on this chip */
    ks_node_id node;               /* KS_NO_ID until expanded */
    bool active;                   /* being expanded now: meeting it again is a cycle */
};

/* Some literal text, then a value or a choice if there is a `node`, then the rest. */
struct ks_phrase {
    struct ks_str literal;
    ks_node_id node;
    const char *input; /* the name, if the formula is just an input */
    int decimals;      /* -1 to suit the value */
    bool is_choice;
    const struct ks_phrase *choices[2]; /* for true, and for anything else */
    const struct ks_phrase *next;
};

static ks_node_id expand_text(struct ks_rules *rules, const char *text,
                              const struct ks_yaml *source, struct ks_error *err)
{
    const struct ks_yaml *outer = rules->source;
    const struct ks_expr *expr = ks_formula_parse(text, &rules->arena, err);

    rules->source = source;
    ks_node_id node = expr ? ks_formula_expand(&rules->expander, expr, err) : KS_NO_ID;
    rules->source = outer;

    if (node != KS_NO_ID && ks_graph_node(&rules->graph, node)->aggregates) {
        ks_error_set(err, "a rule reads values that are already pooled; move AVG(), SUM() and "
                          "their like into a term");
        node = KS_NO_ID;
    }
    if (node == KS_NO_ID && !rules->error_placed)
        rules->error_placed = ks_yaml_within(err, source);
    return node;
}

ks_node_id ks_rules_formula(struct ks_rules *rules, const struct ks_yaml *formula,
                            struct ks_error *err)
{
    if (formula && !ks_yaml_is(formula, KS_YAML_SCALAR)) {
        rules->error_placed = ks_yaml_fail(err, formula, "expected a formula, not a list or map");
        return KS_NO_ID;
    }
    return ks_yaml_text(formula) ? expand_text(rules, ks_yaml_text(formula), formula, err)
                                 : ks_graph_absent(&rules->graph, NULL);
}

ks_node_id ks_rules_field(struct ks_rules *rules, const struct ks_yaml *map, const char *key,
                          struct ks_error *err)
{
    return ks_rules_formula(rules, ks_chip_pick(rules->chip, ks_yaml_get(map, key)), err);
}

static ks_node_id resolve_input(struct ks_rules *rules, const char *name, bool peak)
{
    size_t nodes = rules->graph.nodes.count;
    ks_node_id node = ks_graph_input(&rules->graph, name, peak);

    if (node >= nodes)
        KS_PUSH(rules->inputs, {ks_graph_name(&rules->graph, node), peak, node, rules->source});
    return node;
}

static ks_node_id resolve(struct ks_expander *expander, const char *name, bool peak,
                          struct ks_error *err)
{
    struct ks_rules *rules = (struct ks_rules *)expander;
    uint32_t id = peak ? KS_NO_ID : ks_strset_find(&rules->term_names, ks_str_of(name));

    if (id == KS_NO_ID)
        return resolve_input(rules, name, peak);

    struct ks_rule_term *term = &rules->terms.at[id];
    if (term->active) {
        ks_error_set(err, "%s is defined in terms of itself, round a cycle", name);
        return KS_NO_ID;
    }
    if (term->node == KS_NO_ID) {
        term->active = true;
        term->node = ks_rules_formula(rules, term->formula, err);
        term->active = false;
    }
    return term->node;
}

struct phrase_reader {
    struct ks_rules *rules;
    const char *at;
    const struct ks_yaml *source;
    struct ks_error *err;
};

static int read_phrase(struct phrase_reader *r, unsigned depth, const struct ks_phrase **phrase);

/* From just after `{` to just after its `}`. */
static int read_braces(struct phrase_reader *r, unsigned depth, struct ks_phrase *piece)
{
    struct ks_rules *rules = r->rules;
    size_t size = strcspn(r->at, ":?}");
    const char *formula = ks_arena_copy(&rules->arena, r->at, size);

    r->at += size;
    if (*r->at == ':' && ks_is_digit(r->at[1])) {
        piece->decimals = r->at[1] - '0';
        r->at += 2;
    } else if (*r->at == '?' && depth < CHOICE_DEPTH_LIMIT) {
        piece->is_choice = true;
        for (unsigned i = 0; i < 2 && *r->at == "?|"[i]; i++) {
            r->at++;
            if (read_phrase(r, depth + 1, &piece->choices[i]))
                return -1;
        }
    }
    if (*r->at != '}')
        return ks_yaml_fail(r->err, r->source,
                            "expected {FORMULA}, {FORMULA:DIGIT} or {FORMULA?TEXT|TEXT} at "
                            "'{%.24s'; write {{ for a brace",
                            formula);
    r->at++;
    if ((piece->node = expand_text(rules, formula, r->source, r->err)) == KS_NO_ID)
        return -1;
    if (ks_graph_node(&rules->graph, piece->node)->op == KS_OP_NAME)
        piece->input = ks_graph_name(&rules->graph, piece->node);
    KS_PUSH(rules->roots, piece->node);
    return 0;
}

/* To the end of the text; or within a choice, to its `|` or `}`. */
static int read_phrase(struct phrase_reader *r, unsigned depth, const struct ks_phrase **phrase)
{
    for (bool more = true; more;) {
        struct ks_phrase *piece = KS_ARENA_NEW(&r->rules->arena, struct ks_phrase, 1);

        piece->literal = (struct ks_str){r->at, strcspn(r->at, depth ? "{|}" : "{")};
        piece->node = KS_NO_ID;
        piece->decimals = -1;
        *phrase = piece;
        phrase = &piece->next;

        r->at += piece->literal.size;
        more = *r->at == '{';
        r->at += more;
        if (more && *r->at == '{') {
            piece->literal.size++;
            r->at++;
        } else if (more && read_braces(r, depth, piece)) {
            return -1;
        }
    }
    return 0;
}

static const struct ks_yaml *field(const struct ks_rules *rules, const struct ks_rule *rule,
                                   const char *key)
{
    return ks_chip_pick(rules->chip, ks_yaml_get(rule->source, key));
}

static int compile_phrase(struct ks_rules *rules, const struct ks_yaml *text,
                          const struct ks_phrase **phrase, struct ks_error *err)
{
    struct phrase_reader reader = {rules, ks_yaml_text(text), text, err};

    return reader.at ? read_phrase(&reader, 0, phrase) : 0;
}

static void list_evidence(struct ks_rules *rules, struct ks_rule *rule)
{
    const struct ks_yaml *listed = field(rules, rule, "evidence");
    ks_node_list inputs = {0};

    KS_YAML_EACH (item, listed)
        if (ks_yaml_text(item))
            KS_PUSH(rule->evidence, ks_yaml_text(item));
    if (!listed)
        ks_graph_leaves(&rules->graph, &rule->when, 1, false, &inputs);
    KS_EACH (input, inputs) {
        const char *name = ks_graph_name(&rules->graph, *input);
        bool repeated = false; /* as a value and as a peak */

        KS_EACH (earlier, rule->evidence)
            repeated |= *earlier == name;
        if (!repeated)
            KS_PUSH(rule->evidence, name);
    }
    free(inputs.at);
}

static int compile_rule(struct ks_rules *rules, struct ks_rule *rule, struct ks_error *err)
{
    if (!ks_yaml_get(rule->source, "when"))
        return ks_yaml_fail(err, rule->source, "the rule %s needs a `when`", rule->name);
    if ((rule->when = ks_rules_field(rules, rule->source, "when", err)) == KS_NO_ID ||
        (rule->saves = ks_rules_field(rules, rule->source, "saves", err)) == KS_NO_ID ||
        compile_phrase(rules, field(rules, rule, "message"), &rule->message, err) ||
        compile_phrase(rules, field(rules, rule, "advice"), &rule->advice, err))
        return -1;

    const struct ks_node *when = ks_graph_node(&rules->graph, rule->when);
    if (!rule->message && (when->varies || when->number != 0))
        return ks_yaml_fail(err, rule->source,
                            "the rule %s needs a `message`, in quotes if it starts with a brace",
                            rule->name);
    if (ks_graph_constant(&rules->graph, rule->saves) > 1)
        return ks_yaml_fail(err, rule->source, "the rule %s `saves` a fraction, from 0 to 1",
                            rule->name);
    list_evidence(rules, rule);
    KS_PUSH(rules->roots, rule->when);
    KS_PUSH(rules->roots, rule->saves);
    return 0;
}

int ks_rules_load(struct ks_rules *rules, const struct ks_chip *chip, const char *const *sections,
                  const char *term_section, struct ks_error *err)
{
    ks_yaml_list members = {0};

    *rules = (struct ks_rules){
        .expander = {.graph = &rules->graph, .resolve = resolve, .instance = KS_NO_ID},
        .chip = chip,
    };
    ks_chip_named(chip, term_section, &members);
    KS_EACH (term, members) {
        ks_strset_add(&rules->term_names, ks_str_of(ks_yaml_key(*term)));
        KS_PUSH(rules->terms, {.formula = ks_chip_pick(chip, *term), .node = KS_NO_ID});
    }
    for (; *sections; sections++) {
        members.count = 0;
        ks_chip_named(chip, *sections, &members);
        KS_EACH (member, members)
            KS_PUSH(rules->rules,
                    {.name = ks_yaml_key(*member), .source = *member, .section = *sections});
    }
    free(members.at);

    KS_EACH (rule, rules->rules)
        if (compile_rule(rules, rule, err))
            return -1;
    ks_graph_order(&rules->graph, rules->roots.at, rules->roots.count, &rules->order);
    return 0;
}

void ks_rules_free(struct ks_rules *rules)
{
    KS_EACH (rule, rules->rules)
        free(rule->evidence.at);
    free(rules->rules.at);
    free(rules->inputs.at);
    free(rules->terms.at);
    free(rules->roots.at);
    free(rules->order.at);
    ks_strset_free(&rules->term_names);
    ks_graph_free(&rules->graph);
    ks_arena_free(&rules->arena);
    *rules = (struct ks_rules){0};
}

double *ks_rules_values(const struct ks_rules *rules)
{
    double *values = KS_NEW(double, rules->graph.nodes.count);

    for (size_t i = 0; i < rules->graph.nodes.count; i++)
        values[i] = KS_ABSENT;
    return values;
}

void ks_rules_run(const struct ks_rules *rules, double *values)
{
    ks_graph_evaluate(&rules->graph, &rules->order, values);
}

double ks_rule_saves(const struct ks_rule *rule, const double *values)
{
    double saves = values[rule->saves];

    return isfinite(saves) ? KS_MIN(KS_MAX(saves, 0), 1) : KS_ABSENT;
}

void ks_rules_say(struct ks_buf *out, const struct ks_phrase *phrase, const double *values,
                  ks_rule_text_fn *text, void *context)
{
    for (; phrase; phrase = phrase->next) {
        ks_buf_add(out, phrase->literal.at, phrase->literal.size);
        if (phrase->node == KS_NO_ID)
            continue;

        double value = values[phrase->node];
        if (phrase->is_choice)
            ks_rules_say(out, phrase->choices[!islessgreater(value, 0)], values, text, context);
        else if (phrase->input && text && text(context, phrase->input, out))
            continue;
        else if (!isfinite(value))
            ks_buf_putc(out, '?');
        else if (phrase->decimals < 0)
            ks_buf_rounded(out, value);
        else
            ks_buf_fixed(out, value, phrase->decimals);
    }
}
