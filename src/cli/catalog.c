/* `kernscope catalog`: exports, verifies, checks or documents the catalog. */
#include "report/catalog.h"
#include "base/output.h"
#include "base/path.h"
#include "catalog/check.h"
#include "catalog/config.h"
#include "catalog/export.h"
#include "cli/catalog_checks.h"
#include "cli/cli.h"

static const char help[] =
    "usage: kernscope catalog export DIR       write the AMD chips as rocprof-compute's files\n"
    "       kernscope catalog verify MANIFEST  name the files whose SHA-256 hashes have changed\n"
    "       kernscope catalog check            find the catalog's mistakes\n"
    "       kernscope catalog reference DIR    write the metric reference, in Markdown\n"
    "\n"
    "  --config-dir DIR   with these files added: the catalog's own kind, or rocprof-compute's\n"
    "  --root DIR         where the manifest's paths start (default: the manifest's folder)\n"
    "  --format FORMAT    text, json or csv, for verify and check\n"
    "  -o, --output FILE  instead of standard output\n"
    "\n"
    "verify and check exit with 1 if they find anything.\n";

struct job {
    struct ks_catalog catalog;
    ks_words words; /* the action, and its operand */
    ks_words config;
    const char *root;
    const char *output;
    enum ks_list_format format;
    bool help;
    struct ks_buf out;
};

static enum ks_exit run_export(struct job *job, struct ks_error *err)
{
    struct ks_export_totals totals;

    if (ks_catalog_export(&job->catalog, job->words.at[1], &totals, err))
        return KS_EXIT_BAD_INPUT;
    ks_say("wrote %zu files for %zu chips under %s", totals.files, totals.chips, job->words.at[1]);
    return KS_EXIT_DONE;
}

static enum ks_exit run_reference(struct job *job, struct ks_error *err)
{
    return ks_report_reference(&job->catalog, job->words.at[1], err) ? KS_EXIT_BAD_INPUT
                                                                     : KS_EXIT_DONE;
}

static enum ks_exit run_verify(struct job *job, struct ks_error *err)
{
    struct ks_str folder = ks_path_dir(job->words.at[1]);
    const char *root =
        job->root ? job->root : ks_arena_copy(&job->catalog.arena, folder.at, folder.size);
    struct ks_manifest manifest;
    enum ks_exit status = KS_EXIT_BAD_INPUT;

    if (!ks_manifest_verify(&manifest, job->words.at[1], root, err)) {
        size_t unreadable = manifest.counts[KS_FILE_UNREADABLE];
        bool differs = manifest.counts[KS_FILE_SAME] + unreadable < manifest.entries.count;

        ks_report_manifest(&job->out, &manifest, job->format);
        status = differs ? KS_EXIT_CHECK_FAILED : unreadable ? KS_EXIT_UNDECIDED : KS_EXIT_DONE;
    }
    ks_manifest_free(&manifest);
    return status;
}

static enum ks_exit run_check(struct job *job, struct ks_error *err)
{
    struct ks_problems problems = {0};
    size_t chips = ks_catalog_check(&job->catalog, ks_check_analysis_sections, &problems);

    (void)err;
    ks_check_isa_sections(&job->catalog, &problems);
    ks_problems_sort(&problems);
    ks_report_problems(&job->out, &problems, chips, job->format);

    enum ks_exit status = problems.count ? KS_EXIT_CHECK_FAILED : KS_EXIT_DONE;
    ks_problems_free(&problems);
    return status;
}

static const struct action {
    const char *name;
    const char *operand; /* NULL if it takes none */
    enum ks_exit (*run)(struct job *job, struct ks_error *err);
} actions[] = {
    {"export", "DIR", run_export},
    {"verify", "MANIFEST", run_verify},
    {"check", NULL, run_check},
    {"reference", "DIR", run_reference},
};

static int parse(struct job *job, int argc, char **argv, struct ks_error *err)
{
    enum { CONFIG_DIR = KS_OPTION_LONG, ROOT, FORMAT };
    static const char *const formats[] = {"text", "json", "csv", NULL};
    static const struct option known[] = {
        {"config-dir", required_argument, NULL, CONFIG_DIR},
        {"root", required_argument, NULL, ROOT},
        {"format", required_argument, NULL, FORMAT},
        {"output", required_argument, NULL, 'o'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };

    for (int option; (option = ks_option_next(argc, argv, "o:h", known, err)) > 0;) {
        int format =
            option == FORMAT ? ks_option_choice("--format", formats, err) : (int)job->format;

        if (option == KS_OPTION_ERROR || format < 0)
            return -1;
        if (option == KS_OPTION_OPERAND)
            KS_PUSH(job->words, optarg);
        if (option == CONFIG_DIR)
            KS_PUSH(job->config, optarg);
        job->format = (enum ks_list_format)format;
        job->root = option == ROOT ? optarg : job->root;
        job->output = option == 'o' ? optarg : job->output;
        job->help |= option == 'h';
    }
    while (optind < argc)
        KS_PUSH(job->words, argv[optind++]);
    return 0;
}

static enum ks_exit run(struct job *job, struct ks_error *err)
{
    const struct action *action = NULL;

    for (size_t i = 0; i < KS_COUNT(actions) && job->words.count; i++)
        if (!strcmp(job->words.at[0], actions[i].name))
            action = &actions[i];
    if (!action) {
        ks_error_set(err, "say export, verify, check or reference; see `kernscope catalog --help`");
        return KS_EXIT_BAD_INPUT;
    }
    if (job->words.count != 1U + (action->operand != NULL)) {
        ks_error_set(err, "usage: kernscope catalog %s %s", action->name,
                     action->operand ? action->operand : "[--config-dir DIR]");
        return KS_EXIT_BAD_INPUT;
    }
    /* What would stop another command is for `check` to list. */
    KS_EACH (path, job->config)
        if ((action->run == run_check ? ks_config_add : ks_option_config_dir)(&job->catalog, *path,
                                                                              err))
            return KS_EXIT_BAD_INPUT;
    return action->run(job, err);
}

enum ks_exit ks_command_catalog(int argc, char **argv, struct ks_error *err)
{
    struct job job = {0};
    enum ks_exit status = parse(&job, argc, argv, err) ? KS_EXIT_BAD_INPUT : KS_EXIT_DONE;

    ks_catalog_init(&job.catalog);
    if (status == KS_EXIT_DONE && job.help)
        ks_buf_puts(&job.out, help);
    else if (status == KS_EXIT_DONE)
        status = run(&job, err);
    if (job.out.count && ks_file_write(job.output, ks_buf_view(&job.out), err))
        status = KS_EXIT_BAD_INPUT;

    ks_buf_free(&job.out);
    free(job.words.at);
    free(job.config.at);
    ks_catalog_free(&job.catalog);
    return status;
}
