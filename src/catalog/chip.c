#include "catalog/chip.h"

#include "catalog/panels.h"
#include "catalog/upstream.h"

static bool is_named(const struct ks_chip *chip, struct ks_str name)
{
    KS_YAML_EACH (group, ks_yaml_get(chip->entry, "groups"))
        if (ks_yaml_text(group) && ks_str_is(name, ks_yaml_text(group)))
            return true;
    return ks_str_is(name, chip->arch) || ks_str_is(name, chip->vendor) ||
           ks_str_is(name, "default");
}

static bool is_selected(const struct ks_chip *chip, const char *selector)
{
    for (struct ks_str rest = ks_str_of(selector ? selector : ""); rest.size;)
        if (is_named(chip, ks_str_trim(ks_str_cut(&rest, ','))))
            return true;
    return false;
}

bool ks_chip_applies(const struct ks_chip *chip, const struct ks_yaml *map)
{
    const struct ks_yaml *selector = ks_yaml_get(map, "chips");

    KS_YAML_EACH (item, selector)
        if (is_selected(chip, ks_yaml_text(item)))
            return true;
    return !selector || is_selected(chip, ks_yaml_text(selector));
}

const struct ks_yaml *ks_chip_pick(const struct ks_chip *chip, const struct ks_yaml *value)
{
    const struct ks_yaml *picked = NULL;

    if (!ks_yaml_is(value, KS_YAML_MAP))
        return value;
    KS_YAML_EACH (choice, value)
        if (is_selected(chip, ks_yaml_key(choice)))
            picked = choice;
    return picked;
}

const char *ks_chip_text(const struct ks_chip *chip, const struct ks_yaml *map, const char *key)
{
    return ks_yaml_text(ks_chip_pick(chip, ks_yaml_get(map, key)));
}

bool ks_chip_flag(const struct ks_chip *chip, const struct ks_yaml *map, const char *key)
{
    const char *text = ks_chip_text(chip, map, key);

    return text && !strcasecmp(text, "true");
}

void ks_chip_section(const struct ks_chip *chip, const char *name, ks_yaml_list *found)
{
    KS_EACH (document, chip->documents)
        KS_YAML_EACH (member, ks_yaml_get(*document, name))
            if (ks_chip_applies(chip, member))
                KS_PUSH(*found, member);
}

void ks_chip_named(const struct ks_chip *chip, const char *name, ks_yaml_list *found)
{
    struct ks_strset keys = {0};
    size_t first = found->count;

    ks_chip_section(chip, name, found);
    for (size_t i = first; i < found->count; i++)
        found->at[first + ks_strset_add(&keys, ks_str_of(ks_yaml_key(found->at[i])))] =
            found->at[i];
    found->count = first + keys.count;
    ks_strset_free(&keys);
}

static void identify(struct ks_chip *chip, const struct ks_catalog *catalog, const char *vendor,
                     const char *arch)
{
    ks_yaml_list architectures = {0};

    ks_catalog_architectures(catalog, &architectures);
    KS_EACH (entry, architectures) {
        const char *its_vendor = ks_yaml_text(ks_yaml_get(*entry, "vendor"));

        if (!strcasecmp(ks_yaml_key(*entry), arch) && its_vendor &&
            (!vendor || !strcmp(vendor, its_vendor))) {
            chip->entry = *entry;
            arch = ks_yaml_key(*entry);
            vendor = its_vendor;
        }
    }
    chip->arch = ks_arena_strdup(&chip->arena, arch);
    chip->vendor = ks_arena_strdup(&chip->arena, vendor ? vendor : "");
    free(architectures.at);
}

static void load_terms(struct ks_chip *chip)
{
    ks_yaml_list terms = {0};

    ks_chip_section(chip, "terms", &terms);
    KS_EACH (term, terms) {
        const struct ks_yaml *value = ks_chip_pick(chip, *term);
        uint32_t id = ks_strset_add(&chip->term_names, ks_str_of(ks_yaml_key(*term)));

        if (id == chip->terms.count)
            KS_PUSH(chip->terms, {NULL, *term});
        if (value)
            chip->terms.at[id] = (struct ks_term){ks_yaml_text(value), value};
    }
    free(terms.at);
}

int ks_chip_load(struct ks_chip *chip, const struct ks_catalog *catalog, const char *vendor,
                 const char *arch, struct ks_error *err)
{
    *chip = (struct ks_chip){0};
    identify(chip, catalog, vendor, arch);
    for (size_t i = 0; i < catalog->documents.count; i++) {
        if (!ks_chip_applies(chip, catalog->documents.at[i]))
            continue;
        KS_PUSH(chip->documents, catalog->documents.at[i]);
        chip->builtin_count += i < catalog->builtin_count;
    }
    ks_chip_section(chip, "aliases", &chip->aliases);
    load_terms(chip);
    return ks_upstream_read(chip, catalog, err) ? -1 : ks_panels_load(chip, err);
}

int ks_chip_load_listed(struct ks_chip *chip, const struct ks_catalog *catalog, const char *arch,
                        struct ks_error *err)
{
    int status = ks_chip_load(chip, catalog, NULL, arch, err);
    ks_yaml_list architectures = {0};
    struct ks_buf names = {0};

    if (chip->entry)
        return status;
    ks_catalog_architectures(catalog, &architectures);
    KS_EACH (entry, architectures)
        ks_buf_printf(&names, "%s%s", names.count ? ", " : "", ks_yaml_key(*entry));
    ks_error_set(err, "the catalog has no chip '%s'; it has %s", arch, ks_buf_text(&names));
    ks_buf_free(&names);
    free(architectures.at);
    return -1;
}

void ks_chip_free(struct ks_chip *chip)
{
    ks_panels_free(chip);
    free(chip->documents.at);
    KS_EACH (document, chip->upstream)
        free(*document);
    free(chip->upstream.at);
    free(chip->faults.at);
    free(chip->aliases.at);
    ks_strset_free(&chip->term_names);
    free(chip->terms.at);
    ks_arena_free(&chip->arena);
    *chip = (struct ks_chip){0};
}

const struct ks_metric *ks_chip_metric(const struct ks_chip *chip, struct ks_str key)
{
    uint32_t id = ks_strset_find(&chip->metric_keys, key);

    return id == KS_NO_ID ? NULL : chip->metrics.at[id];
}

static void rewrite(struct ks_buf *name, const char *pattern, const char *replacement)
{
    struct ks_str text = ks_buf_view(name);
    struct ks_str suffix = ks_str_of(pattern);
    struct ks_str prefix = ks_str_cut(&suffix, '*');
    struct ks_str new_suffix = ks_str_of(replacement);
    struct ks_str new_prefix = ks_str_cut(&new_suffix, '*');
    size_t fixed = prefix.size + suffix.size;

    if (text.size < fixed || (text.size > fixed && !strchr(pattern, '*')) ||
        strncasecmp(text.at, prefix.at, prefix.size) != 0 ||
        strcasecmp(text.at + text.size - suffix.size, suffix.at) != 0)
        return;

    struct ks_buf result = {0};
    ks_buf_add(&result, new_prefix.at, new_prefix.size);
    ks_buf_add(&result, text.at + prefix.size, text.size - fixed);
    ks_buf_add(&result, new_suffix.at, new_suffix.size);
    ks_buf_free(name);
    *name = result;
}

void ks_chip_canonical_counter(const struct ks_chip *chip, struct ks_buf *name)
{
    KS_EACH (alias, chip->aliases)
        if (ks_yaml_text(*alias))
            rewrite(name, ks_yaml_key(*alias), ks_yaml_text(*alias));
    KS_EACH (c, *name)
        if (*c >= 'a' && *c <= 'z')
            *c = (char)(*c - 'a' + 'A');
}
