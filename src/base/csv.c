/* The CSV reader's buffer, header and rows. */
#include "base/csv.h"

#include "base/csv_scan.h"
#include "base/text.h"

/* The text and its index stay in the L2 cache. Small files never touch more than they need. */
enum { FIRST_BUFFER = 16 << 10, USUAL_BUFFER = 128 << 10 };
/* Bytes of rows in which to look for the decimal mark. */
enum { FIRST_ROWS = 32 << 10 };

static int start(struct ks_csv *csv, struct ks_stream *stream, const char *path)
{
    struct ks_csv_scanner *s = KS_NEW(struct ks_csv_scanner, 1);

    *csv = (struct ks_csv){.header = &s->header, .scanner = s};
    s->header.path = path;
    s->line = 1;
    s->end = UINT64_MAX;
    s->stream = stream;
    return s->stream ? 0 : -1;
}

void ks_csv_close(struct ks_csv *csv)
{
    struct ks_csv_scanner *s = csv->scanner;

    if (!s)
        return;
    ks_stream_close(s->stream);
    ks_arena_free(&s->header.arena);
    ks_arena_free(&s->unquoted);
    free(s->index.starts.at);
    free(s->index.rows.at);
    free(s->memory);
    free(s);
    *csv = (struct ks_csv){0};
}

void ks_csv_keep_only_header(struct ks_csv *csv)
{
    ks_stream_close(csv->scanner->stream);
    csv->scanner->stream = NULL;
}

static void discard(struct ks_csv_scanner *s, size_t size, uint64_t lines)
{
    if (size)
        memmove(s->text, s->text + size, s->size - size);
    s->size -= size;
    s->offset += size;
    s->line += lines;
}

/* Reads more text after what is there. The last line of a file always gets a line end. */
static int fill(struct ks_csv *csv, struct ks_error *err)
{
    struct ks_csv_scanner *s = csv->scanner;

    csv->line = s->line;
    if (s->size >= KS_CSV_ROW_LIMIT)
        return ks_csv_fail(err, csv, "this row passes the limit of %d MiB; is a quote left open?",
                           KS_CSV_ROW_LIMIT >> 20);
    if (s->capacity < USUAL_BUFFER || s->size > s->capacity / 2) {
        s->capacity = KS_MIN(KS_MAX(2 * s->capacity, FIRST_BUFFER), KS_CSV_ROW_LIMIT);
        s->memory = ks_realloc(s->memory, s->capacity + 1 + 2 * (size_t)KS_CSV_PADDING, 1);
        s->text = (char *)memset(s->memory, 0, KS_CSV_PADDING) + KS_CSV_PADDING;
    }

    size_t room = s->capacity - s->size;
    ssize_t got = ks_stream_read(s->stream, s->text + s->size, room, err);
    if (got < 0)
        return -1;
    s->size += (size_t)got;
    s->at_eof = (size_t)got < room;
    if (s->at_eof && s->size && s->text[s->size - 1] != '\n') {
        s->text[s->size++] = '\n';
        s->added_line_end = true;
    }
    memset(s->text + s->size, 0, KS_CSV_PADDING);
    return 0;
}

/* Removes the first field from `*line`. This is for headers; rows go through the index. */
static struct ks_str cut_field(struct ks_str *line, char separator)
{
    struct ks_str field = {line->at, 0};

    for (bool quoted = false;
         field.size < line->size && (quoted || line->at[field.size] != separator); field.size++)
        quoted ^= line->at[field.size] == '"';
    *line = ks_str_skip(*line, KS_MIN(field.size + 1, line->size));
    return ks_csv_strip(field);
}

/* The separator that makes `mark` a field of `line`, or 0. */
static char separator_around(struct ks_str line, const char *mark)
{
    if (!ks_str_find_nocase(line, ks_str_of(mark)))
        return 0;
    for (const char *separator = ",;\t|"; *separator; separator++)
        for (struct ks_str rest = line; rest.size;)
            if (ks_str_is_nocase(cut_field(&rest, *separator), mark))
                return *separator;
    return 0;
}

static char header_separator(struct ks_str line, const char *const *marks)
{
    char separator = 0;

    while (*marks && !separator)
        separator = separator_around(line, *marks++);
    return separator;
}

bool ks_csv_recognise(struct ks_str head, const char *const *marks)
{
    for (head = ks_str_without_bom(head); head.size;)
        if (header_separator(ks_str_cut(&head, '\n'), marks))
            return true;
    return false;
}

static int read_names(struct ks_csv *csv, struct ks_str line, struct ks_error *err)
{
    struct ks_csv_header *header = &csv->scanner->header;
    size_t most = 1;

    if (memchr(line.at, '\r', ks_str_trim(line).size))
        return ks_csv_fail(err, csv, "lines end in a lone CR; save the file with LF or CRLF");
    for (size_t i = 0; i < line.size; i++)
        most += line.at[i] == header->separator;
    if (most > KS_CSV_COLUMN_LIMIT)
        return ks_csv_fail(err, csv, "the header passes the limit of %d columns",
                           KS_CSV_COLUMN_LIMIT);

    header->names = KS_ARENA_NEW(&header->arena, const char *, most);
    header->ends_in_separator = ks_str_ends(ks_str_trim(line), (char[]){header->separator, 0});
    while (line.size) {
        struct ks_str name = cut_field(&line, header->separator);

        header->names[header->count++] = ks_arena_copy(&header->arena, name.at, name.size);
    }
    while (header->count && !*header->names[header->count - 1])
        header->count--; /* a separator at the end of each line */
    return 0;
}

static int find_header(struct ks_csv *csv, const char *const *marks, struct ks_error *err)
{
    struct ks_csv_scanner *s = csv->scanner;
    const char *unreadable = NULL; /* only if no header comes: a progress bar has lone CRs too */

    while (!s->at_eof && s->offset < KS_CSV_PREAMBLE_LIMIT) {
        if (fill(csv, err))
            return unreadable ? ks_fail(err, "%s:1: %s", s->header.path, unreadable) : -1;

        struct ks_str rest = {s->text, s->size};
        unreadable = s->offset ? unreadable : ks_text_why_unreadable(rest);

        while (!s->header.separator && memchr(rest.at, '\n', rest.size)) {
            struct ks_str line = ks_str_without_bom(ks_str_cut(&rest, '\n'));

            csv->line = s->header.line = s->line++;
            s->header.separator = header_separator(line, marks);
            if (s->header.separator && read_names(csv, line, err))
                return -1;
        }
        discard(s, s->size - rest.size, 0);
        if (s->header.separator)
            return 0;
    }
    if (unreadable)
        return ks_fail(err, "%s:1: %s", s->header.path, unreadable);
    return ks_fail(err, "%s:1: no header line with a column named %s; is this the right file?",
                   s->header.path, marks[0]);
}

static void index_text(struct ks_csv *csv)
{
    struct ks_csv_scanner *s = csv->scanner;

    ks_csv_scan(&s->index, (struct ks_str){s->text, s->size}, csv->header->separator);
    s->done = (struct ks_csv_row_end){0};
    s->next_row = 0;
}

int ks_csv_open(struct ks_csv *csv, const char *path, const char *const *marks,
                struct ks_progress *progress, struct ks_error *err)
{
    return ks_csv_open_stream(csv, ks_stream_open(path, progress, err), path, marks, err);
}

int ks_csv_open_stream(struct ks_csv *csv, struct ks_stream *stream, const char *path,
                       const char *const *marks, struct ks_error *err)
{
    if (start(csv, stream, path) || find_header(csv, marks, err))
        return -1;

    struct ks_csv_scanner *s = csv->scanner;

    while (!s->at_eof && s->size < FIRST_ROWS)
        if (fill(csv, err))
            return -1;
    csv->line = s->header.line;
    s->header.data_offset = s->offset;
    s->header.file_size = ks_stream_seekable_size(s->stream);
    index_text(csv);
    s->header.decimal_mark = ks_csv_find_decimal_mark(&s->index, s->text, s->header.separator);
    return 0;
}

int ks_csv_open_range(struct ks_csv *csv, const struct ks_csv_header *header, uint64_t begin,
                      uint64_t end, uint64_t line, struct ks_progress *progress,
                      struct ks_error *err)
{
    if (start(csv, ks_stream_open(header->path, progress, err), header->path))
        return -1;

    struct ks_csv_scanner *s = csv->scanner;
    const char *line_end = NULL;

    csv->header = header;
    s->offset = begin - 1;
    s->end = end;
    s->line = line;
    ks_stream_seek(s->stream, s->offset);
    while (!line_end && !s->at_eof) {
        if (fill(csv, err))
            return -1;
        line_end = memchr(s->text, '\n', s->size);
    }
    discard(s, line_end ? (size_t)(line_end + 1 - s->text) : 0, 0);
    index_text(csv);
    return 0;
}

uint64_t ks_csv_offset(const struct ks_csv *csv)
{
    const struct ks_csv_scanner *s = csv->scanner;

    return s->offset + s->index.starts.at[s->done.next_field];
}

uint64_t ks_csv_next_line(const struct ks_csv *csv)
{
    return csv->scanner->line + csv->scanner->done.lines;
}

/* Indexes more rows. Returns as ks_csv_next does. */
static int refill(struct ks_csv *csv, struct ks_error *err)
{
    struct ks_csv_scanner *s = csv->scanner;

    do {
        size_t used = s->index.starts.at[s->done.next_field];

        if (s->at_eof && used == s->size)
            return 0;
        if (s->at_eof) {
            csv->line = ks_csv_next_line(csv);
            return ks_csv_fail(err, csv,
                               "a quote opens and never closes, so the file is truncated or "
                               "damaged; copy or record it again");
        }
        if (s->index.starts.count - s->done.next_field > KS_CSV_COLUMN_LIMIT) {
            csv->line = ks_csv_next_line(csv);
            return ks_csv_fail(err, csv,
                               "this row passes the limit of %d columns; are line ends missing?",
                               KS_CSV_COLUMN_LIMIT);
        }
        discard(s, used, s->done.lines);
        if (fill(csv, err))
            return -1;
        index_text(csv);
    } while (!s->index.rows.count);
    return 1;
}

static bool is_blank_from(const struct ks_csv *csv, size_t first)
{
    for (size_t i = first; i < csv->count; i++)
        if (ks_csv_strip(ks_csv_raw(csv, i, i)).size)
            return false;
    return true;
}

static bool is_header_again(const struct ks_csv *csv)
{
    for (size_t i = 0; i < csv->header->count; i++)
        if (i == csv->count ||
            !ks_str_is_nocase(ks_csv_strip(ks_csv_raw(csv, i, i)), csv->header->names[i]))
            return false;
    return true;
}

int ks_csv_check_fields(const struct ks_csv *csv, struct ks_error *err)
{
    size_t wanted = csv->header->count;

    if (csv->count < wanted)
        return ks_csv_fail(err, csv,
                           "this row has %zu of the header's %zu fields, so the file is truncated "
                           "or damaged; copy or record it again, or delete the line",
                           csv->count, wanted);
    if (!is_blank_from(csv, wanted))
        return ks_csv_fail(err, csv,
                           "this row has %zu fields but the header has %zu; put quotes around "
                           "text that holds '%c'",
                           csv->count, wanted, csv->header->separator);
    return 0;
}

/*
 * People save files with no last line end, so that alone is no fault. But a last cell that is
 * empty, or that lacks the ".0" that the one above it has, was cut.
 */
static bool is_cut_short(const struct ks_csv *csv)
{
    struct ks_str last = ks_str_trim(ks_csv_raw(csv, csv->count - 1, csv->count - 1));
    struct ks_str above = ks_str_trim((struct ks_str){csv->text, csv->starts[0]});
    size_t size = above.size;

    if (csv->count != csv->header->count || !size || !ks_is_digit(above.at[size - 1]))
        return false;
    while (above.size && above.at[above.size - 1] == '0')
        above.size--;
    return !last.size || ks_str_ends(last, ".") ||
           (above.size < size && ks_str_ends(above, ".") && ks_parse_uint(last, &(uint64_t){0}));
}

int ks_csv_fail_last_cell(const struct ks_csv *csv, struct ks_error *err)
{
    return ks_csv_fail(err, csv,
                       "the last cell looks truncated; copy or record the file again, or if it is "
                       "whole, end it with a line break");
}

int ks_csv_next(struct ks_csv *csv, struct ks_error *err)
{
    struct ks_csv_scanner *s = csv->scanner;

    if (s->unquoted.chunks)
        ks_arena_free(&s->unquoted);
    while (ks_csv_offset(csv) < s->end) {
        if (s->next_row == s->index.rows.count) {
            int status = refill(csv, err);

            if (status <= 0)
                return status;
        }

        struct ks_csv_row_end end = s->index.rows.at[s->next_row++];
        csv->text = s->text;
        csv->starts = s->index.starts.at + s->done.next_field;
        csv->count = end.next_field - s->done.next_field;
        csv->line = ks_csv_next_line(csv);
        csv->unterminated = s->added_line_end && csv->starts[csv->count] == s->size;
        s->done = end;

        const char *first = csv->text + csv->starts[0];
        if (!ks_is_digit(first[*first == '"']) &&
            (is_blank_from(csv, 0) || (!csv->keeps_headers && is_header_again(csv))))
            continue;
        if (csv->count != csv->header->count && !csv->ragged && ks_csv_check_fields(csv, err))
            return -1;
        if (csv->unterminated && is_cut_short(csv))
            return ks_csv_fail_last_cell(csv, err);
        return 1;
    }
    return 0;
}

/* Removes the next character that tells names apart, and returns it in lower case; or -1. */
static int take_significant(struct ks_str *name)
{
    while (name->size) {
        unsigned char c = (unsigned char)*name->at;

        *name = ks_str_skip(*name, 1);
        if (c != ' ' && c != '_' && c != '-')
            return ks_is_letter((char)c) ? c | 0x20 : c;
    }
    return -1;
}

bool ks_csv_heading_is(struct ks_str heading, struct ks_str name)
{
    for (int c; (c = take_significant(&heading)) == take_significant(&name);)
        if (c < 0)
            return true;
    return false;
}

int ks_csv_column(const struct ks_csv_header *header, const char *names)
{
    for (struct ks_str rest = ks_str_of(names); rest.size;) {
        struct ks_str name = ks_str_cut(&rest, '|');

        for (size_t i = 0; i < header->count; i++)
            if ((name.at[0] | 0x20) == (header->names[i][0] | 0x20) &&
                ks_csv_heading_is(ks_str_of(header->names[i]), name))
                return (int)i;
    }
    return -1;
}

int ks_csv_require(const struct ks_csv_header *header, const char *names, struct ks_error *err)
{
    int column = ks_csv_column(header, names);

    if (column < 0)
        return ks_fail(err, "%s:%llu: the column %.*s is missing; restore it, or record again",
                       header->path, (unsigned long long)header->line, (int)strcspn(names, "|"),
                       names);
    return column;
}
