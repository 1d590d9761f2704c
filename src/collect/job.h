/*
 * Collecting a profile in steps, each of them one run of the user's application. This knows no
 * vendor. It gives a collector the safe folder, resuming, ranks that keep in step, progress, and an
 * error that says what was saved. Hold signals around it (process.h).
 */
#ifndef KS_COLLECT_JOB_H
#define KS_COLLECT_JOB_H

#include "collect/folder.h"
#include "collect/place.h"

struct ks_job {
    struct ks_folder folder; /* as for ks_folder_open */
    const struct ks_place *place;
    ks_say_fn *say;
    bool show_progress;
    bool verbose;          /* say each command */
    bool stdout_to_stderr; /* for the commands, when ours carries a result for programs */

    /* Optional: writes into `work` what comes before any step. Resuming skips it. */
    int (*prepare)(void *context, const char *work, struct ks_error *err);
    /*
     * Runs a step with its raw output in `scratch`, which is removed afterwards, and renames its
     * results into `work`. A step may be run again, and then replaces its results.
     */
    int (*step)(void *context, size_t index, const char *scratch, const char *work,
                struct ks_error *err);
    void *context;
};

int ks_job_run(struct ks_job *job, struct ks_error *err);

#endif
