#include "catalog/check_names.h"

#include <fnmatch.h>

#include "base/text.h"
#include "catalog/counters.h"
#include "catalog/schema.h"
#include "catalog/scope.h"

struct ks_doubt {
    const char *subject; /* as in `cleared` */
    const char *arch;
    const char *text;
};

struct reader {
    struct ks_checker *checker;
    struct ks_scope scope;
    bool strict;
    struct ks_strset seen; /* formulas, by address */
    KS_VEC(struct ks_term) waiting;
    ks_yaml_list terms;
};

static bool is_listed(const struct ks_chip *chip, const char *section, const char *name,
                      size_t *count)
{
    ks_yaml_list patterns = {0};
    bool found = false;

    ks_chip_section(chip, section, &patterns);
    KS_EACH (pattern, patterns)
        found |= ks_yaml_text(*pattern) && !fnmatch(ks_yaml_text(*pattern), name, FNM_CASEFOLD);
    *count = patterns.count;
    free(patterns.at);
    return found;
}

static bool is_known(struct ks_checker *c, const char *name)
{
    const struct ks_chip *chip = &c->chip;
    size_t patterns;

    if (ks_strset_find(&chip->term_names, ks_str_of(name)) != KS_NO_ID ||
        ks_chip_metric(chip, ks_str_of(name)) || ks_launch_input_named(name) != KS_LAUNCH_INPUTS ||
        !strcmp(name, "i") || !strcmp(name, "$denom"))
        return true;
    if (*name == '$')
        return is_listed(chip, "device_fields", name + 1, &patterns);
    if (ks_counters_find(c->counters, name) || is_listed(chip, "counter_patterns", name, &patterns))
        return true;
    /* A chip that lists no counters, such as one that a user has added, may have any. */
    return !patterns && !c->counters->blocks.count && *name >= 'A' && *name <= 'Z';
}

static const char *unknown(struct ks_checker *c, const char *name, const struct ks_yaml *source)
{
    const struct ks_strset *sets[] = {&c->chip.term_names, &c->chip.metric_keys,
                                      &c->counters->names};
    struct ks_nearest nearest = {.wrong = ks_str_of(name)};
    ks_yaml_list fields = {0};

    for (size_t i = 0; i < KS_COUNT(sets); i++)
        KS_EACH (known, *sets[i])
            ks_nearest_offer(&nearest, known->at);
    ks_chip_section(&c->chip, "device_fields", &fields);
    KS_EACH (field, fields)
        if (*name == '$' && ks_yaml_text(*field))
            ks_nearest_offer(&nearest, ks_arena_format(&c->arena, "$%s", ks_yaml_text(*field)));
    free(fields.at);
    return ks_arena_format(&c->arena, "%s:%u: unknown %s %s%s", ks_yaml_file(source), source->line,
                           *name == '$'                   ? "variable"
                           : *name >= 'A' && *name <= 'Z' ? "counter"
                                                          : "metric, term or counter",
                           name, nearest.hint);
}

void ks_check_mention(struct ks_checker *c, const char *name, const struct ks_yaml *source)
{
    const char *subject = ks_arena_format(&c->arena, "%s:%s", ks_yaml_file(source), name);

    if (is_known(c, name))
        ks_strset_add(&c->cleared, ks_str_of(subject));
    else if (ks_strset_find(&c->cleared, ks_str_of(subject)) == KS_NO_ID)
        KS_PUSH(c->doubts,
                {subject, ks_arena_strdup(&c->arena, c->chip.arch), unknown(c, name, source)});
}

void ks_check_finish(struct ks_checker *c)
{
    KS_EACH (doubt, c->doubts)
        if (ks_strset_find(&c->cleared, ks_str_of(doubt->subject)) == KS_NO_ID)
            ks_problems_add(c->problems, doubt->arch, doubt->text);
    ks_strset_free(&c->cleared);
    free(c->doubts.at);
    ks_arena_free(&c->arena);
}

static void enqueue(struct reader *r, struct ks_term formula)
{
    size_t before = r->seen.count;

    if (formula.formula && ks_strset_add(&r->seen, KS_KEY_OF(formula.formula)) == before)
        KS_PUSH(r->waiting, formula);
}

static void read_name(struct reader *r, const struct ks_expr *expr, const struct ks_yaml *source)
{
    struct ks_checker *c = r->checker;
    const char *name =
        expr->operands[0] ? ks_arena_format(&c->arena, "%s[i]", expr->name) : expr->name;
    uint32_t term = ks_strset_find(&c->chip.term_names, ks_str_of(name));

    if (term != KS_NO_ID)
        enqueue(r, c->chip.terms.at[term]);
    if (r->strict && !is_known(c, name))
        ks_problems_add(c->problems, c->chip.arch, unknown(c, name, source));
    else
        ks_check_mention(c, name, source);
}

static void read_tree(struct reader *r, const struct ks_expr *expr, const struct ks_yaml *source)
{
    if (expr->op == KS_OP_NAME)
        read_name(r, expr, source);
    for (size_t i = 0; i < KS_COUNT(expr->operands) && expr->operands[i]; i++)
        read_tree(r, expr->operands[i], source);
}

/* Checks a formula, and the names in it and in the terms that it leads to. */
static void read_formula(struct reader *r, const char *formula, const struct ks_yaml *source)
{
    struct ks_error err;

    if (ks_scope_check(&r->scope, formula, source, KS_ANY_INSTANCE, &err) == KS_NO_ID)
        ks_problems_add(r->checker->problems, r->checker->chip.arch, err.text);
    enqueue(r, (struct ks_term){formula, source});
    while (r->waiting.count) {
        struct ks_term next = r->waiting.at[--r->waiting.count];
        const struct ks_expr *expr = ks_formula_parse(next.formula, &r->scope.arena, &err);

        if (expr)
            read_tree(r, expr, next.source);
    }
}

static void read_value(void *context, const char *section, struct ks_str type,
                       const struct ks_yaml *value)
{
    struct reader *r = context;

    if (ks_str_is(type, "formula") && !strcmp(section, "terms"))
        KS_PUSH(r->terms, value);
    else if (ks_str_is(type, "formula"))
        read_formula(r, ks_yaml_text(value), value);
    else if (ks_str_is(type, "key"))
        ks_check_mention(r->checker, ks_yaml_text(value), value);
}

/* What the schema cannot see: formulas in rocprof-compute's files, and where `i` has a value. */
static void read_metric(struct reader *r, const struct ks_metric *metric)
{
    ks_node_list counters = {0};
    struct ks_error err;
    struct ks_error reported;

    KS_EACH (column, metric->columns)
        if (metric->as_written)
            read_formula(r, column->formula, metric->source);
    if (!metric->table->each &&
        ks_scope_counters(&r->scope, metric, KS_NO_INSTANCE, &counters, &err) &&
        !ks_scope_counters(&r->scope, metric, KS_ANY_INSTANCE, &counters, &reported))
        ks_problems_add(r->checker->problems, r->checker->chip.arch, err.text);
    free(counters.at);
}

void ks_check_formulas(struct ks_checker *checker)
{
    struct reader r = {.checker = checker, .strict = true};

    ks_scope_init(&r.scope, &checker->chip, NULL, NULL, NULL);
    ks_schema_visit(checker->catalog, &checker->chip, read_value, &r);
    KS_EACH (panel, checker->chip.panels)
        KS_EACH (table, (*panel)->tables)
            KS_EACH (metric, (*table)->metrics)
                read_metric(&r, *metric);
    r.strict = false;
    KS_EACH (term, r.terms)
        read_formula(&r, ks_yaml_text(*term), *term);

    ks_scope_free(&r.scope);
    ks_strset_free(&r.seen);
    free(r.waiting.at);
    free(r.terms.at);
}
