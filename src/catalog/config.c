#include "catalog/config.h"

#include <ctype.h>

#include "base/path.h"
#include "base/stream.h"
#include "catalog/upstream.h"

enum { FOLDER_DEPTH = 3, FILE_LIMIT = 16 << 20 };

static bool defines_something(const struct ks_file *file)
{
    return ks_file_is_named(file, "*.y?(a)ml") && strcmp(file->name, KS_MANIFEST_FILE) != 0 &&
           strcmp(file->name, KS_DESCRIPTIONS_FILE) != 0;
}

/*
 * Whether a line starts with the key of a panel file. It spares parsing the panels of other chips,
 * which are most of a tree; a panel file that it misses is found once parsed.
 */
static bool looks_like_panel(struct ks_str text)
{
    while (text.size)
        if (ks_str_starts(ks_str_cut(&text, '\n'), KS_UPSTREAM_PANEL ":"))
            return true;
    return false;
}

static bool holds_upstream_sets(const struct ks_yaml *document)
{
    KS_YAML_EACH (set, ks_yaml_get(document, "sets"))
        if (ks_yaml_get(set, "set_option"))
            return true;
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
    bool is_panel = !status && looks_like_panel(ks_buf_view(&text));
    struct ks_yaml *document =
        status || is_panel ? NULL : ks_yaml_parse(ks_buf_view(&text), file->path, NULL, err);

    ks_buf_free(&text);
    if (!is_panel && !document)
        return -1;
    is_panel |= ks_upstream_panel(document) != NULL;
    if (!is_panel && !holds_upstream_sets(document)) {
        ks_catalog_add(catalog, document);
        return 0;
    }
    KS_PUSH(catalog->upstream, {ks_arena_strdup(&catalog->arena, file->path),
                                arch_of(&catalog->arena, file), is_panel});
    free(document);
    return 0;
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
