#include "analysis/explain.h"

#include "analysis/operands.h"
#include "catalog/select.h"
#include "catalog/sets.h"
#include "formula/print.h"

struct explainer {
    struct ks_explanation *e;
    struct ks_arena *arena;
    struct ks_scope scope; /* with no device */
    int instance;
    struct ks_strset named; /* the terms listed so far */
    ks_node_list roots;
    struct ks_error *err;
};

static void find_terms(struct explainer *x, const char *formula);

static void add_term(struct explainer *x, const char *name, bool peak)
{
    const struct ks_chip *chip = x->e->chip;
    const struct ks_metric *metric = ks_chip_metric(chip, ks_str_of(name));
    uint32_t term = ks_strset_find(&chip->term_names, ks_str_of(name));
    const char *formula = metric             ? peak ? ks_metric_peak(metric) : metric->formula
                          : term != KS_NO_ID ? chip->terms.at[term].formula
                                             : NULL;
    size_t before = x->named.count;

    name = ks_arena_format(x->arena, peak ? "peak(%s)" : "%s", name);
    if (!formula || ks_strset_add(&x->named, ks_str_of(name)) < before)
        return;

    /* What stands in for a field of the specification is no part of the definition. */
    ks_node_id node = ks_scope_expand(&x->scope, formula, NULL, KS_ANY_INSTANCE, x->err);
    if (*name == '$' && (node == KS_NO_ID || !ks_scope_reads_launches(&x->scope, node)))
        return;
    KS_PUSH(x->e->terms, {name, formula, NULL});
    find_terms(x, formula);
}

static void find_terms_in(struct explainer *x, const struct ks_expr *expr, bool peak)
{
    if (expr->op == KS_OP_NAME)
        add_term(x, expr->name, peak);
    for (size_t i = 0; i < KS_COUNT(expr->operands) && expr->operands[i]; i++)
        find_terms_in(x, expr->operands[i], expr->op == KS_OP_PEAK);
}

static void find_terms(struct explainer *x, const char *formula)
{
    const struct ks_expr *expr = formula ? ks_formula_parse(formula, x->arena, x->err) : NULL;

    if (expr)
        find_terms_in(x, expr, false);
}

static int define(struct explainer *x, struct ks_definition *definition)
{
    size_t terms = x->named.count;
    ks_node_id node =
        ks_scope_expand(&x->scope, definition->written, x->e->metric->source, x->instance, x->err);
    struct ks_buf text = {0};

    if (node == KS_NO_ID)
        return -1;
    x->e->normalised |= x->scope.normalised;
    KS_PUSH(x->roots, node);
    find_terms(x, definition->written);
    ks_formula_print(&text, &x->scope.graph, node, NULL, NULL);
    if (definition->written && (terms || x->e->terms.count) &&
        strcmp(ks_buf_text(&text), definition->written) != 0)
        definition->expanded = ks_arena_copy(x->arena, text.at, text.count);
    ks_buf_free(&text);
    return 0;
}

static void find_sets(struct ks_explanation *e)
{
    ks_set_list sets;

    ks_sets_load(&sets, e->chip);
    KS_EACH (set, sets) {
        bool has = false;

        KS_EACH (entry, set->metrics)
            has |= ks_selector_matches(ks_set_selector(*entry), e->metric, -1);
        if (has)
            KS_PUSH(e->sets, set->name);
    }
    ks_sets_free(&sets);
}

static void add_spec(struct explainer *x, const char *name)
{
    static const char *const origins[] = {
        [KS_SPEC_RECORDED] = "the profile",
        [KS_SPEC_MEASURED] = "a benchmark",
        [KS_SPEC_EXTENT] = "the profile",
        [KS_SPEC_CORRECTED] = "--specs-correction",
    };
    const struct ks_device *device = &x->e->run->profile->device;
    const struct ks_spec *spec = ks_device_find(device, name + 1);
    struct ks_scope scope;

    ks_scope_init(&scope, x->e->chip, NULL, ks_device_number, device);

    ks_node_id node = ks_scope_expand(&scope, name, NULL, KS_NO_INSTANCE, x->err);
    double value = node == KS_NO_ID ? KS_ABSENT : ks_graph_constant(&scope.graph, node);
    const char *from = spec && !isnan(spec->value) ? origins[spec->origin] : "the catalog";

    KS_PUSH(x->e->operands,
            {name, "spec", isnan(value) ? NULL : from, 0, KS_ABSENT, value, KS_ABSENT, KS_ABSENT});
    ks_scope_free(&scope);
}

static void list_inputs(struct explainer *x)
{
    ks_node_list inputs = {0};

    ks_graph_leaves(&x->scope.graph, x->roots.at, x->roots.count, false, &inputs);
    KS_EACH (input, inputs) {
        const char *name = ks_arena_strdup(x->arena, ks_graph_name(&x->scope.graph, *input));

        if (ks_graph_node(&x->scope.graph, *input)->number == KS_INPUT_COUNTER)
            KS_PUSH(x->e->counters, name);
        else if (x->e->run && *name == '$' && strcmp(name, "$denom") != 0)
            add_spec(x, name);
    }
    free(inputs.at);
}

static int describe(struct ks_explanation *e, int instance, struct ks_arena *arena,
                    struct ks_error *err)
{
    const struct ks_metric *metric = e->metric;
    const struct ks_table *table = metric->table;
    struct explainer x = {.e = e, .arena = arena, .instance = instance, .err = err};
    int status = 0;

    if (!e->id) {
        e->key = metric->key;
        e->id = table->each ? ks_arena_format(arena, "%u.%u", table->panel->id, table->id)
                            : ks_arena_format(arena, "%u.%u.%u", table->panel->id, table->id,
                                              metric->index);
    }
    if (!metric->columns.count)
        KS_PUSH(e->formulas, {NULL, metric->formula, NULL});
    KS_EACH (column, metric->columns)
        if (strcmp(column->key, "peak") != 0)
            KS_PUSH(e->formulas, {column->key, column->formula, NULL});
    e->peak.written = ks_metric_peak(metric);

    ks_scope_init(&x.scope, e->chip, NULL, NULL, NULL);
    KS_EACH (formula, e->formulas)
        status = status ? status : define(&x, formula);
    if (!status && !(status = define(&x, &e->peak)))
        list_inputs(&x);
    find_sets(e);
    ks_scope_free(&x.scope);
    ks_strset_free(&x.named);
    free(x.roots.at);
    return status;
}

static void explanation_free(struct ks_explanation *e)
{
    free(e->formulas.at);
    free(e->terms.at);
    free(e->counters.at);
    free(e->sets.at);
    free(e->same_chips.at);
    free(e->other_chips.at);
    free(e->operands.at);
}

static int explain_on(struct ks_explanations *all, const struct ks_chip *chip, const char *selector,
                      struct ks_error *err)
{
    KS_EACH (panel, chip->panels) {
        KS_EACH (table, (*panel)->tables) {
            KS_EACH (metric, (*table)->metrics) {
                if (!ks_selector_matches(selector, *metric, -1))
                    continue;
                KS_PUSH(*all, {.chip = chip, .metric = *metric});
                if (describe(&all->at[all->count - 1], KS_ANY_INSTANCE, &all->arena, err))
                    return -1;
            }
        }
    }
    return 0;
}

static const char *in_full(const struct ks_definition *definition)
{
    return definition->expanded  ? definition->expanded
           : definition->written ? definition->written
                                 : "";
}

static bool are_alike(const struct ks_explanation *a, const struct ks_explanation *b)
{
    bool alike =
        a->formulas.count == b->formulas.count && !strcmp(in_full(&a->peak), in_full(&b->peak));

    for (size_t i = 0; alike && i < a->formulas.count; i++)
        alike = !strcmp(in_full(&a->formulas.at[i]), in_full(&b->formulas.at[i]));
    return alike;
}

static bool are_rivals(const struct ks_explanation *a, const struct ks_explanation *b)
{
    return !strcmp(a->key, b->key) && !strcmp(a->chip->vendor, b->chip->vendor);
}

/* Of those from `first` on, keeps for each vendor and key the one that most chips share. */
static void keep_commonest(struct ks_explanations *all, size_t first)
{
    size_t count = all->count - first;
    struct ks_explanation *found = all->at + first;
    bool *beaten = KS_NEW(bool, count);

    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < count; k++) {
            if (!are_rivals(&found[i], &found[k]))
                continue;
            if (are_alike(&found[i], &found[k]))
                KS_PUSH(found[i].same_chips, found[k].chip->arch);
            else
                KS_PUSH(found[i].other_chips, found[k].chip->arch);
        }
    }
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < count; k++)
            beaten[i] |= are_rivals(&found[i], &found[k]) &&
                         found[k].same_chips.count + (k > i) > found[i].same_chips.count;
    all->count = first;
    for (size_t i = 0; i < count; i++) {
        if (beaten[i])
            explanation_free(&found[i]);
        else
            all->at[all->count++] = found[i];
    }
    free(beaten);
}

static struct ks_chip *new_chip(struct ks_explanations *all)
{
    KS_PUSH(all->chips, KS_ARENA_NEW(&all->arena, struct ks_chip, 1));
    return all->chips.at[all->chips.count - 1];
}

static int by_vendor(const void *a, const void *b, void *unused)
{
    const struct ks_chip *x = *(struct ks_chip *const *)a;
    const struct ks_chip *y = *(struct ks_chip *const *)b;
    int order = strcmp(x->vendor, y->vendor);

    (void)unused;
    return order ? order : strverscmp(x->arch, y->arch);
}

static int load_every_chip(struct ks_explanations *all, const struct ks_catalog *catalog,
                           struct ks_error *err)
{
    ks_yaml_list architectures = {0};
    int status = 0;

    ks_catalog_architectures(catalog, &architectures);
    KS_EACH (entry, architectures)
        status =
            status ? status : ks_chip_load(new_chip(all), catalog, NULL, ks_yaml_key(*entry), err);
    free(architectures.at);
    KS_SORT(all->chips, by_vendor, NULL);
    return status;
}

int ks_explain(struct ks_explanations *all, const struct ks_catalog *catalog, const char *arch,
               const char *selector, struct ks_error *err)
{
    size_t first = all->count;

    if (!all->chips.count && (arch ? ks_chip_load_listed(new_chip(all), catalog, arch, err)
                                   : load_every_chip(all, catalog, err)))
        return -1;
    KS_EACH (chip, all->chips)
        if (explain_on(all, *chip, selector, err))
            return -1;
    if (all->count == first)
        KS_EACH (chip, all->chips)
            ks_explain_name(all, *chip, selector);
    if (all->count == first)
        return ks_selector_fail((const struct ks_chip *const *)all->chips.at, all->chips.count,
                                selector, err);
    if (!arch)
        keep_commonest(all, first);
    return 0;
}

bool ks_names_no_metric(const struct ks_catalog *catalog, const char *word)
{
    struct ks_explanations found = {0};
    struct ks_error ignored; /* the caller meets it again */
    bool is_other = !ks_is_digit(*word) && !strchr(word, '.') &&
                    !ks_explain(&found, catalog, NULL, word, &ignored) &&
                    !found.at->metric->table->panel;

    ks_explanations_free(&found);
    return is_other;
}

/* Whether the user named this row of a table with `each`, or it is the first. */
static bool is_wanted(const struct ks_run *run, const struct ks_row *row)
{
    bool named = row->instance <= 0;

    KS_EACH (word, run->request.blocks)
        named |= ks_selector_matches(*word, row->metric, row->instance) &&
                 !ks_selector_matches(*word, row->metric, 0);
    return named;
}

int ks_explain_run(struct ks_explanations *all, struct ks_run *run, struct ks_error *err)
{
    size_t first = all->count;

    for (size_t i = 0; i < run->program.rows.count; i++) {
        const struct ks_row *row = &run->program.rows.at[i];

        if (is_wanted(run, row))
            KS_PUSH(*all, {&run->chip, row->metric, row->id, row->key, .run = run, .row = i});
    }
    if (first < all->count && ks_operands_add(all->at + first, all->count - first, run, err))
        return -1;
    for (size_t i = first; i < all->count; i++)
        if (describe(&all->at[i], run->program.rows.at[all->at[i].row].instance, &all->arena, err))
            return -1;
    return 0;
}

void ks_explanations_free(struct ks_explanations *all)
{
    KS_EACH (e, *all)
        explanation_free(e);
    KS_EACH (chip, all->chips)
        ks_chip_free(*chip);
    free(all->at);
    free(all->chips.at);
    ks_arena_free(&all->arena);
    *all = (struct ks_explanations){0};
}
