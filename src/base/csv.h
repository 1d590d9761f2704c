/*
 * The CSV scanner. It finds separators 64 bytes at a time with vector instructions, and hands out
 * rows as views into its buffer, valid until the next row. Memory follows the longest row.
 *
 * It reads files as tools write them and as people save them: plain or gzip; commas, semicolons or
 * tabs; LF or CRLF; a byte order mark; lines above the header; blank rows; a repeated header;
 * column names in any case. A file has one decimal mark, which its first rows show; csv_marks.c
 * has the rules.
 *
 * A plain file can be read in parallel, each thread taking the rows that start in a range of bytes.
 */
#ifndef KS_BASE_CSV_H
#define KS_BASE_CSV_H

#include <stdint.h>

#include "base/buf.h"
#include "base/number.h"
#include "base/stream.h"

enum {
    KS_CSV_ROW_LIMIT = 64 << 20,     /* bytes */
    KS_CSV_COLUMN_LIMIT = 100000,    /* in a row */
    KS_CSV_PREAMBLE_LIMIT = 16 << 20 /* bytes above the header */
};

struct ks_csv_header {
    const char *path;
    const char **names; /* unquoted and trimmed */
    size_t count;
    char separator;
    bool ends_in_separator; /* which `count` leaves out */
    char decimal_mark;      /* '.' or ',', or 0 if the first rows do not show it */
    uint64_t line;
    uint64_t data_offset; /* where the first row starts */
    uint64_t file_size;   /* 0 if the file cannot be read in ranges */
    struct ks_arena arena;
};

struct ks_csv {
    const struct ks_csv_header *header;
    bool ragged;        /* set it to accept rows with fewer or more fields than the header has */
    bool decimal_point; /* set it to refuse a decimal comma, unless the separator is `;` */
    bool keeps_headers; /* set it to get a repeated header as a row */

    /* The current row. Field i is the bytes of `text` from `starts[i]` to `starts[i + 1] - 1`. */
    const char *text;
    const uint32_t *starts;
    size_t count;
    uint64_t line;
    bool unterminated; /* the file ended with no line end */

    struct ks_csv_scanner *scanner;
};

/*
 * Opens a file at the first line that has one of the column names in `marks`, a list that ends with
 * NULL. `path` must outlive the reader. Call ks_csv_close even if this fails.
 */
int ks_csv_open(struct ks_csv *csv, const char *path, const char *const *marks,
                struct ks_progress *progress, struct ks_error *err);
/* The same on a stream that has not been read, which the reader takes over. */
int ks_csv_open_stream(struct ks_csv *csv, struct ks_stream *stream, const char *path,
                       const char *const *marks, struct ks_error *err);
void ks_csv_close(struct ks_csv *csv);
/* Closes the file, but keeps `header` until ks_csv_close. */
void ks_csv_keep_only_header(struct ks_csv *csv);

/* Whether `head`, the start of a file, holds a line that ks_csv_open would take for the header. */
bool ks_csv_recognise(struct ks_str head, const char *const *marks);

/*
 * Opens a second reader on the rows that start at byte `begin` or later and before `end`. It takes
 * the first line that starts there to start a row, and numbers it `line`. That guess is wrong only
 * inside a quoted line break; comparing ks_csv_offset with the previous range's last one tells.
 */
int ks_csv_open_range(struct ks_csv *csv, const struct ks_csv_header *header, uint64_t begin,
                      uint64_t end, uint64_t line, struct ks_progress *progress,
                      struct ks_error *err);
/* The byte at which the next row starts, and its line. */
uint64_t ks_csv_offset(const struct ks_csv *csv);
uint64_t ks_csv_next_line(const struct ks_csv *csv);

/* 1 for a row, 0 at the end, -1 for an error. */
int ks_csv_next(struct ks_csv *csv, struct ks_error *err);

/* What ks_csv_next checks unless `ragged` is set: that the row has the header's fields. */
int ks_csv_check_fields(const struct ks_csv *csv, struct ks_error *err);

/* For an unterminated row whose last cell seems cut. Returns -1. */
int ks_csv_fail_last_cell(const struct ks_csv *csv, struct ks_error *err);

/* Whether a heading is `name` but for case, spaces, `_` and `-`: `Block Dim` is `block_dim`. */
bool ks_csv_heading_is(struct ks_str heading, struct ks_str name);
/* The first column whose heading is one of `names`, which `|` separates; or -1. */
int ks_csv_column(const struct ks_csv_header *header, const char *names);
/* The same, but a missing column is an error. */
int ks_csv_require(const struct ks_csv_header *header, const char *names, struct ks_error *err);

/* Fields `first` to `last` as they stand in the file, quotes and separators included. */
static inline struct ks_str ks_csv_raw(const struct ks_csv *csv, size_t first, size_t last)
{
    return (struct ks_str){csv->text + csv->starts[first],
                           csv->starts[last + 1] - 1 - csv->starts[first]};
}

/*
 * Whether those fields have the bytes in `written`, which becomes a copy of them if not. Most rows
 * repeat part of an earlier one, and this shows it without parsing.
 */
static inline bool ks_csv_repeats(const struct ks_csv *csv, size_t first, size_t last,
                                  struct ks_buf *written)
{
    struct ks_str bytes = ks_csv_raw(csv, first, last);

    if (written->at && ks_str_equal(bytes, (struct ks_str){written->at, written->count}))
        return true;
    written->count = 0;
    ks_buf_add(written, bytes.at, bytes.size);
    return false;
}

/* A field unquoted and trimmed, valid until the next row. Empty if the row lacks `column`. */
struct ks_str ks_csv_text(const struct ks_csv *csv, int column);

/* Whether `text` is one number, as this file may write it. */
bool ks_csv_parse_number(const struct ks_csv *csv, struct ks_str text, double *value);
/* Fails if `text` would be a number but for its marks. `what` names it, as a column's name does. */
int ks_csv_check_marks(const struct ks_csv *csv, struct ks_str text, const char *what,
                       struct ks_error *err);
/* A field as a number, KS_ABSENT if it holds none or the row lacks `column`. */
int ks_csv_number(const struct ks_csv *csv, int column, double *value, struct ks_error *err);
/* The same for many fields at once, and several times faster. */
int ks_csv_numbers(const struct ks_csv *csv, const uint32_t *columns, size_t count, double *values,
                   struct ks_error *err);

/* Like ks_fail, with "FILE:LINE: " of the current row first. */
#define ks_csv_fail(err, csv, ...)   \
    (ks_error_set(err, __VA_ARGS__), \
     ks_fail_within(err, "%s:%llu", (csv)->header->path, (unsigned long long)(csv)->line))

#endif
