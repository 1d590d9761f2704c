/* Which chip a profile is from. The CSV files never say, so the user often does, and may be wrong.
 */
#include "import/ascend/ascend.h"

#include "catalog/scope.h"

void ks_ascend_identify(struct ks_device *device)
{
    const char *soc = ks_device_text(device, "soc");

    device->vendor = "ascend";
    device->arch = soc ? soc : "unknown";
    device->model = soc ? soc : "Ascend";
}

double ks_ascend_rated_clock(const struct ks_catalog *catalog, const char *soc,
                             const struct ks_device *given)
{
    double mhz = KS_ABSENT;
    struct ks_error ignored; /* the analysis meets the same catalog, and reports its faults */
    struct ks_scope scope;
    struct ks_chip chip;

    if (!ks_chip_load(&chip, catalog, "ascend", soc, &ignored)) {
        ks_scope_init(&scope, &chip, NULL, ks_device_number, given);

        ks_node_id node = ks_scope_expand(&scope, "$rated_clk", NULL, KS_NO_INSTANCE, &ignored);
        mhz = node == KS_NO_ID ? KS_ABSENT : ks_graph_constant(&scope.graph, node);
        ks_scope_free(&scope);
    }
    ks_chip_free(&chip);
    return mhz;
}

/* Whether the catalog has `soc`. Its chips whose clock does not rule them out go to `fitting`. */
static bool survey_chips(const struct ks_catalog *catalog, const char *soc, double recorded_mhz,
                         ks_words *fitting)
{
    ks_yaml_list chips = {0};
    bool listed = false;

    ks_catalog_architectures(catalog, &chips);
    KS_EACH (chip, chips) {
        const char *name = ks_yaml_key(*chip);
        const char *vendor = ks_yaml_text(ks_yaml_get(*chip, "vendor"));

        if (!vendor || strcasecmp(vendor, "ascend") != 0)
            continue;
        listed |= soc && !strcasecmp(soc, name);
        if (isnan(recorded_mhz) ||
            !islessgreater(ks_ascend_rated_clock(catalog, name, &(struct ks_device){0}),
                           recorded_mhz))
            KS_PUSH(*fitting, name);
    }
    free(chips.at);
    return listed;
}

void ks_ascend_check_chip(const struct ks_import *import, bool needs_name)
{
    const struct ks_device *device = &import->profile->device;
    const struct ks_spec *soc = ks_device_find(device, "soc");
    const struct ks_spec *clock = ks_device_find(device, "rated_clk");
    const char *name = soc ? soc->text : NULL;
    bool clock_is_given = clock && clock->origin == KS_SPEC_CORRECTED;
    double mhz = clock && !clock_is_given ? clock->value : KS_ABSENT;
    ks_words fitting = {0};
    struct ks_buf names = {0};
    bool fits = false;

    if (!import->catalog ||
        (name ? soc->origin != KS_SPEC_CORRECTED || clock_is_given : !needs_name))
        return;

    bool listed = survey_chips(import->catalog, name, mhz, &fitting);
    KS_EACH (chip, fitting) {
        fits |= name && !strcasecmp(name, *chip);
        ks_buf_printf(&names, "%s%s", names.count ? ", " : " It may be ", *chip);
    }
    ks_buf_puts(&names, names.count ? "." : "");
    if (!name)
        ks_profile_note(import->profile,
                        "These files do not name the chip, so its peaks are unknown. Name it with "
                        "--specs-correction soc:NAME.%s",
                        ks_buf_text(&names));
    else if (!listed)
        ks_profile_note(import->profile, "The catalog has no chip %s, so its peaks are unknown.%s",
                        name, ks_buf_text(&names));
    else if (!fits)
        ks_profile_note(import->profile,
                        "These files give a rated clock of %g MHz, which is not that of %s.%s", mhz,
                        name, ks_buf_text(&names));
    free(fitting.at);
    ks_buf_free(&names);
}
