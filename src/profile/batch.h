/*
 * Records gathered by one thread. A batch numbers its own kernels, shapes and counters, so it takes
 * no locks; committing batches in file order then gives the same profile for any number of threads.
 *
 * Add a launch either whole, with ks_batch_add, or a counter at a time, with ks_batch_begin and
 * ks_batch_put. One launch may be split among batches: the join puts it together.
 */
#ifndef KS_PROFILE_BATCH_H
#define KS_PROFILE_BATCH_H

#include "profile/profile.h"

struct ks_launch {
    struct ks_shape shape; /* its kernel comes from ks_batch_kernel */
    uint64_t start_ns;
    double duration_ns;
    uint32_t dispatch;
};

/* A launch about which nothing is known yet. */
extern const struct ks_launch ks_blank_launch;

struct ks_batch_counter {
    size_t put_in;     /* the number of the last record that it was put in, from 1 */
    uint32_t position; /* in that record */
    bool skipped;      /* set by a reader that puts 0 in place of its values */
};

struct ks_batch {
    struct ks_profile *profile;
    bool adds_repeats; /* as in struct ks_source */
    struct ks_strset kernels;
    KS_VEC(struct ks_labels) labels; /* by kernel; may stop short */
    struct ks_strset counter_names;
    KS_VEC(struct ks_batch_counter) counters;
    struct ks_strset shapes;
    struct ks_strset layouts;
    KS_VEC(struct ks_batch_seen) seen; /* by layout */
    KS_VEC(struct ks_record) records;
    struct ks_store_writer writer;

    /* Rows that a reader kept though they lack a cell. */
    size_t short_rows;
    uint64_t first_short_line;

    /* The launch being put together. */
    bool open;
    struct ks_launch launch;
    KS_VEC(uint32_t) ids;
    KS_VEC(double) values;
};

void ks_batch_init(struct ks_batch *batch, struct ks_profile *profile);
/* Moves the records to the profile's last source, and frees the batch. One thread at a time. */
void ks_batch_commit(struct ks_batch *batch);
/* Discards what was not committed. */
void ks_batch_free(struct ks_batch *batch);

uint32_t ks_batch_kernel(struct ks_batch *batch, struct ks_str raw_name);
/* The texts are copied. An empty one is no label, and a kernel's first label stands. */
void ks_batch_label(struct ks_batch *batch, uint32_t kernel, struct ks_str op_type,
                    struct ks_str operator_name);
uint32_t ks_batch_counter(struct ks_batch *batch, struct ks_str name);
/* `counters` must all differ. */
uint32_t ks_batch_layout(struct ks_batch *batch, const uint32_t *counters, size_t count);

/* `values` follows the layout, padded with zeros to ks_row_padded. */
void ks_batch_add(struct ks_batch *batch, const struct ks_launch *launch, uint32_t layout,
                  const double *values);

void ks_batch_begin(struct ks_batch *batch, const struct ks_launch *launch);

static inline bool ks_batch_has(const struct ks_batch *batch, uint32_t counter)
{
    return batch->counters.at[counter].put_in == batch->records.count + 1;
}

/* A counter that the launch already has is added to it, or else starts a record of another pass. */
void ks_batch_put(struct ks_batch *batch, uint32_t counter, double value);

/* Stores a row that the join has made, whose layout has the profile's own counter ids. */
void ks_profile_store_row(struct ks_profile *profile, struct ks_store_writer *writer,
                          struct ks_layout layout, const double *values, struct ks_record *record);

#endif
