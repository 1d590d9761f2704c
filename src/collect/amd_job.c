#include "collect/amd_job.h"

#include <fnmatch.h>
#include <stdio.h>

#include "collect/definitions.h"
#include "collect/results.h"
#include "collect/workload.h"
#include "import/import.h"

enum { RAW_DEPTH = 4, KERNELS_NAMED = 10 };

#define SAMPLE_FILES "[0-9]*_ps_file_results.json"

static bool definitions_fit(const struct ks_rocprof *rocprof)
{
    struct ks_buf text = {0};
    bool fit = true;

    for (size_t run = 0; run < ks_rocprof_counter_runs(rocprof); run++) {
        text.count = 0;
        ks_rocprof_definitions(rocprof, run, &text);
        fit &= text.count <= KS_DEFINITIONS_LIMIT;
    }
    ks_buf_free(&text);
    return fit;
}

int ks_amd_job_fit(struct ks_amd_job *amd, enum ks_plan_goal goal, struct ks_error *err)
{
    struct ks_rocprof *rocprof = &amd->rocprof;
    struct ks_plan *plan = rocprof->plan;

    if (rocprof->multiplexing && !definitions_fit(rocprof) && goal != KS_PLAN_AS_GIVEN) {
        ks_plan_drop_channels(plan);
        if (!plan->wants.count)
            return ks_fail(err, "one run cannot define so many channels; choose fewer tables");
        ks_plan_make(plan, goal);
        amd->job.say("leaving out the metrics of single L2 channels, whose definitions pass the "
                     "128 KiB that one run of rocprofv3 takes; collect them apart, with -b 18");
    }
    if (plan->passes.count < 2)
        rocprof->multiplexing = NULL;
    if (rocprof->multiplexing && plan->passes.count > KS_GROUP_LIMIT)
        return ks_fail(err, "one run rotates through at most %d passes", KS_GROUP_LIMIT);
    if (!definitions_fit(rocprof))
        return ks_fail(err, "the counters' definitions pass the 128 KiB that one run of rocprofv3 "
                            "takes; ask for fewer channels");
    return 0;
}

static int write_sysinfo(const struct ks_amd_job *amd, const struct ks_device *device,
                         const char *work, struct ks_error *err)
{
    const char *planned = amd->rocprof.plan->counters.chip->arch;

    if (device->arch && strcmp(device->arch, planned) != 0)
        return ks_fail(err, "the kernels ran on a %s, but the plan is for %s; give --arch %s",
                       device->arch, planned, device->arch);
    return ks_workload_write_sysinfo(&amd->rocprof, device, amd->job.folder.path, work, err);
}

static int prepare(void *context, const char *work, struct ks_error *err)
{
    const struct ks_amd_job *amd = context;

    if (ks_workload_prepare(&amd->rocprof, work, err))
        return -1;
    return write_sysinfo(amd, amd->device, work, err);
}

/* The application chooses its GPU. Where the driver does not describe it, rocprofv3's files do. */
static int record_gpu(const struct ks_amd_job *amd, uint64_t node, const char *scratch,
                      const char *work, struct ks_error *err)
{
    KS_EACH (gpu, *amd->gpus)
        if (gpu->node == node)
            return write_sysinfo(amd, &gpu->device, work, err);
    if (amd->gpus->count)
        return 0;

    struct ks_import import = {.path = scratch, .profile = ks_profile_new()};
    int status = ks_import(&import, err);

    if (!status && ks_device_text(&import.profile->device, "gpu_arch"))
        status = write_sysinfo(amd, &import.profile->device, work, err);
    ks_profile_free(import.profile);
    return status;
}

static void mention_missed_groups(const struct ks_amd_job *amd, const struct ks_results *results)
{
    uint64_t all = UINT64_MAX >> (KS_GROUP_LIMIT - results->group_count);
    size_t count = 0;

    for (uint32_t id = 0; id < results->groups_met.count; id++) {
        int missed = __builtin_popcountll(all & ~results->groups_met.at[id]);

        if (missed && count++ < (amd->job.verbose ? SIZE_MAX : KERNELS_NAMED))
            amd->job.say("missed %d of %zu counter groups: %s", missed, results->group_count,
                         ks_strset_text(&results->kernels, id));
    }
    if (count)
        amd->job.say("%zu kernel%s missed a group, so some metrics are absent%s. Launch more "
                     "often, choose one kernel with -k, or collect less with --set triage",
                     count, count == 1 ? "" : "s",
                     count > KERNELS_NAMED && !amd->job.verbose ? " (-V names all)" : "");
}

static void mention_faults(struct ks_amd_job *amd, size_t run, const struct ks_results *results)
{
    struct ks_buf names = {0};

    /* A message holds only so much. */
    for (size_t i = 0, first = 0; i < results->missing.count; i++) {
        names.count = 0;
        ks_buf_counters(&names, &(ks_counter_list){results->missing.at + first, i + 1 - first, 0});
        if (i + 1 < results->missing.count && names.count < sizeof(struct ks_error) / 2)
            continue;
        amd->job.say("pass %zu: rocprofv3 did not return %s", run + 1, ks_buf_text(&names));
        first = i + 1;
    }
    ks_buf_free(&names);
    if (results->group_count > 1)
        mention_missed_groups(amd, results);
    if (!amd->launches)
        amd->launches = results->launches;
    if (results->launches && results->launches != amd->launches)
        amd->job.say("pass %zu saw %llu launches, and an earlier one %llu; only those in every "
                     "pass can be analysed. --iteration-multiplexing needs just one run",
                     run + 1, (unsigned long long)results->launches,
                     (unsigned long long)amd->launches);
}

static bool has_file(const struct ks_files *files, const char *pattern)
{
    KS_EACH (file, *files)
        if (!fnmatch(pattern, file->name, 0))
            return true;
    return false;
}

/* A run with no counters is worth going on from if kernels ran, or if other ranks wait for us. */
static int check_launched(const struct ks_amd_job *amd, const struct ks_files *raw,
                          struct ks_error *err)
{
    bool filtered = amd->rocprof.kernels.count || amd->rocprof.range.count;
    bool traced = has_file(raw, "*kernel_trace.csv");

    if (amd->job.place->rank != KS_NO_RANK || (traced && (!filtered || amd->launches)))
        return 0;
    if (filtered && !amd->launches)
        return ks_fail(err, "no launch matched -k and --kernel-iteration-range; -k is a regular "
                            "expression, and launches count from 1");
    return ks_fail(err, "the command launched no kernel on an AMD GPU");
}

static int keep_counters(struct ks_amd_job *amd, size_t run, const struct ks_files *raw,
                         const char *scratch, const char *work, struct ks_error *err)
{
    const struct ks_plan *plan = amd->rocprof.plan;
    const char *multiplexing = amd->rocprof.multiplexing;
    struct ks_results results = {
        .groups = &plan->passes.at[run],
        .group_count = multiplexing ? plan->passes.count : 1,
        .by_shape = multiplexing && strcmp(multiplexing, "kernel") != 0,
        .run = (uint32_t)run + 1,
    };
    char *path = ks_format("%s/results_pmc_perf_%zu.csv.gz", work, run);
    int status = ks_results_convert(&results, raw, path, err);

    if (!status && !results.launches)
        status = check_launched(amd, raw, err);
    else if (!status && !amd->launches)
        status = record_gpu(amd, results.node, scratch, work, err);
    if (!status)
        mention_faults(amd, run, &results);
    ks_results_free(&results);
    free(path);
    return status;
}

static int keep_samples(const struct ks_amd_job *amd, const struct ks_files *raw, const char *work,
                        struct ks_error *err)
{
    if (!has_file(raw, SAMPLE_FILES))
        return amd->job.place->rank != KS_NO_RANK
                   ? 0
                   : ks_fail(err, "rocprofv3 wrote no samples; `rocprofv3-avail info "
                                  "--pc-sampling` shows what the GPU offers");

    /* Files are named by process, so those of an earlier run would not be replaced. */
    int status = ks_folder_drop(&amd->job.folder, SAMPLE_FILES, err);
    KS_EACH (file, *raw) {
        char *path = ks_format("%s/%s", work, file->name);

        if (!status && !fnmatch(SAMPLE_FILES, file->name, 0) && rename(file->path, path))
            status = ks_fail_errno(err, path);
        free(path);
    }
    return status;
}

static int run_rocprof(const struct ks_amd_job *amd, size_t run, const char *scratch,
                       struct ks_error *err)
{
    /* The application may change its directory, so the workload goes by its absolute path too. */
    char *workload = ks_format("%.*s", KS_STR_ARGS(ks_path_dir(scratch)));
    struct ks_command command = {.stdout_to_stderr = amd->job.stdout_to_stderr};
    struct ks_buf text = {0};

    ks_rocprof_command(&amd->rocprof, run, workload, scratch, &command);
    ks_buf_command(&text, &command);
    if (amd->job.verbose)
        amd->job.say("%s", ks_buf_text(&text));

    int status = ks_command_run(&command, err);
    ks_buf_free(&text);
    ks_command_free(&command);
    free(workload);
    return status;
}

static int step(void *context, size_t run, const char *scratch, const char *work,
                struct ks_error *err)
{
    struct ks_amd_job *amd = context;
    struct ks_files raw = {0};
    int status = -1;

    if (!run_rocprof(amd, run, scratch, err) && !ks_files_list(&raw, scratch, RAW_DEPTH, err))
        status = run < ks_rocprof_counter_runs(&amd->rocprof)
                     ? keep_counters(amd, run, &raw, scratch, work, err)
                     : keep_samples(amd, &raw, work, err);
    ks_files_free(&raw);
    return status;
}

int ks_amd_job_run(struct ks_amd_job *amd, struct ks_error *err)
{
    struct ks_job *job = &amd->job;
    struct ks_buf recipe = {0};

    ks_workload_recipe(&amd->rocprof, &recipe);
    job->folder.owned = KS_WORKLOAD_FILES;
    job->folder.recipe = ks_buf_view(&recipe);
    job->folder.total = ks_rocprof_runs(&amd->rocprof);
    job->prepare = prepare;
    job->step = step;
    job->context = amd;

    int status = ks_job_run(job, err);
    ks_buf_free(&recipe);
    return status;
}
