/*
 * msprof joins the application's words with spaces and then splits them again. A command that would
 * not survive that goes into a one-line script, which has no name on disk and so none to be split.
 */
#include "collect/msprof.h"

#include <fnmatch.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/json.h"
#include "base/path.h"
#include "base/text.h"

#define RESULTS "OPPROF_+([!.])" /* msprof's folders, but not a user's archive of one */

enum { RESULT_DEPTH = 4 }; /* OPPROF_x/device0/kernel/0/file */

char *ks_msprof_find(struct ks_error *err)
{
    const char *home = getenv("ASCEND_HOME_PATH");
    char *in_toolkit =
        ks_format("%s/bin/msprof", home ? home : "/usr/local/Ascend/ascend-toolkit/latest");
    char *program = ks_program_find("msprof");

    if (!program && !(program = ks_program_find(in_toolkit)))
        ks_error_set(err,
                     "msprof is not on $PATH, nor at %s. It comes with the CANN toolkit: "
                     "install that, and source its set_env.sh",
                     in_toolkit);
    free(in_toolkit);
    return program;
}

int ks_msprof_add_kernels(struct ks_msprof *msprof, const char *prefixes, struct ks_error *err)
{
    if (fnmatch("+([A-Za-z0-9_*])*(\\|+([A-Za-z0-9_*]))", prefixes, FNM_EXTMATCH))
        return ks_fail(err,
                       "-k %s: on Ascend this is the start of a kernel's name, in letters, "
                       "digits and _, with * for any text",
                       prefixes);
    ks_buf_printf(&msprof->kernels, "%s%s", msprof->kernels.count ? "|" : "", prefixes);
    return 0;
}

static bool needs_script(const char *const *word)
{
    if (**word == '-' || !strcmp(*word, "simulator"))
        return true;
    for (; *word; word++)
        if (!**word || strpbrk(*word, " \t\n\v\f\r'\"\\"))
            return true;
    return false;
}

static void write_script(const struct ks_msprof *msprof, struct ks_buf *script)
{
    char *program = ks_program_find(*msprof->application);

    ks_buf_puts(script, "exec ");
    ks_buf_shell_word(script,
                      program && **msprof->application == '-' ? program : *msprof->application);
    for (const char *const *word = msprof->application + 1; *word; word++) {
        ks_buf_putc(script, ' ');
        ks_buf_shell_word(script, *word);
    }
    free(program);
}

static void make_command(const struct ks_msprof *msprof, const char *output, const char *script,
                         struct ks_command *command)
{
    const char *const options[][2] = {
        {"aic-metrics", msprof->metrics.at},
        {"kernel-name", msprof->kernels.count  ? msprof->kernels.at
                        : msprof->launch_count ? "*"
                                               : NULL},
        {"launch-count", msprof->launch_count},
        {"launch-skip-before-match", msprof->launch_skip},
        {"warm-up", msprof->warm_up},
        {"output", output},
    };

    ks_command_add_all(command,
                       (const char *[]){msprof->program ? msprof->program : "msprof", "op", NULL});
    for (size_t i = 0; i < KS_COUNT(options); i++)
        if (options[i][1])
            ks_command_add(command, "--%s=%s", options[i][0], options[i][1]);
    ks_command_add_all(command, needs_script(msprof->application)
                                    ? (const char *[]){"/bin/sh", script, NULL}
                                    : msprof->application);
}

static void describe(const struct ks_msprof *msprof, const char *output, struct ks_buf *text)
{
    struct ks_command command = {0};

    make_command(msprof, output, "SCRIPT", &command);
    ks_buf_command(text, &command);
    if (needs_script(msprof->application)) {
        ks_buf_puts(text, "  # SCRIPT holds: ");
        write_script(msprof, text);
    }
    ks_command_free(&command);
}

void ks_msprof_describe(const struct ks_msprof *msprof, struct ks_buf *out)
{
    struct ks_buf text = {0};

    describe(msprof, "SCRATCH", &text);
    ks_buf_terminal(out, ks_buf_view(&text));
    ks_buf_putc(out, '\n');
    ks_buf_free(&text);
}

static int run_msprof(const struct ks_msprof *msprof, const char *scratch, struct ks_error *err)
{
    struct ks_command command = {.stdout_to_stderr = msprof->job.stdout_to_stderr};
    struct ks_buf text = {0};
    int script = memfd_create("kernscope-command", MFD_CLOEXEC);
    char *script_path = ks_format("/proc/%d/fd/%d", getpid(), script);

    write_script(msprof, &text);

    int status = dprintf(script, "%s\n", ks_buf_text(&text)) < 0
                     ? ks_fail_errno(err, "the command's script")
                     : 0;

    text.count = 0;
    describe(msprof, scratch, &text);
    if (msprof->job.verbose)
        msprof->job.say("%s", ks_buf_text(&text));
    make_command(msprof, scratch, script_path, &command);
    if (!status)
        status = ks_command_run(&command, err);
    if (script >= 0)
        close(script);
    free(script_path);
    ks_buf_free(&text);
    ks_command_free(&command);
    return status;
}

/* Moves each folder of results that has a launch in it. */
static int keep_results(const struct ks_msprof *msprof, const struct ks_files *files,
                        const char *scratch, const char *work, struct ks_error *err)
{
    struct ks_str kept = {0};

    KS_EACH (file, *files) {
        struct ks_str rest = ks_str_of(file->relative);
        struct ks_str folder = ks_str_cut(&rest, '/');

        if (ks_str_equal(folder, kept) || fnmatch("OPPROF_*/@(OpBasicInfo*.csv|visualize_data.bin)",
                                                  file->relative, FNM_EXTMATCH))
            continue;
        /* Folders are named by time, so those of an earlier run would not be replaced. */
        if (!kept.size && ks_folder_drop(&msprof->job.folder, RESULTS, err))
            return -1;

        char *from = ks_format("%s/%.*s", scratch, KS_STR_ARGS(folder));
        char *to = ks_format("%s/%.*s", work, KS_STR_ARGS(folder));
        int status = rename(from, to) ? ks_fail_errno(err, to) : 0;

        free(from);
        free(to);
        if (status)
            return -1;
        kept = folder;
    }
    if (kept.size)
        return 0;
    return ks_fail(err, "msprof recorded no launch; %s",
                   msprof->kernels.count || msprof->launch_skip
                       ? "check that -k gives the start of a kernel's name, and that enough "
                         "launches follow --launch-skip"
                       : "check that the command runs a kernel on an Ascend device, and read "
                         "msprof's messages above");
}

static int step(void *context, size_t index, const char *scratch, const char *work,
                struct ks_error *err)
{
    struct ks_files files = {0};
    bool failed = run_msprof(context, scratch, err) ||
                  ks_files_list(&files, scratch, RESULT_DEPTH, err) ||
                  keep_results(context, &files, scratch, work, err);

    (void)index;
    ks_files_free(&files);
    return failed ? -1 : 0;
}

static void write_recipe(const struct ks_msprof *msprof, struct ks_buf *out)
{
    struct ks_json json = ks_json_begin(out);

    ks_json_string(&json, "collector", "msprof op");
    ks_json_open_flat(&json, "command", '[');
    for (const char *const *word = msprof->application; *word; word++)
        ks_json_string(&json, NULL, *word);
    ks_json_close(&json, ']');
    ks_json_string(&json, "aic_metrics", msprof->metrics.at);
    ks_json_string(&json, "kernel_name", msprof->kernels.at);
    ks_json_string(&json, "launch_count", msprof->launch_count);
    ks_json_string(&json, "launch_skip", msprof->launch_skip);
    ks_json_string(&json, "warm_up", msprof->warm_up);
    ks_json_finish(&json);
}

int ks_msprof_run(struct ks_msprof *msprof, struct ks_error *err)
{
    struct ks_job *job = &msprof->job;
    struct ks_buf recipe = {0};

    write_recipe(msprof, &recipe);
    job->folder.owned = RESULTS;
    job->folder.recipe = ks_buf_view(&recipe);
    job->folder.total = 1;
    job->show_progress = false;
    job->step = step;
    job->context = msprof;

    int status = ks_job_run(job, err);
    ks_buf_free(&recipe);
    return status;
}

void ks_msprof_free(struct ks_msprof *msprof)
{
    free(msprof->program);
    ks_buf_free(&msprof->metrics);
    ks_buf_free(&msprof->kernels);
}
