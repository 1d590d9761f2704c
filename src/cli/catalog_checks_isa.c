#include "cli/catalog_checks.h"

#include "analysis/isa/findings.h"
#include "isa/opcodes.h"

static void check_isa_chip(const struct ks_catalog *catalog, const char *arch,
                           struct ks_problems *problems)
{
    struct ks_limits limits;
    struct ks_error err;
    struct ks_isa_rules *rules = ks_limits_load(&limits, catalog, arch, &err)
                                     ? NULL
                                     : ks_isa_rules_load(catalog, limits.isa, arch, &err);

    if (rules)
        ks_isa_rules_free(rules);
    else
        ks_problems_add(problems, NULL, err.text);
}

void ks_check_isa_sections(const struct ks_catalog *catalog, struct ks_problems *problems)
{
    KS_EACH (document, catalog->documents)
        KS_YAML_EACH (chip, ks_yaml_get(*document, "isa_chips"))
            check_isa_chip(catalog, ks_yaml_key(chip), problems);

    struct ks_opcodes opcodes[KS_ISA_COUNT];
    struct ks_error err;
    if (ks_opcodes_load(opcodes, catalog, &err))
        ks_problems_add(problems, NULL, err.text);
    ks_opcodes_free(opcodes);
}
