#include "import/csv_files.h"

#include "base/parallel.h"

/* Each piece costs a little memory for the launches cut at its ends, so there are never many. */
enum { PIECE_BYTES = 4 << 20, PIECES_PER_FILE = 256 };

struct piece {
    const struct ks_csv_file *file;
    struct ks_csv *whole; /* holds the header; NULL if the file is read in one piece */
    uint64_t begin;
    uint64_t end;

    struct ks_batch batch;
    bool failed;
    uint64_t first_offset; /* where its first row started, and where the one after its last does */
    uint64_t next_offset;
    uint64_t lines;
};

struct loader {
    const struct ks_import *import;
    KS_VEC(struct piece) pieces;
    KS_VEC(struct ks_csv *) headers;
    uint64_t next_offset; /* of the first row not yet committed, and its line */
    uint64_t next_line;
    size_t short_rows; /* so far, in the file being committed */
    uint64_t first_short_line;
};

static int read_piece(const struct loader *loader, struct piece *piece, uint64_t begin,
                      uint64_t line, struct ks_error *err)
{
    const struct ks_import *import = loader->import;
    const struct ks_csv_file *file = piece->file;
    struct ks_csv csv;
    int status = piece->whole
                     ? ks_csv_open_range(&csv, piece->whole->header, begin, piece->end, line,
                                         import->progress, err)
                     : ks_csv_open(&csv, file->file->path, file->marks, import->progress, err);

    ks_batch_free(&piece->batch);
    ks_batch_init(&piece->batch, import->profile);
    if (!status) {
        piece->first_offset = ks_csv_offset(&csv);
        status = file->read(import, file, &csv, &piece->batch, err);
        piece->next_offset = ks_csv_offset(&csv);
        piece->lines = ks_csv_next_line(&csv) - line;
        piece->batch.first_short_line -= line;
    }
    ks_csv_close(&csv);
    return status;
}

/* A piece does not know its line, or that it starts on a row, so its errors wait for the commit. */
static int guess_piece(void *context, size_t task, unsigned worker, struct ks_error *err)
{
    const struct loader *loader = context;
    struct piece *piece = &loader->pieces.at[task];

    (void)worker;
    piece->failed = read_piece(loader, piece, piece->begin, 0, err) != 0;
    return piece->failed && !piece->whole ? -1 : 0;
}

static void note_short_rows(struct loader *loader, const struct piece *piece)
{
    if (!loader->short_rows)
        loader->first_short_line = loader->next_line + piece->batch.first_short_line;
    loader->short_rows += piece->batch.short_rows;
    if (piece + 1 < loader->pieces.at + loader->pieces.count && piece[1].file == piece->file)
        return;
    if (loader->short_rows)
        ks_profile_note(loader->import->profile,
                        "%s:%llu: a row lacks a cell (%zu in all). Its counters are left out, and "
                        "its duration may be another column's.",
                        piece->file->file->relative, (unsigned long long)loader->first_short_line,
                        loader->short_rows);
    loader->short_rows = 0;
}

static int commit_piece(void *context, size_t task, unsigned worker, struct ks_error *err)
{
    struct loader *loader = context;
    struct piece *piece = &loader->pieces.at[task];

    (void)worker;
    if (!task || piece[-1].file != piece->file) {
        ks_profile_add_source(loader->import->profile, piece->file->source);
        loader->next_offset = piece->begin;
        loader->next_line = piece->whole ? piece->whole->header->line + 1 : 0;
    }
    if (piece->whole && (piece->failed || piece->first_offset != loader->next_offset) &&
        read_piece(loader, piece, loader->next_offset, loader->next_line, err))
        return -1;
    note_short_rows(loader, piece);
    loader->next_offset = piece->next_offset;
    loader->next_line += piece->lines;
    ks_batch_commit(&piece->batch);
    if (loader->import->profile->counters.count > KS_COUNTER_LIMIT)
        return ks_fail(err, "%s: past the limit of %d counters", piece->file->file->path,
                       KS_COUNTER_LIMIT);
    return 0;
}

static int cut_file(struct loader *loader, const struct ks_csv_file *file, struct ks_error *err)
{
    ks_progress_expect(loader->import->progress, file->file->size);
    if (file->file->size >= 2 * PIECE_BYTES) {
        struct ks_csv *whole = KS_NEW(struct ks_csv, 1);

        KS_PUSH(loader->headers, whole);
        if (ks_csv_open(whole, file->file->path, file->marks, NULL, err))
            return -1;
        ks_csv_keep_only_header(whole);

        uint64_t size = whole->header->file_size;
        uint64_t step = KS_MAX(PIECE_BYTES, size / PIECES_PER_FILE);
        for (uint64_t at = whole->header->data_offset; at < size; at += step)
            KS_PUSH(loader->pieces, {.file = file, .whole = whole, .begin = at, .end = at + step});
        if (size > whole->header->data_offset)
            return 0;
    }
    KS_PUSH(loader->pieces, {.file = file});
    return 0;
}

int ks_import_csv_files(const struct ks_import *import, const struct ks_csv_file *files,
                        size_t count, struct ks_error *err)
{
    struct loader loader = {.import = import};
    int status = 0;

    for (size_t i = 0; i < count && !status; i++)
        status = cut_file(&loader, &files[i], err);
    if (!status)
        status = ks_parallel(loader.pieces.count, guess_piece, commit_piece, &loader, err);

    KS_EACH (piece, loader.pieces)
        ks_batch_free(&piece->batch);
    KS_EACH (whole, loader.headers) {
        ks_csv_close(*whole);
        free(*whole);
    }
    free(loader.pieces.at);
    free(loader.headers.at);
    return status;
}
