/*
 * One of the ranges of a CSV file that threads read side by side. It knows neither its line nor
 * that it starts on a row, so it is read on a guess, and settled once those before it are.
 */
#ifndef KS_BASE_CSV_PIECE_H
#define KS_BASE_CSV_PIECE_H

#include "base/csv.h"

/* Where the first row that no settled piece has starts. */
struct ks_csv_place {
    uint64_t offset;
    uint64_t line;
};

struct ks_csv_piece {
    const struct ks_csv_header *header;
    struct ks_progress *progress;
    uint64_t begin;
    uint64_t end;
    /* Reads the rest of `csv`. It may be called again, and must then forget the first time. */
    int (*read)(void *context, struct ks_csv *csv, struct ks_error *err);
    void *context;

    bool failed;
    uint64_t first_offset; /* where its first row started, and where the one after its last does */
    uint64_t next_offset;
    uint64_t lines;
};

static inline struct ks_csv_place ks_csv_first_place(const struct ks_csv_header *header)
{
    return (struct ks_csv_place){header->data_offset, header->line + 1};
}

/* Numbers the lines from 0. Any error waits for ks_csv_piece_settle. */
void ks_csv_piece_guess(struct ks_csv_piece *piece);
/* Reads it again from `*next` if the guess failed or was wrong, and moves `*next` past it. */
int ks_csv_piece_settle(struct ks_csv_piece *piece, struct ks_csv_place *next,
                        struct ks_error *err);

#endif
