#include "catalog/sets.h"

static void load_set(ks_set_list *sets, const struct ks_chip *chip, const struct ks_yaml *node)
{
    const char *name = ks_yaml_key(node);
    const char *title = ks_chip_text(chip, node, "title");
    const char *verdicts = ks_chip_text(chip, node, "verdicts");

    if (!ks_sets_find(sets, name))
        KS_PUSH(*sets,
                {name, title ? title : name, ks_chip_text(chip, node, "about"), {0}, false, node});

    struct ks_set *set = ks_sets_find(sets, name);
    set->verdicts |= verdicts && !strcmp(verdicts, "true");
    KS_YAML_EACH (item, ks_chip_pick(chip, ks_yaml_get(node, "metrics"))) {
        const struct ks_yaml *key = ks_chip_pick(chip, item);

        if (ks_yaml_text(key))
            KS_PUSH(set->metrics, key);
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
