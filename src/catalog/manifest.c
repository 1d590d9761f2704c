/* A manifest is read by lines, not as YAML: some have a title above the entries. */
#include "catalog/manifest.h"

#include <ctype.h>
#include <errno.h>
#include <sha2.h>
#include <sys/stat.h>

#include "base/path.h"
#include "base/stream.h"

enum { MANIFEST_LIMIT = 64 << 20, HASH_DIGITS = 2 * SHA256_DIGEST_LENGTH };

const char *const ks_file_state_names[KS_FILE_STATES] = {"ok", "changed", "missing", "outside",
                                                         "unreadable"};

void ks_manifest_line(struct ks_buf *out, const char *path, struct ks_str contents)
{
    char hash[SHA256_DIGEST_STRING_LENGTH];

    ks_buf_printf(out, "%s: %s\n", path,
                  SHA256Data((const uint8_t *)contents.at, contents.size, hash));
}

static struct ks_str unquoted(struct ks_str text)
{
    text = ks_str_trim(text);
    if (text.size >= 2 && strchr("\"'", text.at[0]) && text.at[text.size - 1] == text.at[0])
        return (struct ks_str){text.at + 1, text.size - 2};
    return text;
}

static bool add_entry(struct ks_manifest *manifest, struct ks_str line)
{
    const char *colon = memrchr(line.at, ':', line.size);

    if (!colon)
        return false;

    struct ks_str path = unquoted((struct ks_str){line.at, (size_t)(colon - line.at)});
    struct ks_str hash = unquoted(ks_str_skip(line, (size_t)(colon + 1 - line.at)));
    char *digits = ks_arena_copy(&manifest->arena, hash.at, hash.size);

    for (size_t i = 0; i < hash.size; i++)
        digits[i] = (char)tolower((unsigned char)digits[i]);
    if (!path.size || hash.size != HASH_DIGITS || strspn(digits, "0123456789abcdef") != HASH_DIGITS)
        return false;
    KS_PUSH(manifest->entries,
            {.path = ks_arena_copy(&manifest->arena, path.at, path.size), .expected = digits});
    return true;
}

/* A title stands above the entries. A damaged entry still has its colon, and is no title. */
static int parse(struct ks_manifest *manifest, struct ks_str text, const char *path,
                 struct ks_error *err)
{
    for (size_t number = 1; text.size; number++) {
        struct ks_str line = ks_str_trim(ks_str_cut(&text, '\n'));
        const char *comment = memmem(line.at, line.size, " #", 2);

        line.size = comment ? (size_t)(comment - line.at) : line.size;
        if (!line.size || *line.at == '#' || ks_str_is(line, "---") || ks_str_is(line, "...") ||
            add_entry(manifest, line))
            continue;
        if (manifest->entries.count || memmem(line.at, line.size, ": ", 2))
            return ks_fail(err, "%s:%zu: expected `PATH: HASH`, with a SHA-256 hash of %d digits",
                           path, number, HASH_DIGITS);
    }
    if (!manifest->entries.count)
        return ks_fail(err, "%s: no `PATH: HASH` lines; name a manifest such as autogen_hash.yaml",
                       path);
    return 0;
}

/* Whether the path leaves its root as written, whatever exists. */
static bool climbs_out(const char *path)
{
    long depth = *path == '/' ? -1 : 0;

    for (struct ks_str rest = ks_str_of(path); rest.size && depth >= 0;) {
        struct ks_str part = ks_str_cut(&rest, '/');

        depth += ks_str_is(part, "..") ? -1 : part.size && !ks_str_is(part, ".");
    }
    return depth < 0;
}

static enum ks_file_state compare(struct ks_manifest *manifest, struct ks_manifest_entry *entry,
                                  const char *real, const char *root)
{
    char hash[SHA256_DIGEST_STRING_LENGTH];
    struct stat status;

    if (!ks_path_is_within(real, root))
        return KS_FILE_OUTSIDE;
    if (stat(real, &status) || !S_ISREG(status.st_mode))
        return KS_FILE_MISSING;
    if (!SHA256File(real, hash))
        return KS_FILE_UNREADABLE;
    entry->found = ks_arena_strdup(&manifest->arena, hash);
    return strcmp(hash, entry->expected) ? KS_FILE_CHANGED : KS_FILE_SAME;
}

static enum ks_file_state state_of(struct ks_manifest *manifest, struct ks_manifest_entry *entry,
                                   const char *root)
{
    if (climbs_out(entry->path))
        return KS_FILE_OUTSIDE;

    char *real = realpath(ks_arena_format(&manifest->arena, "%s/%s", root, entry->path), NULL);
    enum ks_file_state state = real              ? compare(manifest, entry, real, root)
                               : errno == EACCES ? KS_FILE_UNREADABLE
                                                 : KS_FILE_MISSING;
    free(real);
    return state;
}

int ks_manifest_verify(struct ks_manifest *manifest, const char *path, const char *root,
                       struct ks_error *err)
{
    struct ks_buf text = {0};

    *manifest = (struct ks_manifest){0};

    bool failed = ks_file_read_text(path, MANIFEST_LIMIT, &text, err) ||
                  parse(manifest, ks_buf_view(&text), path, err);
    ks_buf_free(&text);
    if (failed)
        return -1;
    if (!ks_path_is_dir(root))
        return ks_fail(err, "%s: not a folder; --root names the one that the paths start from",
                       root);
    KS_EACH (entry, manifest->entries) {
        entry->state = state_of(manifest, entry, root);
        manifest->counts[entry->state]++;
    }
    return 0;
}

void ks_manifest_free(struct ks_manifest *manifest)
{
    free(manifest->entries.at);
    ks_arena_free(&manifest->arena);
    *manifest = (struct ks_manifest){0};
}
