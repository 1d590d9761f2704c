/* The code that samples point into: lines of source, copies of them, and the disassembly. */
#include "import/amd/samples.h"

#include "base/json_reader.h"

enum { SOURCE_LIMIT = 64 << 20, LINE_LIMIT = 400 };

static const char inlined_into[] = " -> ";

static bool split_source(struct ks_str source, struct ks_str *path, uint64_t *line)
{
    const char *colon = source.size ? memrchr(source.at, ':', source.size) : NULL;

    *path = (struct ks_str){source.at, colon ? (size_t)(colon - source.at) : 0};
    return colon && ks_parse_uint(ks_str_skip(source, path->size + 1), line) && *line;
}

static bool is_users(struct ks_str path)
{
    static const char *const toolchain[] = {"/include/hip/", "/include/c++/", "/lib/clang/",
                                            "/device-libs/"};

    for (size_t i = 0; i < KS_COUNT(toolchain); i++)
        if (memmem(path.at, path.size, toolchain[i], strlen(toolchain[i])))
            return false;
    return true;
}

/* A comment lists frames from the innermost out. The first that the user wrote is shown. */
void ks_sampled_locate(struct ks_hotspots *hot, struct ks_site *site, const char *comment)
{
    struct ks_str chosen = {"", 0};
    bool settled = false;

    for (const char *at = comment; at && !settled;) {
        const char *arrow = strstr(at, inlined_into);
        struct ks_str frame =
            ks_str_trim((struct ks_str){at, arrow ? (size_t)(arrow - at) : strlen(at)});
        struct ks_str path;
        uint64_t line;

        if (split_source(frame, &path, &line)) {
            chosen = frame;
            settled = is_users(path);
        }
        at = arrow ? arrow + strlen(inlined_into) : NULL;
    }

    char *source = ks_format("%.*s", KS_STR_ARGS(chosen));
    site->source = ks_hotspots_text(hot, source);
    site->inlined = comment && strstr(comment, inlined_into) ? comment : NULL;
    free(source);
}

struct wanted_line {
    struct ks_str path;
    uint64_t line;
    struct ks_spot *spot;
};

static int by_line(const void *a, const void *b, void *unused)
{
    const struct wanted_line *x = a;
    const struct wanted_line *y = b;
    int order = x->path.size != y->path.size ? KS_ORDER(x->path.size, y->path.size)
                                             : memcmp(x->path.at, y->path.at, x->path.size);

    (void)unused;
    return order ? order : KS_ORDER(x->line, y->line);
}

/* Only the workload's own copy is read: the paths come from the profile, and may lead anywhere. */
static void read_copy(struct ks_buf *text, const char *copies, struct ks_str source)
{
    char *path = ks_format("%s/%.*s", copies, KS_STR_ARGS(source));
    struct ks_error unreadable;

    text->count = 0;
    if (ks_path_is_within(path, copies) && ks_file_read(path, SOURCE_LIMIT, text, &unreadable))
        text->count = 0;
    free(path);
}

void ks_sampled_read_source(struct ks_hotspots *hot, const char *folder)
{
    char *copies = ks_format("%s/src", folder);
    KS_VEC(struct wanted_line) wanted = {0};
    struct ks_buf text = {0};
    struct ks_str rest = {0}, current = {"", 0};
    uint64_t number = 0;

    for (size_t i = ks_path_is_dir(copies) ? 0 : hot->spots.count; i < hot->spots.count; i++) {
        struct wanted_line line = {.spot = &hot->spots.at[i]};
        const char *source = line.spot->place.source;

        if (source && split_source(ks_str_of(source), &line.path, &line.line))
            KS_PUSH(wanted, line);
    }
    KS_SORT(wanted, by_line, NULL);
    KS_EACH (line, wanted) {
        if (line == wanted.at || !ks_str_equal(line->path, line[-1].path)) {
            read_copy(&text, copies, line->path);
            rest = ks_buf_view(&text);
            number = 0;
        }
        for (; number < line->line && rest.size; number++)
            current = ks_str_trim(ks_str_cut(&rest, '\n'));
        if (number == line->line && current.size)
            line->spot->line_text = ks_hotspots_text(
                hot, ks_arena_copy(&hot->arena, current.at, KS_MIN(current.size, LINE_LIMIT)));
    }
    ks_buf_free(&text);
    free(wanted.at);
    free(copies);
}

/* A library's disassembly can be vast, so only functions that hold a sampled offset are kept. */
struct reader {
    struct ks_json_reader json;
    struct ks_hotspots *hot;
    struct ks_strset offsets;

    /* The function being read. Its `source` is a whole comment as yet. */
    KS_VEC(struct ks_code_line) lines;
    struct ks_arena texts;
};

static void read_line(struct reader *r)
{
    struct ks_code_line line = {KS_UNKNOWN_ID, "", ""};
    struct ks_str key;

    KS_JSON_MEMBERS (&r->json, key) {
        const char **field = ks_str_is(key, "name")      ? &line.text
                             : ks_str_is(key, "comment") ? &line.source
                                                         : NULL;

        if (field) {
            struct ks_str text = ks_json_read_text(&r->json);

            *field = ks_arena_copy(&r->texts, text.at, text.size);
        } else if (ks_str_is(key, "code_obj_offset")) {
            ks_json_read_uint(&r->json, &line.address);
        } else {
            ks_json_skip(&r->json);
        }
    }
    if (line.address != KS_UNKNOWN_ID && *line.text)
        KS_PUSH(r->lines, line);
}

static int by_address(const void *a, const void *b, void *unused)
{
    (void)unused;
    return KS_ORDER(((const struct ks_code_line *)a)->address,
                    ((const struct ks_code_line *)b)->address);
}

static void keep_function(struct reader *r)
{
    struct ks_disassembly code = {.count = r->lines.count};

    KS_SORT(r->lines, by_address, NULL);
    code.at = KS_ARENA_NEW(&r->hot->arena, struct ks_code_line, code.count);
    for (size_t i = 0; i < code.count; i++) {
        const struct ks_code_line *line = &r->lines.at[i];
        struct ks_site site;

        ks_sampled_locate(r->hot, &site, line->source);
        code.at[i] =
            (struct ks_code_line){line->address, ks_hotspots_text(r->hot, line->text), site.source};
    }
    KS_PUSH(r->hot->functions, code);
}

static void read_function(struct reader *r)
{
    bool sampled = false;
    struct ks_str key;

    KS_JSON_MEMBERS (&r->json, key) {
        if (ks_str_is(key, "instructions"))
            KS_JSON_ITEMS (&r->json)
                read_line(r);
        else
            ks_json_skip(&r->json);
    }
    KS_EACH (line, r->lines)
        sampled |= ks_strset_find(&r->offsets, KS_KEY_OF(line->address)) != KS_NO_ID;
    if (sampled)
        keep_function(r);
    r->lines.count = 0;
    ks_arena_free(&r->texts);
}

static void read_object(struct reader *r, uint64_t process)
{
    size_t first = r->hot->functions.count;
    uint64_t id = KS_UNKNOWN_ID;
    struct ks_str key;

    KS_JSON_MEMBERS (&r->json, key) {
        if (ks_str_is(key, "symbols"))
            KS_JSON_ITEMS (&r->json)
                read_function(r);
        else if (ks_str_is(key, "id"))
            ks_json_read_uint(&r->json, &id);
        else
            ks_json_skip(&r->json);
    }
    for (size_t i = first; i < r->hot->functions.count; i++) {
        r->hot->functions.at[i].process = process;
        r->hot->functions.at[i].code_object = id;
    }
}

int ks_sampled_read_disassembly(struct ks_hotspots *hot, const struct ks_sampled_process *process,
                                uint64_t process_id, const char *path, struct ks_error *err)
{
    struct reader r = {.hot = hot};
    struct ks_str key;

    KS_EACH (count, process->counts)
        ks_strset_add(&r.offsets, KS_KEY_OF(count->kind.offset));
    ks_json_reader_open(&r.json, path, NULL);
    KS_JSON_MEMBERS (&r.json, key) {
        if (ks_str_is(key, "code_objects"))
            KS_JSON_ITEMS (&r.json)
                read_object(&r, process_id);
        else
            ks_json_skip(&r.json);
    }
    ks_strset_free(&r.offsets);
    free(r.lines.at);
    return ks_json_reader_close(&r.json, err);
}
