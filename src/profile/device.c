#include "profile/device.h"

const struct ks_spec *ks_device_find(const struct ks_device *device, const char *name)
{
    KS_EACH (spec, device->specs)
        if (!strcasecmp(spec->name, name))
            return spec;
    return NULL;
}

void ks_device_set(struct ks_device *device, const char *name, struct ks_str text,
                   enum ks_spec_origin origin)
{
    const struct ks_spec *old = ks_device_find(device, name);
    size_t index = old ? (size_t)(old - device->specs.at) : device->specs.count;

    if (old && old->origin == KS_SPEC_CORRECTED && origin != KS_SPEC_CORRECTED) {
        device->specs.at[index].also_recorded = true;
        return;
    }
    if (!old)
        KS_PUSH(device->specs, {.name = ks_arena_strdup(&device->arena, name)});

    struct ks_spec *spec = &device->specs.at[index];
    spec->origin = origin;
    spec->text = ks_means_absent(text) ? NULL : ks_arena_copy(&device->arena, text.at, text.size);
    if (!ks_parse_double(text, &spec->value))
        spec->value = KS_ABSENT;
}

void ks_device_set_number(struct ks_device *device, const char *name, double value,
                          enum ks_spec_origin origin)
{
    struct ks_buf text = {0};

    if (isfinite(value))
        ks_buf_double(&text, value);
    ks_device_set(device, name, ks_buf_view(&text), origin);
    ks_buf_free(&text);
}

double ks_device_number(const void *device, const char *name)
{
    const struct ks_spec *spec = ks_device_find(device, name);

    return spec ? spec->value : KS_ABSENT;
}

const char *ks_device_text(const struct ks_device *device, const char *name)
{
    const struct ks_spec *spec = ks_device_find(device, name);

    return spec ? spec->text : NULL;
}

int ks_device_correct(struct ks_device *device, const char *corrections, struct ks_error *err)
{
    for (struct ks_str rest = ks_str_of(corrections); rest.size;) {
        struct ks_str value = ks_str_cut(&rest, ',');
        struct ks_str name = ks_str_trim(ks_str_cut(&value, ':'));

        value = ks_str_trim(value);
        if (!name.size || !value.size)
            return ks_fail(err, "--specs-correction takes NAME:VALUE,NAME:VALUE, not '%s'",
                           corrections);
        ks_device_set(device, ks_arena_copy(&device->arena, name.at, name.size), value,
                      KS_SPEC_CORRECTED);
    }
    return 0;
}

void ks_device_free(struct ks_device *device)
{
    free(device->specs.at);
    ks_arena_free(&device->arena);
    *device = (struct ks_device){0};
}
