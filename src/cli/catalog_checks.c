#include "cli/catalog_checks.h"

#include "analysis/diagnosis.h"
#include "analysis/isa/findings.h"
#include "catalog/chart.h"
#include "isa/opcodes.h"

/* An input of the rules that is not a fact has a row, and must be something that the chip has. */
static void check_rule_names(struct ks_checker *checker, struct ks_facts *facts)
{
    ks_yaml_list terms = {0};
    struct ks_error err;

    KS_EACH (input, facts->rules.inputs)
        if (ks_strset_find(&facts->row_names, ks_str_of(input->name)) != KS_NO_ID)
            ks_check_mention(checker, input->name, input->source);

    /* Loading skips the terms that no rule reads. */
    ks_chip_named(&checker->chip, "rule_terms", &terms);
    KS_EACH (term, terms) {
        facts->rules.error_placed = false;
        if (ks_rules_formula(&facts->rules, ks_chip_pick(&checker->chip, *term), &err) == KS_NO_ID)
            ks_problems_add(checker->problems, checker->chip.arch, err.text);
    }
    free(terms.at);
}

void ks_check_analysis_sections(struct ks_checker *checker)
{
    const struct ks_chip *chip = &checker->chip;
    struct ks_device unknown = {0};
    struct ks_diagnosis diagnosis = {0};
    struct ks_chart chart = {0};
    struct ks_error err;

    if (ks_diagnosis_compile(&diagnosis, checker->catalog, chip, &unknown, KS_VERDICTS_AND_ROOFLINE,
                             &err))
        ks_problems_add(checker->problems, chip->arch, err.text);
    else
        check_rule_names(checker, &diagnosis.facts);
    if (ks_chart_load(&chart, chip, &err))
        ks_problems_add(checker->problems, chip->arch, err.text);
    ks_chart_free(&chart);
    ks_diagnosis_free(&diagnosis);
}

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
