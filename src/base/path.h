/* Finding files. */
#ifndef KS_BASE_PATH_H
#define KS_BASE_PATH_H

#include <stdint.h>

#include "base/mem.h"
#include "base/str.h"

struct ks_file {
    const char *path;     /* as it can be opened */
    const char *relative; /* the end of `path` below the root */
    const char *name;     /* the last component */
    uint64_t size;
    unsigned depth; /* 0 directly in the root */
};

struct ks_files {
    struct ks_file *at;
    size_t count;
    size_t capacity;
    struct ks_arena arena;
};

/*
 * Lists the regular files at most `max_depth` folders below `root`, in natural order (pass_2 before
 * pass_10), without hidden ones. If `root` is not a folder, lists just that.
 */
int ks_files_list(struct ks_files *files, const char *root, unsigned max_depth,
                  struct ks_error *err);
void ks_files_free(struct ks_files *files);

/* Whether its name matches a shell pattern, such as `*.@(csv|gz)`, in any case. */
bool ks_file_is_named(const struct ks_file *file, const char *pattern);

bool ks_path_is_dir(const char *path);
/* Whether `path` exists and, with links resolved, is `root` or lies under it. */
bool ks_path_is_within(const char *path, const char *root);
/* The last component of `path`, and what comes before it ("." if nothing does). */
const char *ks_path_name(const char *path);
struct ks_str ks_path_dir(const char *path);
/* Like `mkdir -p`. */
int ks_path_make_dirs(const char *path, struct ks_error *err);

#endif
