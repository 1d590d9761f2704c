/* Private to the CSV reader: the state behind a `struct ks_csv`, and the loop over bytes. */
#ifndef KS_BASE_CSV_SCAN_H
#define KS_BASE_CSV_SCAN_H

#include "base/csv.h"

/* Readable bytes on each side of the text, so that vector loads need no bounds checks. */
enum { KS_CSV_PADDING = 64 };

struct ks_csv_row_end {
    uint32_t next_field; /* index in `starts` of the next row's first field */
    uint32_t lines;      /* line ends in the text up to there, quoted ones included */
};

/* Where each field of some text starts, and which of them start rows. */
struct ks_csv_index {
    KS_VEC(uint32_t) starts;
    KS_VEC(struct ks_csv_row_end) rows;
};

struct ks_csv_scanner {
    struct ks_csv_header header; /* unused by the reader of a range */
    struct ks_stream *stream;
    char *memory;
    char *text; /* within `memory`; it begins at the start of a row */
    size_t size;
    size_t capacity;
    uint64_t offset; /* of `text` in the file */
    uint64_t line;   /* that `text` starts on */
    uint64_t end;    /* rows that start here or later are not ours */
    bool at_eof;
    bool added_line_end;

    struct ks_csv_index index;
    struct ks_csv_row_end done; /* the end of the last row handed out */
    size_t next_row;
    struct ks_arena unquoted; /* the current row's fields that had doubled quotes */
};

/* Replaces `index` with that of `text`, which starts outside quotes and has padding after it. */
void ks_csv_scan(struct ks_csv_index *index, struct ks_str text, char separator);

/* The header's `decimal_mark`, from rows that start at `text`. */
char ks_csv_find_decimal_mark(const struct ks_csv_index *index, const char *text, char separator);

static inline char ks_csv_decimal_mark(const struct ks_csv *csv)
{
    if (csv->decimal_point && csv->header->separator != ';')
        return '.';
    return csv->header->decimal_mark;
}

enum { KS_CSV_QUOTED_IN_MESSAGES = 40 };

/* A raw field without its quotes and the spaces around it. Doubled quotes stay doubled. */
struct ks_str ks_csv_strip(struct ks_str field);

#endif
