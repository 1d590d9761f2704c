/*
 * Where counter values wait between import and analysis: one packed row for each launch and pass.
 *
 * Passes can be joined only once all are read, so the values must be kept. Packed, they take about
 * two bytes each; and past a fixed budget they go to an unlinked file in $TMPDIR, so that memory
 * follows launches and not counters. Any number of threads may write, and later read.
 */
#ifndef KS_PROFILE_STORE_H
#define KS_PROFILE_STORE_H

#include <pthread.h>
#include <stdint.h>

#include "base/buf.h"

/* Rows are packed and unpacked in groups, so arrays of values are padded to a multiple of this. */
enum { KS_ROW_GROUP = 8 };

static inline size_t ks_row_padded(size_t count)
{
    return (count + KS_ROW_GROUP - 1) / KS_ROW_GROUP * KS_ROW_GROUP;
}

struct ks_row_ref {
    uint32_t segment;
    uint32_t offset;
    uint32_t size;
};

struct ks_store {
    pthread_mutex_t lock;
    KS_VEC(struct ks_store_segment) segments;
    size_t budget; /* bytes of memory left for rows */
    int fd;        /* of the overflow file, or -1 */
    uint64_t file_size;
    int error; /* errno of the first write that failed */
};

/* One thread's unfinished segment. All zero but for `store` to begin with. */
struct ks_store_writer {
    struct ks_store *store;
    struct ks_buf bytes;
    uint32_t segment;
    size_t rows;
};

/* One thread's scratch. All zero to begin with. */
struct ks_store_reader {
    struct ks_buf bytes;
    KS_VEC(double) values;
};

void ks_store_init(struct ks_store *store);
void ks_store_free(struct ks_store *store);
/* Fails if any row could not be written. */
int ks_store_check(const struct ks_store *store, struct ks_error *err);

/* `values` is padded with zeros. `*any_absent` tells whether one of them is KS_ABSENT. */
struct ks_row_ref ks_store_write(struct ks_store_writer *writer, const double *values, size_t count,
                                 bool *any_absent);
/* Makes the writer's rows readable, and releases its memory. */
void ks_store_flush(struct ks_store_writer *writer);

/* A row's `count` values and then one KS_ABSENT, valid until the reader's next call; or NULL. */
const double *ks_store_read(const struct ks_store *store, struct ks_store_reader *reader,
                            struct ks_row_ref row, size_t count, struct ks_error *err);
/* Starts to bring a row into the cache. */
void ks_store_prefetch(const struct ks_store *store, struct ks_row_ref row);
void ks_store_reader_free(struct ks_store_reader *reader);

#endif
