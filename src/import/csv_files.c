#include "import/csv_files.h"

#include "base/csv_piece.h"
#include "base/parallel.h"

/* Each piece costs a little memory for the launches cut at its ends, so there are never many. */
enum { PIECE_BYTES = 4 << 20, PIECES_PER_FILE = 256 };

struct piece {
    const struct ks_import *import;
    const struct ks_csv_file *file;
    struct ks_csv_piece range; /* has no header if the file is read in one piece */
    struct ks_batch batch;
};

struct loader {
    const struct ks_import *import;
    KS_VEC(struct piece) pieces;
    KS_VEC(struct ks_csv *) headers;
    struct ks_csv_place next;
    size_t short_rows; /* so far, in the file being committed */
    uint64_t first_short_line;
};

static int read_rows(void *context, struct ks_csv *csv, struct ks_error *err)
{
    struct piece *piece = context;
    uint64_t line = piece->range.header ? ks_csv_next_line(csv) : 0;

    ks_batch_free(&piece->batch);
    ks_batch_init(&piece->batch, piece->import->profile);

    int status = piece->file->read(piece->import, piece->file, csv, &piece->batch, err);
    piece->batch.first_short_line -= line;
    return status;
}

static int read_piece(void *context, size_t task, unsigned worker, struct ks_error *err)
{
    const struct loader *loader = context;
    struct piece *piece = &loader->pieces.at[task];
    const struct ks_csv_file *file = piece->file;
    struct ks_csv csv;

    (void)worker;
    if (piece->range.header) {
        piece->range.context = piece; /* which no longer moves */
        ks_csv_piece_guess(&piece->range);
        return 0;
    }

    int status = ks_csv_open(&csv, file->file->path, file->marks, loader->import->progress, err) ||
                 read_rows(piece, &csv, err);
    ks_csv_close(&csv);
    return status ? -1 : 0;
}

/* `line` is the piece's first. */
static void note_short_rows(struct loader *loader, const struct piece *piece, uint64_t line)
{
    if (!loader->short_rows)
        loader->first_short_line = line + piece->batch.first_short_line;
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
    const struct ks_csv_header *header = piece->range.header;

    (void)worker;
    if (!task || piece[-1].file != piece->file) {
        ks_profile_add_source(loader->import->profile, piece->file->source);
        loader->next = header ? ks_csv_first_place(header) : (struct ks_csv_place){0};
    }

    uint64_t line = loader->next.line;
    if (header && ks_csv_piece_settle(&piece->range, &loader->next, err))
        return -1;
    note_short_rows(loader, piece, line);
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
            KS_PUSH(loader->pieces, {loader->import, file,
                                     .range = {whole->header, loader->import->progress, at,
                                               at + step, .read = read_rows}});
        if (size > whole->header->data_offset)
            return 0;
    }
    KS_PUSH(loader->pieces, {.import = loader->import, .file = file});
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
        status = ks_parallel(loader.pieces.count, read_piece, commit_piece, &loader, err);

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
