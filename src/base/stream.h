/*
 * Reading bytes from a file or standard input ("-"), plain or gzip, told apart by content.
 * A gzip file that is cut short or damaged is an error, never a short read.
 */
#ifndef KS_BASE_STREAM_H
#define KS_BASE_STREAM_H

#include <stdint.h>
#include <sys/types.h>

#include "base/buf.h"
#include "base/progress.h"

struct ks_stream;

/* `path` must outlive the stream. Bytes read from disk count towards `progress`. */
struct ks_stream *ks_stream_open(const char *path, struct ks_progress *progress,
                                 struct ks_error *err);
void ks_stream_close(struct ks_stream *stream);

/* Fills `into`, except at the end of the stream. Returns the number of bytes, or -1. */
ssize_t ks_stream_read(struct ks_stream *stream, void *into, size_t size, struct ks_error *err);

/* The first `size` bytes, or all if there are fewer. Call it once, before reading. */
int ks_stream_peek(struct ks_stream *stream, size_t size, struct ks_str *head,
                   struct ks_error *err);

/* The size of a plain regular file, in which one can seek; otherwise 0. */
uint64_t ks_stream_seekable_size(const struct ks_stream *stream);
void ks_stream_seek(struct ks_stream *stream, uint64_t offset);

/* Appends a whole file to `into`. One that holds more than `limit` bytes is refused. */
int ks_file_read(const char *path, size_t limit, struct ks_buf *into, struct ks_error *err);
/*
 * The same for a file that people edit: without a byte order mark, and with LF for each lone CR.
 * One that is not UTF-8 because it holds a NUL, as UTF-16 does, is refused.
 */
int ks_file_read_text(const char *path, size_t limit, struct ks_buf *into, struct ks_error *err);
/* Appends up to `size` bytes from the start of a file, to recognise it by. */
int ks_file_head(const char *path, size_t size, struct ks_buf *into, struct ks_error *err);

#endif
