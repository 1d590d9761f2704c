#include "analysis/extents.h"

#include "base/pack.h"

void ks_extents_pack(struct ks_buf *out, const struct ks_device *device)
{
    KS_EACH (spec, device->specs) {
        if (spec->origin == KS_SPEC_EXTENT) {
            ks_pack_text(out, spec->name);
            KS_PACK(out, spec->value);
        }
    }
    ks_pack_text(out, NULL);
}

bool ks_extents_raise(struct ks_device *device, struct ks_str *from)
{
    bool grew = false;

    for (const char *name; (name = ks_unpack_text(from));) {
        const struct ks_spec *spec = ks_device_find(device, name);
        double value;

        KS_UNPACK(from, value);
        if (!spec || (spec->origin == KS_SPEC_EXTENT && spec->value < value)) {
            ks_device_set_number(device, name, value, KS_SPEC_EXTENT);
            grew = true;
        }
    }
    return grew;
}
