/* The accelerator that a profile was taken on: who makes it, and its specification by field name.
 */
#ifndef KS_PROFILE_DEVICE_H
#define KS_PROFILE_DEVICE_H

#include "base/number.h"

enum ks_spec_origin {
    KS_SPEC_RECORDED,
    KS_SPEC_MEASURED,  /* by a benchmark: a roofline's ceilings */
    KS_SPEC_EXTENT,    /* no property of the chip: the most rows that a launch has in a table */
    KS_SPEC_CORRECTED, /* by the user; readers cannot replace it */
};

struct ks_spec {
    const char *name;
    const char *text; /* NULL if the value is absent */
    double value;     /* KS_ABSENT unless `text` is a number */
    enum ks_spec_origin origin;
    bool also_recorded; /* the profile has a field that the user corrected */
};

/* All zero is a device with no fields. */
struct ks_device {
    const char *vendor;
    const char *arch; /* "unknown" if the profile does not say */
    const char *model;
    KS_VEC(struct ks_spec) specs;
    struct ks_arena arena;
};

/* Names ignore case. Text that means "no value", such as `N/A`, makes the field absent. */
void ks_device_set(struct ks_device *device, const char *name, struct ks_str text,
                   enum ks_spec_origin origin);
void ks_device_set_number(struct ks_device *device, const char *name, double value,
                          enum ks_spec_origin origin);
const struct ks_spec *ks_device_find(const struct ks_device *device, const char *name);
/* KS_ABSENT and NULL for a field with no value. `device` is a `struct ks_device`. */
double ks_device_number(const void *device, const char *name);
const char *ks_device_text(const struct ks_device *device, const char *name);

/* Applies `name:value,name:value`, as --specs-correction gives it. */
int ks_device_correct(struct ks_device *device, const char *corrections, struct ks_error *err);

void ks_device_free(struct ks_device *device);

#endif
