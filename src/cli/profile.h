/* The options of `kernscope profile`, and the function that serves them for each vendor. */
#ifndef KS_CLI_PROFILE_H
#define KS_CLI_PROFILE_H

#include "cli/planning.h"
#include "collect/job.h"

struct ks_profile_options {
    struct ks_planning planning;
    struct ks_place place;
    const char *const *command; /* ends with NULL */
    ks_words kernels;
    ks_words ranges;
    ks_words config_dirs; /* for the summary */
    const char *multiplexing;
    const char *sampling_method;
    uint64_t sampling_interval;
    const char *aic_metrics, *launch_count, *launch_skip, *warm_up; /* for Ascend, as typed */
    const char *output;
    bool sampling, overwrite, resume, dry_run, verbose, help;

    char *folder; /* set by ks_profile_options_job */
};

/* Once `place.model` is set: checks the command, names the folder, and fills in the job's flags. */
int ks_profile_options_job(struct ks_profile_options *options, struct ks_job *job,
                           struct ks_error *err);

/* Collects into `options->folder`. For --dry-run and --list-sets, appends the answer to `out`. */
int ks_profile_amd(struct ks_profile_options *options, struct ks_buf *out, struct ks_error *err);

/* Whether --arch names an Ascend chip; or without it, whether there is msprof and no AMD GPU. */
bool ks_profile_is_for_ascend(const struct ks_profile_options *options);
int ks_profile_ascend(struct ks_profile_options *options, struct ks_buf *out, struct ks_error *err);

#endif
