/*
 * Finding the JSON blocks of a launch. visualize_data.bin is a run of blocks, each with a header:
 *
 *     u64 size, with padding;  u8 type;  u8 padding;  u8 version;  u8 0x5A
 *
 * A block of source text has its path in 4096 more bytes after the header.
 */
#include "import/ascend/json.h"

#include <endian.h>

enum { HEADER_BYTES = 12, PATH_BYTES = 4096, MARK = 0x5A, BLOCK_LIMIT = 512 << 20 };
enum {
    TYPE_SOURCE = 1,
    TYPE_LINES = 3,
    TYPE_INSTRUCTIONS = 4,
    TYPE_LOAD_GRAPH = 6,
    TYPE_LOAD_TABLE = 7
};

/* In the order in which they are read. Where two give the same figure, the earlier is better. */
static const struct kind {
    unsigned type;
    const char *title;
    const char *key; /* that tells a JSON file of this kind */
    ks_ascend_block_fn *read;
} kinds[] = {
    {5, "base information", "block_dim", ks_ascend_read_base},
    {9, "memory table", "table_per_block", ks_ascend_read_memory_table},
    {8, "memory graph", "core_memory_map", ks_ascend_read_memory_graph},
    {TYPE_LOAD_GRAPH, "compute load graph", "subblock_detail", ks_ascend_read_load_graph},
    {TYPE_LOAD_TABLE, "compute load table", "subblock_detail", ks_ascend_read_load_table},
    {12, "inter-core load", "op_detail", ks_ascend_read_cores},
    {13, "roofline", "multiple_rooflines", ks_ascend_read_roofline},
    {15, "stall reasons", "top_stall_reason_table", ks_ascend_read_stalls},
    {TYPE_INSTRUCTIONS, "table of instructions", "Instructions", ks_ascend_read_instructions},
    {TYPE_LINES, "table of source lines", "Files", ks_ascend_read_lines},
};

struct blocks {
    struct ks_ascend_reader reader;
    bool skipped_hotspots;
    struct {
        const struct ks_json_node *root;
        char *place;
    } found[KS_COUNT(kinds)];
    struct ks_buf bytes;
    struct ks_arena trees;
};

static const struct kind *kind_of_type(unsigned type)
{
    for (const struct kind *kind = kinds; kind < kinds + KS_COUNT(kinds); kind++)
        if (kind->type == type)
            return kind;
    return NULL;
}

static bool is_about_code(unsigned type)
{
    return type == TYPE_SOURCE || type == TYPE_LINES || type == TYPE_INSTRUCTIONS;
}

struct header {
    uint64_t size;
    uint8_t type;
    uint8_t padding;
};

static bool read_header(const char *bytes, struct header *header)
{
    memcpy(&header->size, bytes, sizeof header->size);
    header->size = le64toh(header->size);
    header->type = (uint8_t)bytes[8];
    header->padding = (uint8_t)bytes[9];
    return bytes[11] == MARK && header->padding <= 3 && header->padding <= header->size &&
           header->size < 1ULL << 48;
}

bool ks_ascend_is_container(struct ks_str head)
{
    struct header header;

    return head.size >= HEADER_BYTES && read_header(head.at, &header) && header.type &&
           header.size % 4 == 0;
}

bool ks_ascend_is_block(struct ks_str head)
{
    struct ks_str text = ks_str_trim(ks_str_without_bom(head));
    struct ks_buf quoted = {0};

    if (!ks_str_starts(text, "{"))
        return false;

    /* Keys are sorted, so most blocks start with one of these, even if they are cut short. */
    struct ks_str first = ks_str_trim(ks_str_skip(text, 1));
    bool found = ks_str_starts(first, "\"advice\"") || ks_str_starts(first, "\"Cores\"");

    for (size_t i = 0; !is_about_code(kinds[i].type) && !found; i++) {
        quoted.count = 0;
        ks_buf_printf(&quoted, "\"%s\"", kinds[i].key);

        const char *at = memmem(text.at, text.size, quoted.at, quoted.count);
        found = at &&
                ks_str_starts(ks_str_trim(ks_str_skip(text, (size_t)(at - text.at) + quoted.count)),
                              ":");
    }
    ks_buf_free(&quoted);
    return found;
}

/* On failure, `*fault` is where in the bytes the cause is. */
static const struct ks_json_node *parse(struct blocks *b, size_t *fault, struct ks_error *err)
{
    const struct ks_json_node *root = ks_json_parse(ks_buf_view(&b->bytes), &b->trees, fault, err);

    if (root && root->type != KS_JSON_OBJECT)
        ks_error_set(err,
                     "expected a JSON object, so the file is damaged; copy or record it again");
    return ks_json_is(root, KS_JSON_OBJECT) ? root : NULL;
}

/* Takes `place`. The first block of a kind counts. */
static void keep(struct blocks *b, const struct kind *kind, const struct ks_json_node *root,
                 char *place)
{
    if (kind && !b->found[kind - kinds].root) {
        b->found[kind - kinds].root = root;
        b->found[kind - kinds].place = place;
        return;
    }
    if (kind)
        KS_PUSH(b->reader.sheet->notes,
                ks_arena_format(&b->reader.sheet->details.arena,
                                "%s repeats the %s of %s, and is left out.", place, kind->title,
                                b->found[kind - kinds].place));
    free(place);
}

/* Appends `size` bytes to `into`, or with NULL skips them. Returns how many there were, or -1. */
static int64_t take(struct ks_stream *stream, uint64_t size, struct ks_buf *into,
                    struct ks_error *err)
{
    char chunk[64 << 10];
    uint64_t taken = 0;

    for (ssize_t got = 1; got && taken < size; taken += (uint64_t)got) {
        if ((got = ks_stream_read(stream, chunk, KS_MIN(size - taken, sizeof chunk), err)) < 0)
            return -1;
        if (into)
            ks_buf_add(into, chunk, (size_t)got);
    }
    return (int64_t)taken;
}

static int fail_at(struct ks_error *err, const char *path, uint64_t offset)
{
    return ks_fail_within(err, "%s: at byte %llu", path, (unsigned long long)offset);
}

static int read_payload(struct blocks *b, struct ks_stream *stream, const char *path,
                        uint64_t offset, const struct header *header, struct ks_error *err)
{
    const struct kind *kind = kind_of_type(header->type);
    bool is_source = header->type == TYPE_SOURCE;
    bool skips = is_about_code(header->type) && b->reader.sheet->skips_hotspots;
    bool wanted = (kind || is_source) && !skips && header->size > header->padding;
    size_t end;

    if (wanted && header->size > BLOCK_LIMIT) {
        ks_error_set(err,
                     "a block of type %u claims %llu bytes, past the limit of %d MiB; if the file "
                     "is damaged, copy or record it again",
                     header->type, (unsigned long long)header->size, BLOCK_LIMIT >> 20);
        return fail_at(err, path, offset);
    }
    b->bytes.count = 0;

    int64_t got = take(stream, header->size, wanted ? &b->bytes : NULL, err);
    if (got < 0)
        return -1;
    if ((uint64_t)got < header->size) {
        ks_error_set(err,
                     "a block of type %u has %lld of its %llu bytes, so the file is truncated or "
                     "damaged; copy or record it again",
                     header->type, (long long)got, (unsigned long long)header->size);
        return fail_at(err, path, offset);
    }
    b->skipped_hotspots |= skips;
    if (!wanted)
        return 0;
    b->bytes.count -= header->padding;
    if (is_source) {
        struct ks_str bytes = ks_buf_view(&b->bytes);

        ks_ascend_add_source(&b->reader.sources,
                             (struct ks_str){bytes.at, strnlen(bytes.at, PATH_BYTES)},
                             ks_str_skip(bytes, PATH_BYTES));
        return 0;
    }

    const struct ks_json_node *root = parse(b, &end, err);
    if (!root)
        return fail_at(err, path, offset + HEADER_BYTES + end);
    keep(b, kind, root, ks_format("%s: at byte %llu", path, (unsigned long long)offset));
    return 0;
}

static int read_container(struct blocks *b, struct ks_stream *stream, const char *path,
                          struct ks_error *err)
{
    for (uint64_t offset = 0;;) {
        char bytes[HEADER_BYTES];
        struct header header;
        ssize_t got = ks_stream_read(stream, bytes, sizeof bytes, err);

        if (got < 0 || (!got && offset))
            return (int)got;
        if (got < HEADER_BYTES || !read_header(bytes, &header)) {
            ks_error_set(err, "%s; copy or record it again",
                         got < HEADER_BYTES
                             ? "the file ends within a block's header, so it is truncated"
                             : "this is no block's header, so the file is damaged");
            return fail_at(err, path, offset);
        }
        header.size += header.type == TYPE_SOURCE ? PATH_BYTES : 0;
        if (read_payload(b, stream, path, offset, &header, err))
            return -1;
        offset += HEADER_BYTES + header.size;
    }
}

/* Only the graph has percentages; and in the earliest files, nothing but ALL_ACTIVE. */
static bool is_load_graph(const struct ks_json_node *root, const char *file_name)
{
    struct ks_ascend_reader quiet = {.failed = true};
    struct ks_ascend_list entries = ks_ascend_list(&quiet, root, "subblock_detail", false);
    bool only_active = !strcasestr(file_name, "table");

    KS_EACH (entry, entries) {
        const struct ks_json_node *nested = ks_json_find(entry, "data_detail");

        if (ks_json_find(entry, "origin_value") || ks_ascend_number(&quiet, entry, "unit") == 3)
            return true;
        only_active &= ks_str_is(ks_ascend_text(nested, "name"), "ALL_ACTIVE");
    }
    return only_active;
}

static int read_loose(struct blocks *b, const struct ks_file *file, struct ks_error *err)
{
    const struct kind *kind = NULL;
    size_t end;

    b->bytes.count = 0;
    if (ks_file_read(file->path, BLOCK_LIMIT, &b->bytes, err))
        return -1;

    const struct ks_json_node *root = parse(b, &end, err);
    if (!root) {
        size_t line = 1;

        for (size_t i = 0; i < end; i++)
            line += b->bytes.at[i] == '\n';
        return ks_fail_within(err, "%s:%zu: at byte %zu", file->path, line, end);
    }
    for (size_t i = 0; i < KS_COUNT(kinds) && !kind; i++)
        kind = ks_json_find(root, kinds[i].key) ? &kinds[i] : NULL;
    if (kind && kind->type == TYPE_LOAD_GRAPH && !is_load_graph(root, file->name))
        kind = kind_of_type(TYPE_LOAD_TABLE);
    keep(b, kind, root, ks_strdup(file->path));
    return kind ? 0
                : ks_fail(err,
                          "%s:1: this is none of the blocks of an Ascend profile; move it out of "
                          "the folder",
                          file->path);
}

static int read_found(struct blocks *b, const char *path, struct ks_error *err)
{
    bool any = b->skipped_hotspots;

    for (size_t i = 0; i < KS_COUNT(kinds); i++) {
        if (!b->found[i].root)
            continue;
        any = true;
        kinds[i].read(&b->reader, b->found[i].root);
        if (b->reader.failed)
            return ks_fail_within(err, "%s: the %s is damaged", b->found[i].place, kinds[i].title);
    }
    return any ? 0
               : ks_fail(err,
                         "%s: no block holds figures or hot spots; record again with "
                         "--aic-metrics=Default",
                         path);
}

int ks_ascend_read_blocks(struct ks_sheet *sheet, const struct ks_file *const *files, size_t count,
                          bool is_container, struct ks_error *err)
{
    struct blocks b = {.reader = {.sheet = sheet, .err = err}};
    int status = 0;

    if (is_container) {
        struct ks_stream *stream = ks_stream_open(files[0]->path, NULL, err);

        status = stream ? read_container(&b, stream, files[0]->path, err) : -1;
        ks_stream_close(stream);
    }
    for (size_t i = 0; i < count && !is_container && !status; i++)
        status = read_loose(&b, files[i], err);
    if (!status)
        status = read_found(&b, files[0]->path, err);

    for (size_t i = 0; i < KS_COUNT(kinds); i++)
        free(b.found[i].place);
    ks_arena_free(&b.trees);
    ks_ascend_sources_free(&b.reader.sources);
    ks_buf_free(&b.bytes);
    return status;
}
