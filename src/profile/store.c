/*
 * A packed row is one byte for each group of 8 values, then the groups. The byte is the width of
 * the group's values: 0, 1, 2 or 4 for whole numbers that fit, and 8 for doubles as they are.
 */
#include "profile/store.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/number.h"
#include "base/simd.h"

enum {
    MEMORY_BUDGET = 64 << 20,
    SEGMENT_BYTES = 256 << 10,
    /* Rows this small cost too much to read back one by one, so always stay in memory. */
    SMALL_ROW_BYTES = 256,
};

struct ks_store_segment {
    char *memory; /* NULL if it is in the file */
    uint64_t file_offset;
};

void ks_store_init(struct ks_store *store)
{
    *store = (struct ks_store){.budget = MEMORY_BUDGET, .fd = -1};
    pthread_mutex_init(&store->lock, NULL);
}

void ks_store_free(struct ks_store *store)
{
    KS_EACH (segment, store->segments)
        free(segment->memory);
    free(store->segments.at);
    if (store->fd >= 0)
        close(store->fd);
    pthread_mutex_destroy(&store->lock);
}

static const char *overflow_folder(void)
{
    const char *folder = getenv("TMPDIR");

    return folder && *folder ? folder : "/tmp";
}

static int fail_overflow(int number, struct ks_error *err)
{
    errno = number;
    ks_error_errno(err, overflow_folder());
    return ks_fail_within(err,
                          "this profile needs scratch space; set TMPDIR to a folder with room");
}

int ks_store_check(const struct ks_store *store, struct ks_error *err)
{
    return store->error ? fail_overflow(store->error, err) : 0;
}

static void open_overflow(struct ks_store *store)
{
    char *path = ks_format("%s/kernscope-XXXXXX", overflow_folder());

    store->fd = mkostemp(path, O_CLOEXEC);
    if (store->fd < 0)
        store->error = errno;
    else
        unlink(path);
    free(path);
}

static void write_overflow(struct ks_store *store, struct ks_str bytes, uint64_t offset)
{
    while (bytes.size) {
        ssize_t written = pwrite(store->fd, bytes.at, bytes.size, (off_t)offset);

        if (written < 0) {
            pthread_mutex_lock(&store->lock);
            store->error = store->error ? store->error : errno;
            pthread_mutex_unlock(&store->lock);
            return;
        }
        bytes = ks_str_skip(bytes, (size_t)written);
        offset += (uint64_t)written;
    }
}

static void close_segment(struct ks_store_writer *writer)
{
    struct ks_store *store = writer->store;
    size_t size = writer->bytes.count;
    struct ks_store_segment segment = {0};

    pthread_mutex_lock(&store->lock);
    if (size <= store->budget || size <= writer->rows * SMALL_ROW_BYTES) {
        store->budget -= KS_MIN(size, store->budget);
        segment.memory = ks_realloc(writer->bytes.at, size, 1);
        writer->bytes = (struct ks_buf){0};
    } else {
        if (store->fd < 0 && !store->error)
            open_overflow(store);
        segment.file_offset = store->file_size;
        store->file_size += size;
    }
    store->segments.at[writer->segment] = segment;
    pthread_mutex_unlock(&store->lock);

    if (!segment.memory)
        write_overflow(store, (struct ks_str){writer->bytes.at, size}, segment.file_offset);
    writer->bytes.count = writer->rows = 0;
}

void ks_store_flush(struct ks_store_writer *writer)
{
    if (writer->rows)
        close_segment(writer);
    ks_buf_free(&writer->bytes);
}

#define EACH_LANE for (size_t i = 0; i < KS_ROW_GROUP; i++)

#define PACK_AS(type)                         \
    do {                                      \
        type narrow[KS_ROW_GROUP];            \
                                              \
        EACH_LANE narrow[i] = (type)whole[i]; \
        memcpy(out, narrow, sizeof narrow);   \
        return sizeof(type);                  \
    } while (0)

#define UNPACK_AS(type)                           \
    do {                                          \
        type narrow[KS_ROW_GROUP];                \
                                                  \
        memcpy(narrow, in, sizeof narrow);        \
        EACH_LANE values[i] = (int32_t)narrow[i]; \
    } while (0)

/* Returns the width. */
KS_INLINE size_t pack_group(const double *restrict values, char *restrict out, bool *any_absent)
{
    /* Adding 2^52 leaves a whole number from 0 up in the low bits, and changes any other. */
    const double shift = 0x1p52;
    const uint64_t shift_bits = 0x4330000000000000;
    uint64_t whole[KS_ROW_GROUP];
    uint64_t all = 0;

    EACH_LANE
    {
        double shifted = values[i] + shift;

        memcpy(&whole[i], &shifted, sizeof shifted);
        all |= (whole[i] ^ shift_bits) | (shifted - shift != values[i] ? UINT64_MAX : 0);
    }
    if (!all)
        return 0;
    if (all <= UINT8_MAX)
        PACK_AS(uint8_t);
    if (all <= UINT16_MAX)
        PACK_AS(uint16_t);
    if (all <= INT32_MAX)
        PACK_AS(uint32_t);
    EACH_LANE *any_absent |= isnan(values[i]);
    memcpy(out, values, KS_ROW_GROUP * sizeof *values);
    return sizeof *values;
}

KS_INLINE size_t pack(const double *values, size_t groups, char *row, bool *any_absent)
{
    char *out = row + groups;

    for (size_t group = 0; group < groups; group++) {
        size_t width = pack_group(values + group * KS_ROW_GROUP, out, any_absent);

        row[group] = (char)width;
        out += width * KS_ROW_GROUP;
    }
    return (size_t)(out - row);
}

KS_INLINE void unpack(const char *restrict row, size_t groups, double *restrict values)
{
    const char *in = row + groups;

    for (size_t group = 0; group < groups; group++, values += KS_ROW_GROUP) {
        size_t width = (size_t)row[group];

        if (width == sizeof(uint16_t))
            UNPACK_AS(uint16_t);
        else if (width == sizeof(uint32_t))
            UNPACK_AS(uint32_t);
        else if (width == sizeof(uint8_t))
            UNPACK_AS(uint8_t);
        else if (width)
            memcpy(values, in, KS_ROW_GROUP * sizeof *values);
        else
            memset(values, 0, KS_ROW_GROUP * sizeof *values);
        in += width * KS_ROW_GROUP;
    }
}

static KS_AVX2 size_t pack_avx2(const double *values, size_t groups, char *row, bool *any_absent)
{
    return pack(values, groups, row, any_absent);
}

static KS_AVX2 void unpack_avx2(const char *row, size_t groups, double *values)
{
    unpack(row, groups, values);
}

struct ks_row_ref ks_store_write(struct ks_store_writer *writer, const double *values, size_t count,
                                 bool *any_absent)
{
    struct ks_store *store = writer->store;
    size_t groups = ks_row_padded(count) / KS_ROW_GROUP;

    if (writer->bytes.count >= SEGMENT_BYTES)
        close_segment(writer);
    if (!writer->rows++) {
        pthread_mutex_lock(&store->lock);
        writer->segment = (uint32_t)store->segments.count;
        KS_PUSH(store->segments, {0});
        pthread_mutex_unlock(&store->lock);
    }

    char *row = ks_buf_room(&writer->bytes, groups * (1 + KS_ROW_GROUP * sizeof *values));
    *any_absent = false;

    size_t size = ks_use_avx2 ? pack_avx2(values, groups, row, any_absent)
                              : pack(values, groups, row, any_absent);
    writer->bytes.count += size;
    return (struct ks_row_ref){writer->segment, (uint32_t)(row - writer->bytes.at), (uint32_t)size};
}

const double *ks_store_read(const struct ks_store *store, struct ks_store_reader *reader,
                            struct ks_row_ref row, size_t count, struct ks_error *err)
{
    const struct ks_store_segment *segment = &store->segments.at[row.segment];
    const char *bytes = segment->memory ? segment->memory + row.offset : NULL;
    size_t padded = ks_row_padded(count);

    if (!bytes) {
        char *room = ks_buf_room(&reader->bytes, row.size);
        ssize_t got = pread(store->fd, room, row.size, (off_t)(segment->file_offset + row.offset));

        if (got != (ssize_t)row.size) {
            fail_overflow(store->error ? store->error : got < 0 ? errno : EIO, err);
            return NULL;
        }
        bytes = room;
    }
    KS_RESERVE(reader->values, padded + 1);
    if (ks_use_avx2)
        unpack_avx2(bytes, padded / KS_ROW_GROUP, reader->values.at);
    else
        unpack(bytes, padded / KS_ROW_GROUP, reader->values.at);
    reader->values.at[count] = KS_ABSENT;
    return reader->values.at;
}

void ks_store_prefetch(const struct ks_store *store, struct ks_row_ref row)
{
    enum { LINE_BYTES = 64, MOST_BYTES = 256 }; /* the processor follows a longer row itself */
    const char *memory = store->segments.at[row.segment].memory;

    for (uint32_t at = 0; memory && at < KS_MIN(row.size + LINE_BYTES - 1, MOST_BYTES);
         at += LINE_BYTES)
        __builtin_prefetch(memory + row.offset + KS_MIN(at, row.size));
}

void ks_store_reader_free(struct ks_store_reader *reader)
{
    ks_buf_free(&reader->bytes);
    free(reader->values.at);
    *reader = (struct ks_store_reader){0};
}
