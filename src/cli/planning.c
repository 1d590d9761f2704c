#include "cli/planning.h"

#include "catalog/select.h"
#include "collect/pmc_file.h"

static const char *const roofline_panel = "4";

void ks_planning_init(struct ks_planning *planning)
{
    *planning = (struct ks_planning){0};
    ks_catalog_init(&planning->catalog);
}

void ks_planning_free(struct ks_planning *planning)
{
    ks_plan_free(&planning->plan);
    ks_chip_free(&planning->chip);
    ks_catalog_free(&planning->catalog);
    free(planning->blocks.at);
}

static int choices(const struct ks_planning *planning)
{
    return !!planning->blocks.count + !!planning->set + !!planning->pmc_file + planning->roof_only;
}

bool ks_planning_chooses(const struct ks_planning *planning)
{
    return choices(planning);
}

int ks_planning_option(struct ks_planning *planning, int option, int argc, char **argv,
                       struct ks_error *err)
{
    static const char *const formats[] = {"text", "json", "csv", NULL};
    int format = option == KS_OPTION_FORMAT ? ks_option_choice("--format", formats, err) : 0;

    if (option == KS_OPTION_ERROR || format < 0)
        return -1;
    if (option == KS_OPTION_CONFIG_DIR)
        return ks_option_config_dir(&planning->catalog, optarg, err);
    if (option == KS_OPTION_FORMAT)
        planning->format = (enum ks_plan_format)format;
    else if (option == 'b')
        ks_option_words(argc, argv, &planning->blocks);
    else if (option == KS_OPTION_ARCH)
        planning->arch = optarg;
    else if (option == KS_OPTION_SET)
        planning->set = optarg;
    else if (option == KS_OPTION_PMC_FILE)
        planning->pmc_file = optarg;
    planning->list_sets |= option == KS_OPTION_LIST_SETS;
    planning->roof_only |= option == KS_OPTION_ROOF_ONLY;
    planning->no_roof |= option == KS_OPTION_NO_ROOF;
    planning->fewest |= option == KS_OPTION_FEWEST;
    if (choices(planning) > 1)
        return ks_fail(err, "give only one of -b, --set, --pmc-file and --roof-only");
    if (planning->roof_only && planning->no_roof)
        return ks_fail(err, "--roof-only and --no-roof leave nothing to collect");
    return 0;
}

bool ks_planning_supports(const struct ks_planning *planning, const char *arch)
{
    ks_yaml_list blocks = {0};
    struct ks_chip chip;
    struct ks_error ignored;

    if (!ks_chip_load(&chip, &planning->catalog, NULL, arch, &ignored))
        ks_chip_section(&chip, "counter_blocks", &blocks);
    free(blocks.at);
    ks_chip_free(&chip);
    return blocks.count;
}

static int no_counters(const struct ks_planning *planning, const char *arch, struct ks_error *err)
{
    ks_yaml_list architectures = {0};
    struct ks_buf names = {0};

    ks_catalog_architectures(&planning->catalog, &architectures);
    KS_EACH (entry, architectures)
        if (ks_planning_supports(planning, ks_yaml_key(*entry)))
            ks_buf_printf(&names, "%s%s", names.count ? ", " : "", ks_yaml_key(*entry));
    if (arch)
        ks_error_set(err, "kernscope cannot plan counters for '%s'; it can for %s", arch,
                     ks_buf_text(&names));
    else
        ks_error_set(err, "name the chip with --arch: %s", ks_buf_text(&names));
    ks_buf_free(&names);
    free(architectures.at);
    return -1;
}

int ks_planning_load(struct ks_planning *planning, const char *arch, struct ks_error *err)
{
    if (arch && (ks_chip_load(&planning->chip, &planning->catalog, NULL, arch, err) ||
                 ks_plan_init(&planning->plan, &planning->chip, err)))
        return -1;
    return planning->plan.counters.blocks.count ? 0 : no_counters(planning, arch, err);
}

static int want_all_but_roofline(struct ks_planning *planning, struct ks_error *err)
{
    ks_words ids = {0};

    KS_EACH (panel, planning->chip.panels) {
        const char *id = ks_arena_format(&planning->chip.arena, "%u", (*panel)->id);

        if ((*panel)->tables.count && strcmp(id, roofline_panel) != 0)
            KS_PUSH(ids, id);
    }

    int status = ks_plan_want_metrics(&planning->plan, ids.at, ids.count, err);
    free(ids.at);
    return status;
}

static int want(struct ks_planning *planning, struct ks_error *err)
{
    struct ks_plan *plan = &planning->plan;

    if (planning->pmc_file)
        return ks_pmc_file_read(plan, planning->pmc_file, ks_say, err);
    if (planning->set)
        return ks_plan_want_set(plan, planning->set, err);
    if (planning->roof_only && ks_selector_check(&planning->chip, roofline_panel, err))
        return ks_fail(err, "%s has no roofline; try --set triage", planning->chip.arch);
    if (planning->roof_only)
        return ks_plan_want_metrics(plan, &roofline_panel, 1, err);
    if (planning->no_roof && !planning->blocks.count)
        return want_all_but_roofline(planning, err);
    return ks_plan_want_metrics(plan, planning->blocks.at, planning->blocks.count, err);
}

static void mention_unlisted(const struct ks_plan *plan)
{
    ks_counter_list all = ks_plan_all_counters(plan);
    ks_counter_list unlisted = {0};
    struct ks_buf names = {0};

    KS_EACH (counter, all)
        if (!(*counter)->listed)
            KS_PUSH(unlisted, *counter);
    ks_buf_counters(&names, &unlisted);
    if (unlisted.count)
        ks_say("not in kernscope's list for %s, so given one slot each, and %s: %s",
               plan->counters.chip->arch,
               plan->counters.all_numbered ? "undefined until --config-dir gives their numbers"
                                           : "collected only if rocprofv3 knows them",
               ks_buf_text(&names));
    ks_buf_free(&names);
    free(unlisted.at);
    free(all.at);
}

enum ks_plan_goal ks_planning_goal(const struct ks_planning *planning)
{
    if (planning->fewest)
        return KS_PLAN_FEWEST;
    return planning->pmc_file ? KS_PLAN_AS_GIVEN : KS_PLAN_WHOLE;
}

int ks_planning_make(struct ks_planning *planning, unsigned channels, struct ks_error *err)
{
    planning->plan.channels = channels;
    if (want(planning, err))
        return -1;
    ks_plan_make(&planning->plan, ks_planning_goal(planning));
    mention_unlisted(&planning->plan);
    return 0;
}
