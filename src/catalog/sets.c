#include "catalog/sets.h"

static void load_set(ks_set_list *sets, const struct ks_chip *chip, const struct ks_yaml *node)
{
    const char *name = ks_yaml_key(node);
    const char *title = ks_chip_text(chip, node, "title");

    if (!ks_sets_find(sets, name))
        KS_PUSH(*sets,
                {name, title ? title : name, ks_chip_text(chip, node, "about"), {0}, false, node});

    struct ks_set *set = ks_sets_find(sets, name);
    set->verdicts |= ks_chip_flag(chip, node, "verdicts");
    KS_YAML_EACH (item, ks_chip_pick(chip, ks_yaml_get(node, "metrics"))) {
        const struct ks_yaml *key = ks_chip_pick(chip, item);

        if (ks_yaml_text(key))
            KS_PUSH(set->metrics, key);
    }
}

/* An item of a sets file of rocprof-compute's, whose metrics are written `{2.1.0: name}`. */
static void load_upstream_set(ks_set_list *sets, const struct ks_yaml *node)
{
    const char *name = ks_yaml_text(ks_yaml_get(node, "set_option"));
    const char *title = ks_yaml_text(ks_yaml_get(node, "title"));

    if (!name)
        return;
    if (!ks_sets_find(sets, name))
        KS_PUSH(*sets, {.name = name});

    struct ks_set *set = ks_sets_find(sets, name);
    set->title = title ? title : name;
    set->about = ks_yaml_text(ks_yaml_get(node, "description"));
    set->metrics.count = 0;
    set->source = node;
    KS_YAML_EACH (item, ks_yaml_get(node, "metric")) {
        const struct ks_yaml *entry = ks_yaml_first(item) ? ks_yaml_first(item) : item;

        if (ks_set_selector(entry))
            KS_PUSH(set->metrics, entry);
    }
}

void ks_sets_load(ks_set_list *sets, const struct ks_chip *chip)
{
    ks_yaml_list nodes = {0};

    *sets = (ks_set_list){0};
    ks_chip_section(chip, "sets", &nodes);
    KS_EACH (node, nodes)
        load_set(sets, chip, *node);
    free(nodes.at);
    KS_EACH (document, chip->upstream)
        KS_YAML_EACH (node, ks_yaml_get(*document, "sets"))
            load_upstream_set(sets, node);
}

void ks_sets_free(ks_set_list *sets)
{
    KS_EACH (set, *sets)
        free(set->metrics.at);
    free(sets->at);
    *sets = (ks_set_list){0};
}

struct ks_set *ks_sets_find(const ks_set_list *sets, const char *name)
{
    KS_EACH (set, *sets)
        if (!strcmp(set->name, name))
            return set;
    return NULL;
}
