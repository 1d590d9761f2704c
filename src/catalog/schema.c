/* One walk does both jobs: with a chip it visits that chip's values; with none it checks all. */
#include "catalog/schema.h"

#include "base/number.h"
#include "base/text.h"
#include "catalog/upstream.h"

struct walk {
    const struct ks_yaml *types;
    const char *section;

    const struct ks_chip *chip;
    ks_value_fn *visit;
    void *context;

    struct ks_problems *problems;
    struct ks_strset selectors;
};

static void walk(struct walk *w, const struct ks_yaml *type, const struct ks_yaml *node,
                 bool may_choose);

static void check_selector(struct walk *w, const struct ks_yaml *node, const char *selector)
{
    for (struct ks_str rest = ks_str_of(selector ? selector : ""); rest.size;) {
        struct ks_str name = ks_str_trim(ks_str_cut(&rest, ','));
        struct ks_nearest nearest = {.wrong = name};

        if (ks_strset_find(&w->selectors, name) != KS_NO_ID)
            continue;
        KS_EACH (known, w->selectors)
            ks_nearest_offer(&nearest, known->at);
        ks_problems_at(w->problems, NULL, node,
                       "no chip, vendor or group under `architectures` is called '%.*s'%s",
                       KS_STR_ARGS(name), nearest.hint)
            ->harmless = true;
    }
}

static void check_chips(struct walk *w, const struct ks_yaml *chips)
{
    if (ks_yaml_is(chips, KS_YAML_MAP))
        ks_problems_at(w->problems, NULL, chips, "`chips` takes names, or a list of them");
    check_selector(w, chips, ks_yaml_text(chips));
    KS_YAML_EACH (item, chips)
        check_selector(w, item, ks_yaml_text(item));
}

static void check_repeats(struct walk *w, const struct ks_yaml *map)
{
    struct ks_strset keys = {0};

    KS_YAML_EACH (member, map) {
        size_t before = keys.count;

        if (ks_strset_add(&keys, ks_str_of(ks_yaml_key(member))) < before)
            ks_problems_at(w->problems, NULL, member, "duplicate key '%s'", ks_yaml_key(member));
    }
    ks_strset_free(&keys);
}

static void wrong_kind(struct walk *w, const struct ks_yaml *node, const char *wanted)
{
    const char *key = ks_yaml_key(node);

    if (w->problems)
        ks_problems_at(w->problems, NULL, node, "%s%s%s must be %s", *key ? "`" : "this", key,
                       *key ? "`" : "", wanted);
}

static void unknown_field(struct walk *w, const struct ks_yaml *type, const struct ks_yaml *member,
                          bool is_section)
{
    struct ks_nearest nearest = {.wrong = ks_str_of(ks_yaml_key(member))};

    ks_nearest_offer(&nearest, "chips");
    if (is_section)
        ks_nearest_offer(&nearest, KS_UPSTREAM_PANEL);
    KS_YAML_EACH (field, type)
        ks_nearest_offer(&nearest, ks_yaml_key(field));
    ks_problems_at(w->problems, NULL, member, "unknown %s '%s'%s", is_section ? "section" : "field",
                   ks_yaml_key(member), nearest.hint);
}

static void walk_map(struct walk *w, const struct ks_yaml *type, const struct ks_yaml *node)
{
    const struct ks_yaml *any = ks_yaml_get(type, "*");
    bool has_chips = !any || ks_yaml_get(type, "chips");
    bool is_file = type == ks_yaml_get(w->types, "file");

    if (w->chip && has_chips && !ks_chip_applies(w->chip, node))
        return;
    if (w->problems)
        check_repeats(w, node);
    KS_YAML_EACH (member, node) {
        const char *key = ks_yaml_key(member);
        const struct ks_yaml *field = ks_yaml_get(type, key);

        w->section = is_file ? key : w->section;
        if (has_chips && !strcmp(key, "chips")) {
            if (w->problems)
                check_chips(w, member);
        } else if (field || any) {
            walk(w, field ? field : any, member, true);
        } else if (w->problems) {
            unknown_field(w, type, member, is_file);
        }
    }
}

/* A map from selectors to values. */
static void walk_choices(struct walk *w, const struct ks_yaml *type, const struct ks_yaml *node)
{
    if (w->chip) {
        walk(w, type, ks_chip_pick(w->chip, node), false);
        return;
    }
    check_repeats(w, node);
    KS_YAML_EACH (choice, node) {
        check_selector(w, choice, ks_yaml_key(choice));
        walk(w, type, choice, false);
    }
}

static void walk_scalar(struct walk *w, struct ks_str type, const struct ks_yaml *node)
{
    struct ks_str text = ks_str_of(ks_yaml_text(node));
    double number;

    if (ks_str_is(type, "number") && !ks_parse_double(text, &number))
        wrong_kind(w, node, "a number");
    else if (ks_str_is(type, "flag") && !ks_str_is_nocase(text, "true") &&
             !ks_str_is_nocase(text, "false"))
        wrong_kind(w, node, "true or false");
    else if (w->visit)
        w->visit(w->context, w->section, type, node);
}

static bool has_field_of(const struct ks_yaml *type, const struct ks_yaml *node)
{
    KS_YAML_EACH (field, type)
        if (ks_yaml_is(node, KS_YAML_MAP) && ks_yaml_get(node, ks_yaml_key(field)))
            return true;
    return false;
}

static void walk(struct walk *w, const struct ks_yaml *type, const struct ks_yaml *node,
                 bool may_choose)
{
    const char *written = ks_yaml_text(type) ? ks_yaml_text(type) : "";
    const char *last_word = strrchr(written, ' ');
    const struct ks_yaml *named = ks_yaml_get(w->types, last_word ? last_word + 1 : written);
    struct ks_str name = {written, strcspn(written, " ")};

    if (!node || ks_str_is(name, "any") ||
        (ks_yaml_is(node, KS_YAML_SCALAR) && !ks_yaml_text(node)))
        return;
    if (named && (!last_word || has_field_of(named, node)))
        type = named;
    if (type->kind == KS_YAML_MAP && node->kind == KS_YAML_MAP)
        walk_map(w, type, node);
    else if (node->kind == KS_YAML_MAP && may_choose)
        walk_choices(w, type, node);
    else if (node->kind != type->kind)
        wrong_kind(w, node,
                   type->kind == KS_YAML_MAP    ? "a map"
                   : type->kind == KS_YAML_LIST ? "a list"
                                                : "one value; put text with [ or { in quotes");
    else if (type->kind == KS_YAML_SCALAR)
        walk_scalar(w, name, node);
    else
        KS_YAML_EACH (item, node)
            walk(w, ks_yaml_first(type), item, true);
}

static const struct ks_yaml *find_types(const struct ks_catalog *catalog)
{
    const struct ks_yaml *types = NULL;

    for (size_t i = 0; i < catalog->builtin_count && !types; i++)
        types = ks_yaml_get(catalog->documents.at[i], "schema");
    return types;
}

static void add_name(struct ks_strset *names, const char *name)
{
    if (name)
        ks_strset_add(names, ks_str_of(name));
}

static void list_selectors(struct ks_strset *names, const struct ks_catalog *catalog)
{
    ks_yaml_list architectures = {0};

    add_name(names, "default");
    ks_catalog_architectures(catalog, &architectures);
    KS_EACH (entry, architectures) {
        add_name(names, ks_yaml_key(*entry));
        add_name(names, ks_yaml_text(ks_yaml_get(*entry, "vendor")));
        KS_YAML_EACH (group, ks_yaml_get(*entry, "groups"))
            add_name(names, ks_yaml_text(group));
    }
    KS_EACH (document, catalog->documents)
        KS_YAML_EACH (chip, ks_yaml_get(*document, "isa_chips"))
            add_name(names, ks_yaml_key(chip));
    free(architectures.at);
}

/* Whether a file has a section of ours or a panel of rocprof-compute's, in any letter case. */
static bool is_meant_for_us(const struct ks_yaml *file, const struct ks_yaml *document)
{
    KS_YAML_EACH (member, document) {
        KS_YAML_EACH (section, file)
            if (!strcasecmp(ks_yaml_key(member), ks_yaml_key(section)))
                return true;
        if (!strcasecmp(ks_yaml_key(member), KS_UPSTREAM_PANEL))
            return true;
    }
    return false;
}

void ks_schema_check(const struct ks_catalog *catalog, size_t first, struct ks_problems *problems)
{
    struct walk w = {.types = find_types(catalog), .problems = problems};
    const struct ks_yaml *file = ks_yaml_get(w.types, "file");

    list_selectors(&w.selectors, catalog);
    /* rocprof-compute keeps templates and the like beside its panels. */
    for (size_t i = first; i < catalog->documents.count; i++)
        if (!catalog->upstream.count || is_meant_for_us(file, catalog->documents.at[i]))
            walk(&w, file, catalog->documents.at[i], false);
    ks_strset_free(&w.selectors);
}

void ks_schema_visit(const struct ks_catalog *catalog, const struct ks_chip *chip,
                     ks_value_fn *visit, void *context)
{
    struct walk w = {
        .types = find_types(catalog), .chip = chip, .visit = visit, .context = context};

    KS_EACH (document, chip->documents)
        walk(&w, ks_yaml_get(w.types, "file"), *document, false);
}
