/*
 * Reading a corpus of SASS and RDNA pairs, a batch of rows at a time: CSV or JSON Lines, plain or
 * gzip, from a file or standard input. Memory follows the batch and the longest row.
 */
#ifndef KS_ISA_CORPUS_H
#define KS_ISA_CORPUS_H

#include "base/csv.h"
#include "isa/limits.h"

/* The two cells of code are in the order of enum ks_isa. */
enum { KS_CELL_FUNCTION_HASH = KS_ISA_COUNT, KS_CELL_FILE_HASH, KS_CELL_COUNT };

struct ks_corpus_row {
    uint64_t number; /* from 0 */
    uint64_t line;
    size_t starts[KS_CELL_COUNT + 1]; /* in the batch; a JSON line is all in the first cell */
};

/* All zero is empty. */
struct ks_corpus_batch {
    KS_VEC(struct ks_corpus_row) rows;
    struct ks_buf bytes;
};

struct ks_corpus {
    const char *path;
    uint64_t row_count;
    struct ks_csv csv;
    int columns[KS_CELL_COUNT];
    struct ks_stream *json; /* NULL for CSV */
    struct ks_buf pending;  /* JSON that is read, and not yet in a batch */
    uint64_t line;
};

/* A row's cells, each followed by a NUL. Those of code have been through ks_listing_clean. */
struct ks_corpus_cells {
    struct ks_str of[KS_CELL_COUNT];
    struct ks_buf unescaped[KS_CELL_COUNT];
};

/* Whether the start of a file looks like a corpus, in any format. */
bool ks_corpus_recognise(struct ks_str head);

/* Call ks_corpus_close even if this fails. */
int ks_corpus_open(struct ks_corpus *corpus, const char *path, struct ks_progress *progress,
                   struct ks_error *err);
void ks_corpus_close(struct ks_corpus *corpus);

/* Replaces the batch's rows with the next ones; at the end, with none. */
int ks_corpus_next(struct ks_corpus *corpus, struct ks_corpus_batch *batch, struct ks_error *err);
void ks_corpus_batch_free(struct ks_corpus_batch *batch);

/* Once for each row, on any thread, even while another batch is read. Always release the cells. */
int ks_corpus_cells(const struct ks_corpus *corpus, const struct ks_corpus_batch *batch,
                    const struct ks_corpus_row *row, struct ks_corpus_cells *cells,
                    struct ks_error *err);
void ks_corpus_release(struct ks_corpus_cells *cells);

#endif
