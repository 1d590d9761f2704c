/* Explaining what is no metric: a rule, the load on a unit, or a term. None of them gets a value.
 */
#include "analysis/explain.h"

#include "formula/parse.h"

static const struct ks_table rules_table = {.title = "Rules"};
static const struct ks_table units_table = {.title = "Units"};
static const struct ks_table terms_table = {.title = "Terms"};

struct glossary {
    struct ks_explanations *all;
    const struct ks_chip *chip;
    ks_yaml_list rule_terms;
    struct ks_strset named; /* so far, in the last explanation */
};

static struct ks_explanation *last(const struct glossary *g)
{
    return &g->all->at[g->all->count - 1];
}

static const char *term_named(const struct glossary *g, const char *name)
{
    uint32_t id = ks_strset_find(&g->chip->term_names, ks_str_of(name));

    KS_EACH (term, g->rule_terms)
        if (!strcmp(ks_yaml_key(*term), name))
            return ks_yaml_text(ks_chip_pick(g->chip, *term));
    return id == KS_NO_ID ? NULL : g->chip->terms.at[id].formula;
}

static void push_names(const struct ks_expr *expr, struct ks_strset *names)
{
    if (expr->op == KS_OP_NAME)
        ks_strset_add(names, ks_str_of(expr->name));
    for (size_t i = 0; i < KS_COUNT(expr->operands) && expr->operands[i]; i++)
        push_names(expr->operands[i], names);
}

static void meet_names(struct glossary *g, const char *formula)
{
    struct ks_error ignored; /* it is shown as written, and `catalog check` finds its faults */
    const struct ks_expr *expr = ks_formula_parse(formula, &g->all->arena, &ignored);

    if (expr)
        push_names(expr, &g->named);
}

/* Lists the terms that its formulas lead to, nearest first. Metrics have explanations of their own.
 */
static void finish(struct glossary *g)
{
    KS_EACH (formula, last(g)->formulas)
        meet_names(g, formula->written);
    for (size_t i = 0; i < g->named.count; i++) {
        const char *name = ks_arena_strdup(&g->all->arena, g->named.at[i].at);
        const char *formula = *name == '$' ? NULL : term_named(g, name);

        if (formula) {
            KS_PUSH(last(g)->terms, {name, formula, NULL});
            meet_names(g, formula);
        }
    }
    ks_strset_free(&g->named);
}

static void begin(struct glossary *g, const struct ks_table *table, const char *key,
                  const char *name, const char *about)
{
    struct ks_metric *metric = KS_ARENA_NEW(&g->all->arena, struct ks_metric, 1);

    *metric =
        (struct ks_metric){.key = key, .name = name, .about = about, .unit = "", .table = table};
    KS_PUSH(*g->all, {.chip = g->chip, .metric = metric, .id = key, .key = key});
}

static void add_formula(struct glossary *g, const char *name, const char *formula)
{
    if (formula)
        KS_PUSH(last(g)->formulas, {name, formula, NULL});
}

static void explain_rules(struct glossary *g, const char *word)
{
    ks_yaml_list rules = {0};

    ks_chip_named(g->chip, "rules", &rules);
    KS_EACH (rule, rules) {
        if (strcasecmp(ks_yaml_key(*rule), word) != 0)
            continue;
        begin(g, &rules_table, ks_yaml_key(*rule), "a rule",
              "It fires `when` that holds for a kernel, and `saves` at most that fraction of its "
              "time.");
        add_formula(g, "when", ks_chip_text(g->chip, *rule, "when"));
        add_formula(g, "saves", ks_chip_text(g->chip, *rule, "saves"));
        finish(g);
    }
    free(rules.at);
}

/* A unit goes by its name, as `hbm_load` does in rules, or with the rest of its side. */
static void explain_units(struct glossary *g, const char *word)
{
    ks_yaml_list units = {0};

    ks_chip_named(g->chip, "units", &units);
    KS_EACH (unit, units) {
        const char *key = ks_arena_format(&g->all->arena, "%s_load", ks_yaml_key(*unit));
        const char *name = ks_chip_text(g->chip, *unit, "name");
        const char *side = ks_chip_text(g->chip, *unit, "side");

        if (!name || !side ||
            (strcasecmp(word, key) != 0 && strcasecmp(word, name) != 0 &&
             strcasecmp(word, ks_arena_format(&g->all->arena, "%s_pct", side)) != 0))
            continue;
        begin(g, &units_table, key, ks_arena_format(&g->all->arena, "the load on %s", name),
              ks_chip_text(g->chip, *unit, "about"));
        add_formula(g, NULL, ks_chip_text(g->chip, *unit, "load"));
        finish(g);
    }
    free(units.at);
}

void ks_explain_name(struct ks_explanations *all, const struct ks_chip *chip, const char *word)
{
    struct glossary g = {.all = all, .chip = chip};

    ks_chip_named(chip, "rule_terms", &g.rule_terms);
    explain_rules(&g, word);
    explain_units(&g, word);
    if (term_named(&g, word)) {
        begin(&g, &terms_table, word, "a term", NULL);
        add_formula(&g, NULL, term_named(&g, word));
        finish(&g);
    }
    free(g.rule_terms.at);
}
