#include "import/rank_folders.h"

#include <dirent.h>
#include <fnmatch.h>

#include "base/path.h"
#include "base/strset.h"

enum { DEPTH = 3 };

static bool matches(const char *name, const char *pattern)
{
    return !fnmatch(pattern, name, FNM_CASEFOLD | FNM_EXTMATCH);
}

/* UINT64_MAX if it is too large. */
static uint64_t first_number(const char *name)
{
    return strtoull(name + strcspn(name, "0123456789"), NULL, 10);
}

static bool rank_of(const char *name, uint64_t *number)
{
    *number = first_number(name);
    return matches(name, "?(rank?([-_.]))+([0-9])") && *number <= INT32_MAX;
}

/* Whether a file there matches; if so, `*number` is the first number in its name. */
static bool has_file(const char *folder, const char *pattern, uint64_t *number)
{
    DIR *dir = opendir(folder);
    bool found = false;

    for (struct dirent *entry; dir && !found && (entry = readdir(dir));)
        if ((found = matches(entry->d_name, pattern)) && number)
            *number = first_number(entry->d_name);
    if (dir)
        closedir(dir);
    return found;
}

/* A link that leads nowhere still counts as a rank, so that it is reported as damaged. */
static void list_folders(struct ks_job_folder *job, const char *path, bool *has_files)
{
    DIR *dir = opendir(path);
    const char *slash = ks_str_ends(ks_str_of(path), "/") ? "" : "/";

    for (struct dirent *entry; dir && (entry = readdir(dir));) {
        if (entry->d_name[0] == '.')
            continue;

        const char *child = ks_arena_format(&job->arena, "%s%s%s", path, slash, entry->d_name);
        bool is_dir = entry->d_type == DT_DIR || ks_path_is_dir(child);
        uint64_t number;

        if ((is_dir || entry->d_type == DT_LNK) && rank_of(entry->d_name, &number))
            KS_PUSH(job->ranks, {(uint32_t)number, child});
        else if (is_dir)
            KS_PUSH(job->others, child);
        else
            *has_files = true;
    }
    if (dir)
        closedir(dir);
}

static int by_number(const void *a, const void *b, void *unused)
{
    const struct ks_rank_folder *x = a;
    const struct ks_rank_folder *y = b;

    (void)unused;
    return x->number != y->number ? KS_ORDER(x->number, y->number) : strcmp(x->path, y->path);
}

static int by_name(const void *a, const void *b, void *unused)
{
    (void)unused;
    return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

/* Ascend's collector numbers the launches of a kernel in the same way, as OPPROF_TIME/KERNEL/N. */
static bool are_launches(const ks_rank_folders *ranks)
{
    return strstr(ranks->at[0].path, "OPPROF_") ||
           has_file(ranks->at[0].path, "OpBasicInfo_+([0-9]).csv", NULL);
}

/* PyTorch and MindSpore on Ascend name a folder after its worker, and a file there after its rank.
 */
static bool framework_rank_of(const char *folder, uint64_t *number)
{
    const char *name = ks_path_name(folder);

    *number = matches(name, "rank?([-_.])+([0-9])_*") ? first_number(name) : UINT64_MAX;
    has_file(folder, "profiler_info_+([0-9]).json", number);
    return *number <= INT32_MAX;
}

/* Unless each has a rank of its own, they are several recordings, and are read as one run. */
static void find_framework_ranks(struct ks_job_folder *job)
{
    static const char pattern[] = "*_ascend_@(pt|ms)";
    struct ks_strset numbers = {0};
    size_t folders = 0;
    uint64_t number;

    KS_EACH (folder, job->others) {
        if (!matches(*folder, pattern))
            continue;
        folders++;
        if (framework_rank_of(*folder, &number) &&
            ks_strset_add(&numbers, KS_KEY_OF(number)) == job->ranks.count)
            KS_PUSH(job->ranks, {(uint32_t)number, *folder});
    }
    ks_strset_free(&numbers);
    if (folders < 2 || job->ranks.count < folders) {
        job->ranks.count = 0;
        return;
    }

    size_t kept = 0;
    KS_EACH (folder, job->others)
        if (!matches(*folder, pattern))
            job->others.at[kept++] = *folder;
    job->others.count = kept;
}

int ks_job_folder_find(struct ks_job_folder *job, const char *path, struct ks_error *err)
{
    bool has_files = false;

    list_folders(job, path, &has_files);
    for (unsigned depth = 1;
         depth < DEPTH && !has_files && !job->ranks.count && job->others.count == 1; depth++) {
        path = job->others.at[--job->others.count];
        list_folders(job, path, &has_files);
    }
    if (!job->ranks.count)
        find_framework_ranks(job);
    KS_SORT(job->ranks, by_number, NULL);
    if (job->ranks.count && (has_file(path, "sysinfo.csv", NULL) || are_launches(&job->ranks)))
        job->ranks.count = 0;
    KS_SORT(job->others, by_name, NULL);
    KS_EACH (other, job->others)
        *other = ks_path_name(*other);
    KS_EACH (rank, job->ranks)
        if (rank > job->ranks.at && rank->number == rank[-1].number)
            return ks_fail(err, "%s and %s are both rank %u; move one away, or name one",
                           rank[-1].path, rank->path, rank->number);
    return 0;
}

void ks_job_folder_free(struct ks_job_folder *job)
{
    free(job->ranks.at);
    free(job->others.at);
    ks_arena_free(&job->arena);
    *job = (struct ks_job_folder){0};
}

bool ks_job_folder_holds(const char *path, const char *file)
{
    struct ks_job_folder job = {0};
    struct ks_error ignored;
    bool holds = false;

    ks_job_folder_find(&job, path, &ignored);
    KS_EACH (rank, job.ranks)
        holds |= ks_path_is_within(file, rank->path);
    ks_job_folder_free(&job);
    return holds;
}
