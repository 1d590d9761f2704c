/*
 * Reading JSON of any size, plain or gzip, one value at a time. Memory follows the longest string.
 *
 * The caller pulls what it wants and skips the rest; what is skipped is only checked for balanced
 * brackets. A value of the wrong type is skipped too. After the first error every call finds
 * nothing, so loops end, and ks_json_reader_close reports it.
 *
 *     struct ks_str key;
 *     KS_JSON_MEMBERS (&reader, key)
 *         if (ks_str_is(key, "pid"))
 *             ks_json_read_uint(&reader, &pid);
 *         else
 *             ks_json_skip(&reader);
 */
#ifndef KS_BASE_JSON_READER_H
#define KS_BASE_JSON_READER_H

#include "base/stream.h"

enum { KS_JSON_TOKEN_LIMIT = 16 << 20 };

struct ks_json_reader {
    const char *at; /* in `window`, which ends with a NUL at `end` */
    const char *end;
    bool first;     /* nothing has been read of the container just entered */
    bool mistyped;  /* that was no container */
    bool after_key; /* a colon comes next */
    bool failed;

    struct ks_buf window;
    uint64_t offset; /* of the window in the file */
    struct ks_buf unescaped;
    struct ks_stream *stream;
    const char *path;
    struct ks_error error;
    uint64_t failed_at; /* the offset of its cause */
};

/* `path` must outlive the reader. */
void ks_json_reader_open(struct ks_json_reader *reader, const char *path,
                         struct ks_progress *progress);
/* The same on a copy of `text`. Its errors give no place, which the caller has in `failed_at`. */
void ks_json_reader_open_text(struct ks_json_reader *reader, struct ks_str text);
int ks_json_reader_close(struct ks_json_reader *reader, struct ks_error *err);
/* Stops the reading with this error, at the current place. */
void ks_json_reader_fail(struct ks_json_reader *reader, const char *format, ...) KS_PRINTF(2, 3);

/* The first byte of the next value; NUL at the end. */
char ks_json_peek(struct ks_json_reader *reader);

/* Enters the next value. If it does not open with `bracket`, it is skipped, and seems empty. */
void ks_json_enter(struct ks_json_reader *reader, char bracket);
/* False, having left it, at the end of the container. Read or skip one value after each true. */
bool ks_json_next_item(struct ks_json_reader *reader);
bool ks_json_next_member(struct ks_json_reader *reader, struct ks_str *key);

#define KS_JSON_ITEMS(reader) for (ks_json_enter(reader, '['); ks_json_next_item(reader);)
#define KS_JSON_MEMBERS(reader, key) \
    for (ks_json_enter(reader, '{'); ks_json_next_member(reader, &(key));)

void ks_json_skip(struct ks_json_reader *reader);
/* Skips what is left of the container being read. A loop over it must then break. */
void ks_json_leave(struct ks_json_reader *reader);

/* A string's text, or a number or literal as written; else empty. It, like a key, lasts one call.
 */
struct ks_str ks_json_read_text(struct ks_json_reader *reader);
/* `true` and `false` are 1 and 0. Leaves `*value` alone unless it is a whole number of 64 bits. */
bool ks_json_read_uint(struct ks_json_reader *reader, uint64_t *value);

#endif
