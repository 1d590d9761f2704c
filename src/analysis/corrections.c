#include "analysis/corrections.h"

#include "base/text.h"

static void add_fields(struct ks_strset *fields, const char *formula)
{
    static const char in_names[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

    for (const char *at = formula ? strchr(formula, '$') : NULL; at; at = strchr(at + 1, '$'))
        ks_strset_add(fields, (struct ks_str){at + 1, strspn(at + 1, in_names)});
}

void ks_chip_spec_fields(const struct ks_chip *chip, struct ks_strset *fields)
{
    KS_EACH (term, chip->terms)
        add_fields(fields, term->formula);
    KS_EACH (metric, chip->metrics) {
        add_fields(fields, (*metric)->formula);
        add_fields(fields, (*metric)->peak);
        KS_EACH (column, (*metric)->columns)
            add_fields(fields, column->formula);
    }
}

static int check(const struct ks_spec *spec, const struct ks_strset *used, struct ks_error *err)
{
    enum { SLIP = 2 };
    const char *nearest = NULL;
    size_t least = SLIP + 1;

    KS_EACH (field, *used) {
        size_t distance = ks_text_distance(*field, ks_str_of(spec->name));

        if (ks_str_starts(*field, "max_") && !strcmp(field->at + strlen("max_"), spec->name))
            distance = SLIP;
        nearest = distance < least ? field->at : nearest;
        least = KS_MIN(least, distance);
    }
    if (!least && !(spec->value > 0))
        return ks_fail(err, "--specs-correction: %s must be a number above 0, with no unit",
                       spec->name);
    if (least && nearest && !spec->also_recorded)
        return ks_fail(err, "--specs-correction: there is no field %s; did you mean %s?",
                       spec->name, nearest);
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

int ks_corrections_apply(struct ks_device *device, const struct ks_chip *chip, struct ks_error *err)
{
    struct ks_strset used = {0};
    int status = 0;

    KS_EACH (spec, device->specs) {
        if (spec->origin != KS_SPEC_CORRECTED || status)
            continue;
        if (!used.count)
            ks_chip_spec_fields(chip, &used);
        status = check(spec, &used, err);
        forget_derived(device, chip, spec->name);
    }
    ks_strset_free(&used);
    return status;
}
