#include "catalog/config.h"

#include <ctype.h>

#include "base/path.h"
#include "base/stream.h"

enum { FOLDER_DEPTH = 3, FILE_LIMIT = 16 << 20 };

static bool defines_something(const struct ks_file *file)
{
    const char *extension = strrchr(file->name, '.');

    return extension && (!strcasecmp(extension, ".yaml") || !strcasecmp(extension, ".yml")) &&
           strcmp(file->name, KS_MANIFEST_FILE) != 0 &&
           strcmp(file->name, KS_DESCRIPTIONS_FILE) != 0;
}

/* Whether `key` is followed by a colon somewhere other than in a comment. */
static bool has_key(const char *text, const char *key)
{
    for (struct ks_str rest = ks_str_of(text); rest.size;) {
        struct ks_str comment = ks_str_cut(&rest, '\n');
        struct ks_str line = ks_str_cut(&comment, '#');

        for (const char *at; (at = memmem(line.at, line.size, key, strlen(key)));) {
            line = ks_str_skip(line, (size_t)(at - line.at) + strlen(key));
            if (line.at[strspn(line.at, "\"' ")] == ':')
                return true;
        }
    }
    return false;
}

/* The `gfx942` of `gfx942_sets.yaml`, or NULL. */
static const char *leading_arch(struct ks_arena *arena, const char *name)
{
    size_t size = 0;

    while (isalnum((unsigned char)name[size]))
        size++;
    return strncasecmp(name, "gfx", 3) ? NULL : ks_arena_copy(arena, name, size);
}

static const char *arch_of(struct ks_arena *arena, const struct ks_file *file)
{
    struct ks_str parent = ks_path_dir(file->path);
    const char *folder = ks_arena_copy(arena, parent.at, parent.size);
    char *real = realpath(folder, NULL);
    const char *names[] = {file->name, ks_path_name(folder), real ? ks_path_name(real) : ""};
    const char *arch = NULL;

    for (size_t i = 0; i < KS_COUNT(names) && !arch; i++)
        arch = leading_arch(arena, names[i]);
    free(real);
    return arch;
}

static int add_file(struct ks_catalog *catalog, const struct ks_file *file, struct ks_error *err)
{
    struct ks_buf text = {0};
    int status = ks_file_read(file->path, FILE_LIMIT, &text, err);
    bool is_panel = !status && has_key(ks_buf_text(&text), "Panel Config");

    if (is_panel || (!status && has_key(ks_buf_text(&text), "set_option"))) {
        KS_PUSH(catalog->upstream, {ks_arena_strdup(&catalog->arena, file->path),
                                    arch_of(&catalog->arena, file), is_panel});
    } else if (!status) {
        struct ks_yaml *document = ks_yaml_parse(ks_buf_view(&text), file->path, NULL, err);

        if (document)
            ks_catalog_add(catalog, document);
        status = document ? 0 : -1;
    }
    ks_buf_free(&text);
    return status;
}

int ks_config_add(struct ks_catalog *catalog, const char *path, struct ks_error *err)
{
    struct ks_files files = {0};
    size_t before = catalog->documents.count + catalog->upstream.count;
    int status = ks_files_list(&files, path, FOLDER_DEPTH, err);

    KS_EACH (file, files)
        if (!status && defines_something(file))
            status = add_file(catalog, file, err);
    ks_files_free(&files);
    if (!status && catalog->documents.count + catalog->upstream.count == before)
        return ks_fail(err,
                       "%s: no .yaml file here defines anything; --config-dir takes catalog files "
                       "or rocprof-compute's analysis_configs",
                       path);
    return status;
}
