#include "base/path.h"

#include <errno.h>
#include <fnmatch.h>
#include <fts.h>
#include <sys/stat.h>

enum { FILE_LIMIT = 2000000 };

static int natural_order(const FTSENT **a, const FTSENT **b)
{
    return strverscmp((*a)->fts_name, (*b)->fts_name);
}

static void add_file(struct ks_files *files, const FTSENT *entry, size_t root_size)
{
    const char *path = ks_arena_strdup(&files->arena, entry->fts_path);
    const char *name = ks_path_name(path);
    bool is_root = entry->fts_level == FTS_ROOTLEVEL;

    KS_PUSH(*files,
            {
                .path = path,
                .relative = is_root ? name : path + root_size + strspn(path + root_size, "/"),
                .name = name,
                .size = (uint64_t)entry->fts_statp->st_size,
                .depth = is_root ? 0 : (unsigned)entry->fts_level - 1,
            });
}

int ks_files_list(struct ks_files *files, const char *root, unsigned max_depth,
                  struct ks_error *err)
{
    char *roots[] = {(char *)root, NULL};
    FTS *walk = fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, natural_order);
    int status = walk ? 0 : ks_fail_errno(err, root);

    for (FTSENT *entry; !status && (entry = fts_read(walk));) {
        bool is_root = entry->fts_level == FTS_ROOTLEVEL;
        bool hidden = !is_root && entry->fts_name[0] == '.';

        if (hidden || (entry->fts_info == FTS_D && (unsigned)entry->fts_level > max_depth)) {
            fts_set(walk, entry, FTS_SKIP);
        } else if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR ||
                   entry->fts_info == FTS_NS || (is_root && entry->fts_info == FTS_SLNONE)) {
            errno = entry->fts_errno ? entry->fts_errno : ENOENT;
            status = ks_fail_errno(err, entry->fts_path);
        } else if (files->count == FILE_LIMIT) {
            status = ks_fail(err, "%s: more than %d files; name a folder further down", root,
                             FILE_LIMIT);
        } else if (entry->fts_info == FTS_F || (is_root && entry->fts_info == FTS_DEFAULT)) {
            add_file(files, entry, strlen(root));
        }
    }
    if (walk)
        fts_close(walk);
    return status;
}

void ks_files_free(struct ks_files *files)
{
    free(files->at);
    ks_arena_free(&files->arena);
    *files = (struct ks_files){0};
}

bool ks_file_is_named(const struct ks_file *file, const char *pattern)
{
    return !fnmatch(pattern, file->name, FNM_CASEFOLD | FNM_EXTMATCH);
}

bool ks_path_is_dir(const char *path)
{
    struct stat status;

    return !stat(path, &status) && S_ISDIR(status.st_mode);
}

bool ks_path_is_within(const char *path, const char *root)
{
    char *real_path = realpath(path, NULL);
    char *real_root = realpath(root, NULL);
    size_t size = real_root ? strlen(real_root) : 0;
    bool within = real_path && real_root && !strncmp(real_path, real_root, size) &&
                  (size == 1 || !real_path[size] || real_path[size] == '/');

    free(real_path);
    free(real_root);
    return within;
}

const char *ks_path_name(const char *path)
{
    const char *slash = strrchr(path, '/');

    return slash ? slash + 1 : path;
}

struct ks_str ks_path_dir(const char *path)
{
    const char *slash = strrchr(path, '/');

    return slash ? (struct ks_str){path, KS_MAX((size_t)(slash - path), 1)} : ks_str_of(".");
}

int ks_path_make_dirs(const char *path, struct ks_error *err)
{
    char *prefix = ks_strdup(path);
    size_t size = strlen(path);
    int status = 0;

    for (size_t i = 1; i <= size && !status; i++) {
        if (path[i] && path[i] != '/')
            continue;
        prefix[i] = '\0';
        if (mkdir(prefix, 0777) && !ks_path_is_dir(prefix))
            status = ks_fail_errno(err, prefix);
        prefix[i] = path[i];
    }
    free(prefix);
    return status;
}
