#include "isa/corpus.h"

#include "base/json_reader.h"
#include "isa/listing.h"

enum { BATCH_BYTES = 4 << 20, BATCH_ROWS = 4096, READ_BYTES = 1 << 20, PEEK_BYTES = 256 };

static const char *const names[] = {
    [KS_ISA_AMDGPU] = "rdna",
    [KS_ISA_SASS] = "sass",
    [KS_CELL_FUNCTION_HASH] = "function_hash",
    [KS_CELL_FILE_HASH] = "file_hash",
    NULL,
};

static const char *const headings[KS_CELL_COUNT] = {
    [KS_ISA_AMDGPU] = "rdna",
    [KS_ISA_SASS] = "sass",
    [KS_CELL_FUNCTION_HASH] = "function_hash|function hash",
    [KS_CELL_FILE_HASH] = "file_hash|file hash",
};

static struct ks_str without_mark(struct ks_str text)
{
    return ks_str_trim(ks_str_without_bom(text));
}

static int refuse_format(const char *path, struct ks_str head, struct ks_error *err)
{
    if (ks_str_starts(head, "PAR1")) {
        /* A name that SQL or the shell would misread is not put in the command. */
        bool is_plain = ks_str_ends(ks_str_of(path), ".parquet") && !strpbrk(path, "'\"`$\\!");

        return ks_fail(err,
                       "%s is Parquet; convert it as it is read: duckdb -csv -c \"FROM "
                       "'%s'\" | kernscope isa --pairs -",
                       path, is_plain ? path : "FILE.parquet");
    }
    if (ks_str_starts(head, "["))
        return ks_fail(err, "%s is a JSON array; put one row on each line, as `jq -c '.[]'` does",
                       path);
    return 0;
}

bool ks_corpus_recognise(struct ks_str head)
{
    head = without_mark(head);
    return ks_str_starts(head, "PAR1") || ks_str_starts(head, "{\"") ||
           (ks_csv_recognise(head, (const char *[]){names[KS_ISA_SASS], NULL}) &&
            ks_csv_recognise(head, (const char *[]){names[KS_ISA_AMDGPU], NULL}));
}

int ks_corpus_open(struct ks_corpus *corpus, const char *path, struct ks_progress *progress,
                   struct ks_error *err)
{
    struct ks_stream *stream = ks_stream_open(path, progress, err);
    struct ks_str head;

    *corpus = (struct ks_corpus){.path = path, .json = stream};
    if (!stream || ks_stream_peek(stream, PEEK_BYTES, &head, err) ||
        refuse_format(path, without_mark(head), err))
        return -1;
    ks_progress_expect(progress, ks_stream_seekable_size(stream));
    if (ks_str_starts(without_mark(head), "{"))
        return 0;
    corpus->json = NULL;
    if (ks_csv_open_stream(&corpus->csv, stream, path, names, err))
        return -1;
    for (size_t i = 0; i < KS_CELL_COUNT; i++) {
        corpus->columns[i] = ks_csv_column(corpus->csv.header, headings[i]);
        if (i < KS_ISA_COUNT && ks_csv_require(corpus->csv.header, names[i], err) < 0)
            return -1;
    }
    return 0;
}

void ks_corpus_close(struct ks_corpus *corpus)
{
    ks_stream_close(corpus->json);
    ks_csv_close(&corpus->csv);
    ks_buf_free(&corpus->pending);
}

void ks_corpus_batch_free(struct ks_corpus_batch *batch)
{
    ks_buf_free(&batch->bytes);
    free(batch->rows.at);
}

static bool is_full(const struct ks_corpus_batch *batch)
{
    return batch->bytes.count >= BATCH_BYTES || batch->rows.count == BATCH_ROWS;
}

static void add_row(struct ks_corpus *corpus, struct ks_corpus_batch *batch, uint64_t line,
                    const struct ks_str *cells, size_t count)
{
    struct ks_corpus_row row = {corpus->row_count++, line, {batch->bytes.count}};

    for (size_t i = 0; i < KS_CELL_COUNT; i++) {
        if (i < count) {
            ks_buf_add(&batch->bytes, cells[i].at, cells[i].size);
            ks_buf_putc(&batch->bytes, '\0');
        }
        row.starts[i + 1] = batch->bytes.count;
    }
    KS_PUSH(batch->rows, row);
}

static int fill_from_csv(struct ks_corpus *corpus, struct ks_corpus_batch *batch,
                         struct ks_error *err)
{
    int status = 0;

    while (!is_full(batch) && (status = ks_csv_next(&corpus->csv, err)) > 0) {
        struct ks_str cells[KS_CELL_COUNT];

        for (size_t i = 0; i < KS_CELL_COUNT; i++)
            cells[i] = ks_csv_text(&corpus->csv, corpus->columns[i]);
        add_row(corpus, batch, corpus->csv.line, cells, KS_CELL_COUNT);
    }
    return status;
}

static int fill_from_json(struct ks_corpus *corpus, struct ks_corpus_batch *batch,
                          struct ks_error *err)
{
    struct ks_buf *pending = &corpus->pending;
    size_t taken = 0, searched = 0;

    for (bool ended = false; !is_full(batch) && !(ended && taken == pending->count);) {
        const char *text = ks_buf_text(pending);
        const char *end = memchr(text + searched, '\n', pending->count - searched);

        if (end || ended) {
            size_t size = (end ? (size_t)(end + 1 - text) : pending->count) - taken;
            struct ks_str line = without_mark((struct ks_str){text + taken, size});

            corpus->line++;
            if (line.size)
                add_row(corpus, batch, corpus->line, &line, 1);
            searched = taken += size;
            continue;
        }
        if (pending->count - taken > KS_CSV_ROW_LIMIT)
            return ks_fail(err, "%s:%llu: the row is longer than the limit of %d MiB", corpus->path,
                           (unsigned long long)corpus->line + 1, KS_CSV_ROW_LIMIT >> 20);
        if (taken)
            memmove(pending->at, text + taken, pending->count -= taken);
        taken = 0;
        searched = pending->count;

        ssize_t got =
            ks_stream_read(corpus->json, ks_buf_room(pending, READ_BYTES), READ_BYTES, err);
        if (got < 0)
            return -1;
        pending->count += (size_t)got;
        ended = !got;
    }
    memmove(pending->at, pending->at + taken, pending->count - taken);
    pending->count -= taken;
    return 0;
}

int ks_corpus_next(struct ks_corpus *corpus, struct ks_corpus_batch *batch, struct ks_error *err)
{
    batch->bytes.count = batch->rows.count = 0;
    return (corpus->json ? fill_from_json : fill_from_csv)(corpus, batch, err) < 0 ? -1 : 0;
}

static void read_member(struct ks_json_reader *json, struct ks_str key,
                        struct ks_corpus_cells *cells)
{
    for (size_t i = 0; i < KS_CELL_COUNT; i++) {
        if (ks_str_is_nocase(key, names[i])) {
            struct ks_str text = ks_json_read_text(json);

            cells->unescaped[i].count = 0;
            ks_buf_add(&cells->unescaped[i], text.at, text.size);
            cells->of[i] = ks_buf_view(&cells->unescaped[i]);
            return;
        }
    }
    ks_json_skip(json);
}

static int parse_row(struct ks_str line, struct ks_corpus_cells *cells, struct ks_error *err)
{
    static const char rule[] = "each line must be one JSON object";
    struct ks_json_reader json;
    struct ks_str key;

    if (!ks_str_starts(line, "{"))
        return ks_fail(err, "%s", rule);
    ks_json_reader_open_text(&json, line);
    KS_JSON_MEMBERS (&json, key)
        read_member(&json, key, cells);
    if (ks_json_reader_close(&json, err))
        return memmem(line.at, line.size, "}\r", 2)
                   ? ks_fail(err, "lines end in a lone CR; save the file with LF or CRLF")
                   : ks_fail_within(err, "%s", rule);
    for (size_t i = 0; i < KS_ISA_COUNT; i++)
        if (!cells->unescaped[i].at)
            return ks_fail(err, "the row has no \"%s\"; each needs \"sass\" and \"rdna\"",
                           names[i]);
    return 0;
}

int ks_corpus_cells(const struct ks_corpus *corpus, const struct ks_corpus_batch *batch,
                    const struct ks_corpus_row *row, struct ks_corpus_cells *cells,
                    struct ks_error *err)
{
    *cells = (struct ks_corpus_cells){0};
    for (size_t i = 0; i < KS_CELL_COUNT; i++) {
        size_t size = row->starts[i + 1] - row->starts[i];

        cells->of[i] =
            size ? (struct ks_str){batch->bytes.at + row->starts[i], size - 1} : ks_str_of("");
    }
    if (corpus->json && parse_row(cells->of[0], cells, err))
        return ks_fail_within(err, "%s:%llu", corpus->path, (unsigned long long)row->line);
    for (size_t i = 0; i < KS_ISA_COUNT; i++)
        cells->of[i] = ks_listing_clean(corpus->json ? cells->unescaped[i].at
                                                     : batch->bytes.at + row->starts[i],
                                        cells->of[i].size);
    return 0;
}

void ks_corpus_release(struct ks_corpus_cells *cells)
{
    for (size_t i = 0; i < KS_CELL_COUNT; i++)
        ks_buf_free(&cells->unescaped[i]);
}
