#include "analysis/corrections.h"

#include "base/text.h"

static void add_fields(struct ks_strset *fields, const char *formula)
{
    static const char in_names[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

    for (const char *at = formula ? strchr(formula, '$') : NULL; at; at = strchr(at + 1, '$'))
        ks_strset_add(fields, (struct ks_str){at + 1, strspn(at + 1, in_names)});
}

static void add_fields_under(struct ks_strset *fields, const struct ks_yaml *node)
{
    add_fields(fields, ks_yaml_text(node));
    KS_YAML_EACH (child, node)
        add_fields_under(fields, child);
}

void ks_chip_spec_fields(const struct ks_chip *chip, struct ks_strset *fields)
{
    static const char *const sections[] = {
        "rule_terms", "rules",           "cautions",           "units",
        "verdict",    "roofline_levels", "roofline_precisions"};
    ks_yaml_list entries = {0};

    for (size_t i = 0; i < KS_COUNT(sections); i++)
        ks_chip_section(chip, sections[i], &entries);
    KS_EACH (entry, entries)
        add_fields_under(fields, *entry);
    free(entries.at);
    KS_EACH (term, chip->terms)
        add_fields(fields, term->formula);
    KS_EACH (metric, chip->metrics) {
        add_fields(fields, (*metric)->formula);
        add_fields(fields, (*metric)->peak);
        add_fields(fields, (*metric)->table->each);
        add_fields(fields, (*metric)->table->parts);
        KS_EACH (column, (*metric)->columns)
            add_fields(fields, column->formula);
    }
}

/* Readers take these to name the chip. */
static const char *const naming_fields[] = {"gpu_arch", "gpu_model", "soc"};

static bool has_field(const struct ks_strset *fields, const char *name)
{
    KS_EACH (field, *fields)
        if (ks_str_is_nocase(*field, name))
            return true;
    return false;
}

static bool names_chip(const char *name)
{
    for (size_t i = 0; i < KS_COUNT(naming_fields); i++)
        if (!strcasecmp(naming_fields[i], name))
            return true;
    return false;
}

static bool some_chip_reads(const struct ks_catalog *catalog, const char *name)
{
    struct ks_strset fields = {0};

    KS_EACH (document, catalog->documents)
        add_fields_under(&fields, *document);

    bool found = has_field(&fields, name);
    ks_strset_free(&fields);
    return found;
}

/* The others only hold a formula's workings, or a benchmark's results. */
static bool is_worth_listing(struct ks_str field)
{
    return field.size && !ks_str_is(field, "denom") && !ks_str_ends(field, "_empirical_peak");
}

static int refuse(const char *name, const struct ks_strset *used, struct ks_error *err)
{
    struct ks_nearest nearest = {.wrong = ks_str_of(name)};
    struct ks_buf list = {0};

    KS_EACH (field, *used) {
        ks_nearest_offer(&nearest, field->at);
        if (is_worth_listing(*field))
            ks_buf_printf(&list, "%s%s", list.count ? ", " : "", field->at);
    }
    ks_error_set(err, "--specs-correction: there is no field %s%s This chip's formulas read %s",
                 name, *nearest.hint ? nearest.hint : ".",
                 list.count ? ks_buf_text(&list) : "none");
    ks_buf_free(&list);
    return -1;
}

static int check(struct ks_profile *profile, const struct ks_catalog *catalog, const char *arch,
                 const struct ks_spec *spec, const struct ks_strset *used, struct ks_error *err)
{
    if (has_field(used, spec->name))
        return spec->value > 0
                   ? 0
                   : ks_fail(err, "--specs-correction: %s must be a number above 0, with no unit",
                             spec->name);
    if (spec->also_recorded || names_chip(spec->name))
        return 0;
    if (!some_chip_reads(catalog, spec->name))
        return refuse(spec->name, used, err);
    /* It may be meant for another of the profiles. */
    ks_profile_note(profile, "--specs-correction %s has no effect: no formula for %s reads it.",
                    spec->name, arch);
    return 0;
}

/* Forgets the fields that follow from a corrected one, directly or through others. */
static void forget_derived(struct ks_device *device, const struct ks_chip *chip, const char *from)
{
    struct ks_strset stale = {0};

    ks_strset_add(&stale, ks_str_of(from));
    for (size_t next = 0; next < stale.count; next++) {
        for (size_t i = 0; i < chip->terms.count; i++) {
            const char *name = chip->term_names.at[i].at;
            struct ks_strset fields = {0};

            if (*name != '$')
                continue;
            add_fields(&fields, chip->terms.at[i].formula);
            if (ks_strset_find(&fields, stale.at[next]) != KS_NO_ID)
                ks_strset_add(&stale, ks_str_of(name + 1));
            ks_strset_free(&fields);
        }
        if (next && ks_device_find(device, stale.at[next].at))
            ks_device_set_number(device, stale.at[next].at, KS_ABSENT, KS_SPEC_RECORDED);
    }
    ks_strset_free(&stale);
}

int ks_corrections_apply(struct ks_profile *profile, const struct ks_catalog *catalog,
                         const struct ks_chip *chip, struct ks_error *err)
{
    struct ks_device *device = &profile->device;
    struct ks_strset used = {0};
    int status = 0;

    KS_EACH (spec, device->specs) {
        if (spec->origin != KS_SPEC_CORRECTED || status)
            continue;
        if (!used.count)
            ks_chip_spec_fields(chip, &used);
        status = check(profile, catalog, chip->arch, spec, &used, err);
        forget_derived(device, chip, spec->name);
    }
    ks_strset_free(&used);
    return status;
}
