#include "collect/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/number.h"
#include "base/output.h"
#include "base/path.h"
#include "base/stream.h"
#include "base/yaml.h"

#define RECIPE "kernscope.json"
#define PARTIAL "partial.yaml"
#define NEW ".kernscope-new"
#define READY ".kernscope-ready"
#define LEFTOVERS ".kernscope-!(new|ready)" /* scratch, and files that were being written */

enum { RECIPE_LIMIT = 64 << 20, OPEN_FOLDERS = 16 };

static bool has(const char *folder, const char *name)
{
    char *path = ks_format("%s/%s", folder, name);
    bool found = !access(path, F_OK);

    free(path);
    return found;
}

static const char *inside(struct ks_folder *folder, const char *path, const char *name)
{
    return ks_arena_format(&folder->arena, "%s/%s", path, name);
}

/* Returns 0, or -1 with errno set. */
typedef int entry_fn(const char *path, const void *context);

/* Calls `action`, if any, on each entry whose name matches `pattern`. Returns how many, or -1. */
static int each_entry(const char *folder, const char *pattern, entry_fn *action,
                      const void *context, struct ks_error *err)
{
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, alphasort);
    int matches = 0;

    if (count < 0)
        return ks_fail_errno(err, folder);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        char *path = ks_format("%s/%s", folder, name);

        if (matches >= 0 && fnmatch("?(.).", name, FNM_EXTMATCH) &&
            !fnmatch(pattern, name, FNM_EXTMATCH))
            matches = action && action(path, context) ? ks_fail_errno(err, path) : matches + 1;
        free(path);
        free(entries[i]);
    }
    free(entries);
    return matches;
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

/* Follows no link. */
static int remove_tree(const char *path, const void *unused)
{
    (void)unused;
    return nftw(path, remove_one, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

static int remove_named(const char *folder, const char *pattern, struct ks_error *err)
{
    return each_entry(folder, pattern, remove_tree, NULL, err) < 0 ? -1 : 0;
}

static int remove_data(const struct ks_folder *folder, const char *path, struct ks_error *err)
{
    char *pattern = ks_format("@(%s|" RECIPE "|" LEFTOVERS ")", folder->owned);
    int status = remove_named(path, pattern, err);

    free(pattern);
    return status;
}

static int move_into(const char *path, const void *folder)
{
    char *target = ks_format("%s/%s", (const char *)folder, ks_path_name(path));
    int status = rename(path, target);

    free(target);
    return status;
}

static int flush(const char *path, const void *unused)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    int status = fd < 0 || !fsync(fd) || errno == EINVAL ? 0 : -1;

    (void)unused;
    if (fd >= 0)
        close(fd);
    return status;
}

static int write_marker(struct ks_folder *folder, const char *path, size_t finished,
                        struct ks_error *err)
{
    const char *text = ks_arena_format(
        &folder->arena,
        "# This profile is not complete. `kernscope profile --resume` collects the rest.\n"
        "finished: %zu\ntotal: %zu\n",
        finished, folder->total);

    return ks_file_write(inside(folder, path, PARTIAL), ks_str_of(text), err);
}

int ks_folder_mark(struct ks_folder *folder, size_t finished, struct ks_error *err)
{
    if (each_entry(folder->work, "[!.]*", flush, NULL, err) < 0 ||
        write_marker(folder, folder->work, finished, err))
        return -1;
    folder->finished = finished;
    return 0;
}

static int finish_move(struct ks_folder *folder, struct ks_error *err)
{
    if (each_entry(inside(folder, folder->path, READY), "*", move_into, folder->path, err) < 0 ||
        remove_named(folder->path, PARTIAL, err))
        return -1;
    return remove_named(folder->path, READY, err);
}

int ks_folder_complete(struct ks_folder *folder, struct ks_error *err)
{
    if (remove_named(folder->work, "@(" PARTIAL "|" LEFTOVERS ")", err))
        return -1;
    if (folder->work == folder->path)
        return 0;
    if (write_marker(folder, folder->path, 0, err) || remove_data(folder, folder->path, err))
        return -1;
    if (rename(folder->work, inside(folder, folder->path, READY)))
        return ks_fail_errno(err, folder->work);
    return finish_move(folder, err);
}

size_t ks_folder_finished_in(const struct ks_folder *folder, const char *path)
{
    bool staged = has(path, NEW);
    char *work = ks_format("%s/%s", path, staged ? NEW : ".");
    char *marker = ks_format("%s/" PARTIAL, work);
    struct ks_error ignored;
    struct ks_yaml *root = ks_yaml_load(marker, &ignored);
    const char *text = ks_yaml_text(ks_yaml_get(root, "finished"));
    uint64_t finished = 0;

    if (text && !ks_parse_uint(ks_str_of(text), &finished))
        finished = 0;
    /* With both flags, a complete profile is the old one. */
    if (!has(work, PARTIAL) && has(work, RECIPE) && (staged || !folder->overwrite))
        finished = folder->total;
    free(root);
    free(marker);
    free(work);
    return KS_MIN(finished, folder->total);
}

static bool has_same_recipe(struct ks_folder *folder, const char *work)
{
    struct ks_buf recipe = {0};
    struct ks_error ignored;
    bool same = !ks_file_read(inside(folder, work, RECIPE), RECIPE_LIMIT, &recipe, &ignored) &&
                ks_str_equal(ks_buf_view(&recipe), folder->recipe);

    ks_buf_free(&recipe);
    return same;
}

static int start_afresh(struct ks_folder *folder, const char *work, struct ks_error *err)
{
    if (remove_named(folder->path, NEW, err) || ks_path_make_dirs(work, err))
        return -1;
    folder->work = work;
    folder->begun = true;
    if (ks_folder_mark(folder, 0, err))
        return -1;
    return ks_file_write(inside(folder, work, RECIPE), folder->recipe, err);
}

static int choose_work(struct ks_folder *folder, struct ks_error *err)
{
    const char *path = folder->path;
    const char *staging = inside(folder, path, NEW);
    const char *earlier = has(path, NEW) ? staging : path;
    int entries = each_entry(path, "!(" LEFTOVERS ")", NULL, NULL, err);

    if (entries <= 0)
        return entries ? -1 : start_afresh(folder, path, err);
    if (folder->resume && has_same_recipe(folder, earlier)) {
        folder->finished = ks_folder_finished_in(folder, path);
        if (folder->finished || has(earlier, PARTIAL)) {
            folder->work = earlier;
            return 0;
        }
    } else if (folder->resume && !(folder->overwrite && !has(earlier, PARTIAL))) {
        if (!has(earlier, RECIPE))
            return ks_fail(err, "%s holds no profile that `kernscope profile` began", path);
        return ks_fail(err,
                       "%s was begun with another command or other options, which its " RECIPE
                       " shows; repeat those to resume, or start again with --overwrite alone",
                       earlier);
    }
    if (folder->overwrite)
        return start_afresh(folder, staging, err);
    return ks_fail(err, "%s is not empty; %sreplace its profile with --overwrite, or name another",
                   path, has(earlier, PARTIAL) ? "finish it with --resume, " : "");
}

int ks_folder_open(struct ks_folder *folder, struct ks_error *err)
{
    folder->lock = -1;
    folder->made = !ks_path_is_dir(folder->path);
    if (ks_path_make_dirs(folder->path, err))
        return -1;
    folder->lock = open(folder->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder->lock < 0)
        return ks_fail_errno(err, folder->path);
    /* Some cluster file systems have no locks, and then go without. */
    if (flock(folder->lock, LOCK_EX | LOCK_NB) && errno == EWOULDBLOCK)
        return ks_fail(err,
                       "another kernscope is writing to %s; wait for it, or name another folder",
                       folder->path);
    if (has(folder->path, READY) && finish_move(folder, err))
        return -1;
    return choose_work(folder, err);
}

bool ks_folder_found_in(const struct ks_folder *folder, const char *path)
{
    char *pattern = ks_format("@(%s)", folder->owned);
    struct ks_error ignored;
    bool found = each_entry(path, pattern, NULL, NULL, &ignored) > 0;

    free(pattern);
    return found;
}

static int remove_profile(const struct ks_folder *folder, const char *path, struct ks_error *err)
{
    return remove_data(folder, path, err) ? -1 : remove_named(path, "@(" PARTIAL "|" NEW ")", err);
}

int ks_folder_clear(const struct ks_folder *folder, const char *path, struct ks_error *err)
{
    if (remove_profile(folder, path, err))
        return -1;
    rmdir(path);
    return 0;
}

void ks_folder_close(struct ks_folder *folder)
{
    struct ks_error ignored;

    /* So that a second try is not refused. */
    if (folder->begun && !folder->finished && !remove_profile(folder, folder->work, &ignored) &&
        (folder->made || folder->work != folder->path))
        rmdir(folder->work);
    if (folder->lock >= 0)
        close(folder->lock);
    ks_arena_free(&folder->arena);
}

const char *ks_folder_scratch(struct ks_folder *folder, struct ks_error *err)
{
    /* The name is new each time, since the collector of a killed run may still be writing. */
    char *absolute = realpath(folder->work, NULL);
    char *scratch =
        absolute ? mkdtemp(ks_arena_format(&folder->arena, "%s/.kernscope-raw-XXXXXX", absolute))
                 : NULL;

    if (!scratch)
        ks_error_errno(err, folder->work);
    free(absolute);
    return scratch;
}

void ks_folder_drop_scratch(const struct ks_folder *folder)
{
    struct ks_error ignored;

    remove_named(folder->work, LEFTOVERS, &ignored);
}

int ks_folder_drop(const struct ks_folder *folder, const char *pattern, struct ks_error *err)
{
    return remove_named(folder->work, pattern, err);
}
