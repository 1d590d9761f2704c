#include "collect/job.h"

#include <unistd.h>

#include "base/path.h"
#include "base/progress.h"
#include "collect/process.h"

/* Ranks that talk to each other must all run the same step, so all go back to the slowest. */
static size_t finished_by_all_ranks(const struct ks_job *job)
{
    size_t least = job->folder.finished;

    for (long rank = 0; job->place->rank != KS_NO_RANK && rank < job->place->ranks && least;
         rank++) {
        struct ks_error ignored;
        char *path = ks_place_folder(job->place, rank, &ignored);
        size_t finished = path ? ks_folder_finished_in(&job->folder, path) : 0;

        least = KS_MIN(least, finished);
        free(path);
    }
    return least;
}

/* An earlier job with more ranks would otherwise be analysed as part of this one. */
static int clear_surplus_ranks(const struct ks_job *job, struct ks_error *err)
{
    bool found = job->folder.overwrite && !job->place->rank && job->place->ranks;
    int status = 0;

    for (long rank = job->place->ranks; found && !status; rank++) {
        char *path = ks_place_folder(job->place, rank, err);

        found = path && ks_path_is_dir(path);
        if (found)
            status = ks_folder_clear(&job->folder, path, err);
        free(path);
    }
    return status;
}

/* A lone process's profile directly above the ranks' folders would be analysed instead of them. */
static char *profile_above_ranks(const struct ks_job *job)
{
    const struct ks_place *place = job->place;
    struct ks_error ignored;

    if (place->rank == KS_NO_RANK || !place->directory || strstr(place->directory, "%rank%"))
        return NULL;

    char *path = ks_place_folder(place, KS_NO_RANK, &ignored);
    if (path && ks_folder_found_in(&job->folder, path))
        return path;
    free(path);
    return NULL;
}

static void show_progress(const struct ks_job *job, size_t index, double seconds_each)
{
    size_t total = job->folder.total;
    unsigned long left = (unsigned long)(seconds_each * (double)(total - index) + 0.5);

    if (seconds_each > 0)
        job->say("pass %zu of %zu, about %lu:%02lu:%02lu left", index + 1, total, left / 3600,
                 left / 60 % 60, left % 60);
    else
        job->say("pass %zu of %zu", index + 1, total);
}

static int run_step(struct ks_job *job, size_t index, struct ks_error *err)
{
    struct ks_folder *folder = &job->folder;

    if (ks_interrupted())
        return ks_fail(err, "interrupted");

    const char *scratch = ks_folder_scratch(folder, err);
    int status = scratch ? job->step(job->context, index, scratch, folder->work, err) : -1;

    ks_folder_drop_scratch(folder);
    /* A step that was only repeated for other ranks' sake is no news. */
    return status ? -1 : ks_folder_mark(folder, KS_MAX(index + 1, folder->finished), err);
}

static int say_what_is_saved(const struct ks_folder *folder, size_t index, struct ks_error *err)
{
    struct ks_error cause = *err;
    const char *old = folder->work == folder->path ? "" : " The old profile is untouched.";

    if (!folder->finished)
        return ks_fail(err, "pass 1 of %zu: %s. Nothing was collected.%s", folder->total,
                       cause.text, old);
    return ks_fail(err,
                   "pass %zu of %zu: %s. %s holds %zu finished pass%s, which `kernscope analyze` "
                   "can read; repeat the command with --resume for the rest.%s",
                   index + 1, folder->total, cause.text, folder->work, folder->finished,
                   folder->finished == 1 ? "" : "es", old);
}

static int run_steps(struct ks_job *job, struct ks_error *err)
{
    struct ks_folder *folder = &job->folder;
    size_t first = finished_by_all_ranks(job);
    off_t input = lseek(STDIN_FILENO, 0, SEEK_CUR);
    double start = ks_now();

    if (folder->finished)
        job->say("%s has %zu of its %zu passes already", folder->work, first, folder->total);
    for (size_t index = first; index < folder->total; index++) {
        if (job->show_progress)
            show_progress(job, index,
                          index > first ? (ks_now() - start) / (double)(index - first) : 0);
        if (input >= 0) /* each run reads a redirected file from the same place */
            lseek(STDIN_FILENO, input, SEEK_SET);
        if (run_step(job, index, err))
            return say_what_is_saved(folder, index, err);
    }
    return 0;
}

int ks_job_run(struct ks_job *job, struct ks_error *err)
{
    struct ks_folder *folder = &job->folder;
    char *above = profile_above_ranks(job);

    if (above && !folder->overwrite) {
        ks_error_set(err, "%s holds a profile; replace it with --overwrite, or name another",
                     above);
        free(above);
        return -1;
    }

    bool failed =
        ks_folder_open(folder, err) ||
        (!folder->finished && job->prepare && job->prepare(job->context, folder->work, err)) ||
        run_steps(job, err) || ks_folder_complete(folder, err) || clear_surplus_ranks(job, err) ||
        (above && !job->place->rank && ks_folder_clear(folder, above, err));
    ks_folder_close(folder);
    free(above);
    return failed ? -1 : 0;
}
