/*
 * The AMD GPUs of this machine, from the kernel driver's topology in sysfs; no program is run.
 * $KERNSCOPE_SYSFS, if set, stands for /sys. Fields go by their names in sysinfo.csv.
 */
#ifndef KS_COLLECT_GPU_H
#define KS_COLLECT_GPU_H

#include "catalog/chip.h"
#include "profile/device.h"

struct ks_gpu {
    uint64_t node; /* what rocprofv3 calls its absolute agent index */
    struct ks_device device;
};

typedef KS_VEC(struct ks_gpu) ks_gpu_list;

/* Finds none without the driver, and skips those that a container hides. */
void ks_gpus_find(ks_gpu_list *gpus);
void ks_gpus_free(ks_gpu_list *gpus);

/* A field as recorded, or else as the catalog derives it from others; or KS_ABSENT. */
double ks_gpu_number(const struct ks_chip *chip, const struct ks_device *device, const char *name);
/* The name and series that the catalog's `models` give the device; each NULL if they lack it. */
struct ks_gpu_model {
    const char *name;
    const char *series;
};
struct ks_gpu_model ks_gpu_model(const struct ks_chip *chip, const struct ks_device *device);

#endif
