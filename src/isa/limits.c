#include "isa/limits.h"

#include <stdio.h>

#include "base/number.h"

const char *const ks_isa_names[] = {"amdgpu", "sass", NULL};

enum { LIKE_DEPTH = 16, VALUE_LIMIT = 1 << 24, NAME_SIZE = 32 };

#define FIELD(name) #name, offsetof(struct ks_limits, name)

static const struct field {
    const char *name;
    size_t offset;
    bool required;
} fields[] = {
    {FIELD(wave_size), true},        {FIELD(simds), true},
    {FIELD(max_waves), true},        {FIELD(max_groups), true},
    {FIELD(max_group_size), true},   {FIELD(register_file), true},
    {FIELD(register_granule), true}, {FIELD(max_registers), true},
    {FIELD(shared_bytes), true},     {FIELD(shared_granule), true},
    {FIELD(compute_units), false},   {FIELD(accum_granule), false},
    {FIELD(scalar_reserved), false}, {FIELD(shared_reserved), false},
    {FIELD(barriers), false},        {FIELD(listed_with_reserved), false},
};

/* The last entry of this name, so that a user's replaces the built-in one. */
static const struct ks_yaml *find_chip(const struct ks_catalog *catalog, const char *name)
{
    const struct ks_yaml *found = NULL;

    KS_EACH (document, catalog->documents)
        KS_YAML_EACH (chip, ks_yaml_get(*document, "isa_chips"))
            if (name && !strcasecmp(ks_yaml_key(chip), name))
                found = chip;
    return found;
}

/* Whether a number after this is a compute capability. That in A100 or MI100 is none. */
static bool leads_capability(struct ks_str prefix)
{
    static const char *const prefixes[] = {"", "sm_", "sm", "sm-", "compute_", "cc"};

    for (size_t i = 0; i < KS_COUNT(prefixes); i++)
        if (ks_str_is_nocase(prefix, prefixes[i]))
            return true;
    return false;
}

/* The catalog's name for `arch`, but for case. */
static void normalise(const char *arch, char name[NAME_SIZE])
{
    const char *number = arch + strcspn(arch, "0123456789");
    size_t size = (size_t)snprintf(name, NAME_SIZE, "sm_");

    if (!leads_capability((struct ks_str){arch, (size_t)(number - arch)})) {
        snprintf(name, NAME_SIZE, "%.*s", (int)strcspn(arch, ":"), arch);
        return;
    }
    for (; (ks_is_digit(*number) || *number == '.') && size + 1 < NAME_SIZE; number++)
        if (*number != '.')
            name[size++] = *number;
    name[size] = '\0';
}

static int read_number(const struct ks_yaml *node, const char *text, unsigned *number,
                       struct ks_error *err)
{
    uint64_t value;

    if (!text || !ks_parse_uint(ks_str_of(text), &value) || value > VALUE_LIMIT)
        return ks_yaml_fail(err, node, "'%s' needs a whole number up to %d", ks_yaml_key(node),
                            VALUE_LIMIT);
    *number = (unsigned)value;
    return 0;
}

static int read_isa(const struct ks_yaml *node, enum ks_isa *isa, struct ks_error *err)
{
    for (*isa = 0; *isa < KS_ISA_COUNT; ++*isa)
        if (ks_yaml_text(node) && !strcasecmp(ks_yaml_text(node), ks_isa_names[*isa]))
            return 0;
    return ks_yaml_fail(err, node, "'isa' must be amdgpu or sass");
}

static int read_steps(struct ks_limits *limits, const struct ks_yaml *steps, struct ks_error *err)
{
    size_t count = 0;

    if (steps)
        memset(limits->scalar_steps, 0, sizeof limits->scalar_steps);
    KS_YAML_EACH (step, steps) {
        if (count == KS_SCALAR_STEPS)
            return ks_yaml_fail(err, step, "there can be at most %d steps", KS_SCALAR_STEPS);
        if (read_number(step, ks_yaml_key(step), &limits->scalar_steps[count].registers, err) ||
            read_number(step, ks_yaml_text(step), &limits->scalar_steps[count].waves, err))
            return -1;
        count++;
    }
    return 0;
}

static unsigned *field_of(struct ks_limits *limits, const struct field *field)
{
    return (unsigned *)(void *)((char *)limits + field->offset);
}

static int read_chip(struct ks_limits *limits, const struct ks_catalog *catalog,
                     const struct ks_yaml *chip, unsigned depth, struct ks_error *err)
{
    const struct ks_yaml *like = ks_yaml_get(chip, "like");
    const struct ks_yaml *isa = ks_yaml_get(chip, "isa");

    if (like) {
        const struct ks_yaml *model = find_chip(catalog, ks_yaml_text(like));

        if (!model || depth == LIKE_DEPTH)
            return ks_yaml_fail(err, like, "'like' must name another chip, without a circle");
        if (read_chip(limits, catalog, model, depth + 1, err))
            return -1;
    }
    if (isa && read_isa(isa, &limits->isa, err))
        return -1;
    for (size_t i = 0; i < KS_COUNT(fields); i++) {
        const struct ks_yaml *value = ks_yaml_get(chip, fields[i].name);

        if (value && read_number(value, ks_yaml_text(value), field_of(limits, &fields[i]), err))
            return -1;
    }
    return read_steps(limits, ks_yaml_get(chip, "scalar_steps"), err);
}

bool ks_limits_are_listed(const struct ks_catalog *catalog, const char *arch)
{
    char name[NAME_SIZE];

    normalise(arch, name);
    return find_chip(catalog, name) != NULL;
}

int ks_limits_load(struct ks_limits *limits, const struct ks_catalog *catalog, const char *arch,
                   struct ks_error *err)
{
    char name[NAME_SIZE];

    normalise(arch, name);

    const struct ks_yaml *chip = find_chip(catalog, name);
    if (!chip)
        return ks_fail(err,
                       "the catalog has no limits for '%s'; chips are named like gfx942, "
                       "gfx1100 or sm_90",
                       arch);
    *limits = (struct ks_limits){.arch = ks_yaml_key(chip), .compute_units = 1};
    if (read_chip(limits, catalog, chip, 0, err))
        return -1;
    for (size_t i = 0; i < KS_COUNT(fields); i++)
        if (fields[i].required && !*field_of(limits, &fields[i]))
            return ks_yaml_fail(err, chip, "%s needs '%s', above 0", name, fields[i].name);
    return 0;
}
