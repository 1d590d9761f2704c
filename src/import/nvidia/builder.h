/*
 * Private to the reader of Nsight Compute's exports: putting launches together from pages that give
 * one value at a time. A metric that a launch has under two spellings keeps its first known value.
 */
#ifndef KS_IMPORT_NVIDIA_BUILDER_H
#define KS_IMPORT_NVIDIA_BUILDER_H

#include "import/nvidia/nvidia.h"

struct ks_nvidia_builder {
    struct ks_nvidia *nvidia;
    const struct ks_file *file;
    struct ks_csv csv;
    struct ks_batch batch;

    struct ks_strset spellings;
    KS_VEC(struct ks_nvidia_spelt) spelt; /* by spelling */
    struct ks_buf key;

    /* The launch being put together. The page's reader fills these three. */
    struct ks_launch launch;
    double facts[KS_NVIDIA_FACTS];
    size_t copies; /* how many launches it stands for; 0 while none is open */

    KS_VEC(uint32_t) counters;
    KS_VEC(double) values;      /* beside `counters` */
    KS_VEC(uint32_t) positions; /* by counter, from 1 */
};

/* Opens `file`, has `read_rows` put its launches together, and adds them as a source. */
int ks_nvidia_build(struct ks_nvidia *nvidia, const struct ks_file *file, const char *const *marks,
                    int (*read_rows)(struct ks_nvidia_builder *b, struct ks_error *err),
                    struct ks_error *err);

/* Ends any open launch, and opens one about which nothing is known. */
void ks_nvidia_begin(struct ks_nvidia_builder *b);

/* The number of a spelling in this file, or KS_NO_ID with an error. */
uint32_t ks_nvidia_spelling_id(struct ks_nvidia_builder *b, const struct ks_nvidia_spelling *as,
                               struct ks_error *err);
/* Gives the open launch the current row's cell in `column`; with `adds`, on top of what it has. */
int ks_nvidia_put(struct ks_nvidia_builder *b, uint32_t spelling, int column, bool adds,
                  struct ks_error *err);
/* The open launch's value for a metric's name, or KS_ABSENT. */
double ks_nvidia_get(const struct ks_nvidia_builder *b, const char *name);

#endif
