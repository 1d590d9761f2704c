/* `kernscope profile`: reads the options, runs the vendor's collector, and prints the summary. */
#include "cli/profile.h"

#include <unistd.h>

#include "base/output.h"
#include "base/path.h"
#include "collect/msprof.h"

static const char help[] =
    "usage: kernscope profile [OPTION...] -- COMMAND...\n\n"
    "Runs COMMAND once for each pass of counters, and prints the summary.\n\n"
    "Where to put it:\n"
    "  -n, --name NAME      workloads/NAME/MODEL (default: the command's name)\n"
    "  -d, --output-directory DIR\n"
    "                       this folder; it may hold %hostname%, %gpumodel%, %rank%, %env{X}%\n"
    "  --overwrite          replace the folder's profile, once the new one is complete\n"
    "  --resume             run the passes that an interrupted profile lacks\n\n" KS_PLANNING_HELP
    "  --pc-sampling        sample the program counter; with a choice above, as one more run\n"
    "  --pc-sampling-method stochastic|host_trap\n"
    "  --pc-sampling-interval N\n"
    "                       cycles (default 1048576), or for host_trap microseconds (512)\n\n"
    "Which launches:\n"
    "  -k, --kernel REGEX...\n"
    "  --kernel-iteration-range N...\n"
    "                       of each kernel, counted from 1: 1 3-5\n"
    "  --iteration-multiplexing [kernel|kernel_launch_params]\n"
    "                       run once, with launches taking the passes in turn\n\n"
    "On Ascend, where COMMAND runs once under `msprof op`, and -k takes the starts of names:\n"
    "  --launch-count N     launches to record (default 1)\n"
    "  --launch-skip N      launches to pass over first\n"
    "  --warm-up N          replays that raise the clock before measuring (default 5)\n"
    "  --aic-metrics LIST   msprof's own names for what to collect, instead of -b\n\n"
    "  --arch ARCH          the chip, if it is not the first GPU's; `ascend` for any Ascend\n"
    "  --dry-run            print the plan and the commands, and run nothing\n"
    "  -V, --verbose        print each command as it runs\n"
    "  --format FORMAT      of the summary: text, json or csv\n"
    "  -o, --output FILE    for the summary, instead of standard output\n";

enum {
    OPTION_OVERWRITE = KS_OPTION_AFTER_PLANNING,
    OPTION_RESUME,
    OPTION_DRY_RUN,
    OPTION_RANGE,
    OPTION_MULTIPLEXING,
    OPTION_SAMPLING,
    OPTION_METHOD,
    OPTION_INTERVAL,
    OPTION_AIC_METRICS,
    OPTION_LAUNCH_COUNT,
    OPTION_LAUNCH_SKIP,
    OPTION_WARM_UP,
};

static const struct option known[] = {
    KS_PLANNING_OPTIONS,
    {"name", required_argument, NULL, 'n'},
    {"output-directory", required_argument, NULL, 'd'},
    {"kernel", required_argument, NULL, 'k'},
    {"kernel-iteration-range", required_argument, NULL, OPTION_RANGE},
    {"iteration-multiplexing", optional_argument, NULL, OPTION_MULTIPLEXING},
    {"pc-sampling", no_argument, NULL, OPTION_SAMPLING},
    {"pc-sampling-method", required_argument, NULL, OPTION_METHOD},
    {"pc-sampling-interval", required_argument, NULL, OPTION_INTERVAL},
    {"aic-metrics", required_argument, NULL, OPTION_AIC_METRICS},
    {"launch-count", required_argument, NULL, OPTION_LAUNCH_COUNT},
    {"launch-skip", required_argument, NULL, OPTION_LAUNCH_SKIP},
    {"warm-up", required_argument, NULL, OPTION_WARM_UP},
    {"overwrite", no_argument, NULL, OPTION_OVERWRITE},
    {"resume", no_argument, NULL, OPTION_RESUME},
    {"dry-run", no_argument, NULL, OPTION_DRY_RUN},
    {"verbose", no_argument, NULL, 'V'},
    {"output", required_argument, NULL, 'o'},
    {"help", no_argument, NULL, 'h'},
    {0},
};

static int take_multiplexing(struct ks_profile_options *o, int argc, char **argv,
                             struct ks_error *err)
{
    static const char *const policies[] = {"kernel", "kernel_launch_params", NULL};

    if (!optarg && optind < argc && argv[optind][0] != '-')
        optarg = argv[optind++];
    o->multiplexing = optarg ? optarg : policies[0];
    return optarg && ks_option_choice("--iteration-multiplexing", policies, err) < 0 ? -1 : 0;
}

static int take_interval(struct ks_profile_options *o, struct ks_error *err)
{
    if (ks_option_number("--pc-sampling-interval", (uint64_t)1 << 31, &o->sampling_interval, err))
        return -1;
    return o->sampling_interval ? 0 : ks_fail(err, "--pc-sampling-interval cannot be 0");
}

static int take_count(const char *option, uint64_t least, uint64_t most, const char **text,
                      struct ks_error *err)
{
    uint64_t count;

    *text = optarg;
    if (ks_option_number(option, most, &count, err))
        return -1;
    return count < least ? ks_fail(err, "%s cannot be 0", option) : 0;
}

static int take(struct ks_profile_options *o, int option, int argc, char **argv,
                struct ks_error *err)
{
    o->sampling |= option >= OPTION_SAMPLING && option <= OPTION_INTERVAL;
    if (option == KS_OPTION_CONFIG_DIR)
        KS_PUSH(o->config_dirs, optarg);
    switch (option) {
    case 'n':
        o->place.name = optarg;
        return 0;
    case 'd':
        o->place.directory = optarg;
        return 0;
    case 'o':
        o->output = optarg;
        return 0;
    case 'k':
    case OPTION_RANGE:
        ks_option_words(argc, argv, option == 'k' ? &o->kernels : &o->ranges);
        return 0;
    case OPTION_MULTIPLEXING:
        return take_multiplexing(o, argc, argv, err);
    case OPTION_METHOD:
        o->sampling_method = optarg;
        return 0;
    case OPTION_INTERVAL:
        return take_interval(o, err);
    case OPTION_AIC_METRICS:
        o->aic_metrics = optarg;
        return 0;
    case OPTION_LAUNCH_COUNT:
        return take_count("--launch-count", 1, KS_MSPROF_LAUNCH_LIMIT, &o->launch_count, err);
    case OPTION_LAUNCH_SKIP:
        return take_count("--launch-skip", 0, KS_MSPROF_SKIP_LIMIT, &o->launch_skip, err);
    case OPTION_WARM_UP:
        return take_count("--warm-up", 0, KS_MSPROF_WARM_UP_LIMIT, &o->warm_up, err);
    default:
        o->overwrite |= option == OPTION_OVERWRITE;
        o->resume |= option == OPTION_RESUME;
        o->dry_run |= option == OPTION_DRY_RUN;
        o->verbose |= option == 'V';
        o->help |= option == 'h';
        return ks_planning_option(&o->planning, option, argc, argv, err);
    }
}

static int parse(struct ks_profile_options *o, int argc, char **argv, struct ks_error *err)
{
    ks_words *list = NULL; /* that a further word belongs to, though a file has that name */

    for (int option; (option = ks_option_next(argc, argv, "n:d:k:b:o:Vh", known, err)) > 0;) {
        if (option == KS_OPTION_OPERAND && !list)
            return ks_fail(err, "put `--` before the command: kernscope profile -- %s", optarg);
        if (option == KS_OPTION_OPERAND)
            KS_PUSH(*list, optarg);
        else if (take(o, option, argc, argv, err))
            return -1;
        else
            list = option == 'k' ? &o->kernels : option == 'b' ? &o->planning.blocks : NULL;
    }
    o->command = (const char *const *)argv + optind;
    if (!*o->command && !o->help && !o->planning.list_sets)
        return ks_fail(err,
                       "give the command to profile after `--`; see `kernscope profile --help`");
    if (!o->place.name && *o->command)
        o->place.name = ks_path_name(*o->command);
    ks_place_find_rank(&o->place);
    return 0;
}

int ks_profile_options_job(struct ks_profile_options *o, struct ks_job *job, struct ks_error *err)
{
    char *program = ks_program_find(*o->command);
    bool found = program;

    free(program);
    if (!found && !o->dry_run)
        return ks_fail(err, "cannot run '%s': %s", *o->command,
                       strchr(*o->command, '/')
                           ? "there is no such executable file"
                           : "it is not on $PATH; for one here, write ./ first");
    o->folder = ks_place_folder(&o->place, o->place.rank, err);
    job->folder =
        (struct ks_folder){.path = o->folder, .overwrite = o->overwrite, .resume = o->resume};
    job->place = &o->place;
    job->say = ks_say;
    job->verbose = o->verbose;
    job->stdout_to_stderr =
        o->planning.format != KS_PLAN_TEXT && (!o->output || !strcmp(o->output, "-"));
    job->show_progress = o->verbose || (isatty(STDERR_FILENO) && o->place.rank <= 0);
    return o->folder ? 0 : -1;
}

static enum ks_exit run_analyze(const struct ks_profile_options *o, struct ks_error *err)
{
    static const char *const formats[] = {"text", "json", "csv"};
    struct ks_command analyze = {0};

    ks_command_add(&analyze, "analyze");
    ks_command_add(&analyze, "--path=%s", o->folder);
    ks_command_add(&analyze, "--format=%s", formats[o->planning.format]);
    if (o->output)
        ks_command_add(&analyze, "--output=%s", o->output);
    KS_EACH (folder, o->config_dirs)
        ks_command_add(&analyze, "--config-dir=%s", *folder);
    KS_PUSH(analyze.words, NULL);
    optind = 0;

    enum ks_exit status = ks_command_analyze_alone((int)analyze.words.count - 1, analyze.words.at,
                                                   o->place.relayed, err);
    ks_command_free(&analyze);
    return status;
}

static enum ks_exit summarise(const struct ks_profile_options *o, struct ks_error *err)
{
    ks_say("the profile is in %s", o->folder);
    if (o->place.rank > 0)
        return KS_EXIT_DONE; /* one summary is enough */

    enum ks_exit status = run_analyze(o, err);
    if (status != KS_EXIT_BAD_INPUT || o->place.rank == KS_NO_RANK)
        return status;
    /* Rank 0 may have used no GPU, and its failure would have the launcher end the others. */
    ks_say("%s", err->text);
    return KS_EXIT_DONE;
}

static enum ks_exit profile(struct ks_profile_options *o, struct ks_buf *out, struct ks_error *err)
{
    if (o->help) {
        ks_buf_puts(out, help);
    } else {
        ks_signals_hold();

        int status =
            (ks_profile_is_for_ascend(o) ? ks_profile_ascend : ks_profile_amd)(o, out, err);
        if (status && ks_interrupted()) /* the signal ends the process before main can say this */
            ks_say("%s", err->text);
        ks_signals_release();
        if (status)
            return KS_EXIT_BAD_INPUT;
    }
    if (!o->help && !o->dry_run && !o->planning.list_sets)
        return summarise(o, err);
    return ks_file_write(o->output, ks_buf_view(out), err) ? KS_EXIT_BAD_INPUT : KS_EXIT_DONE;
}

enum ks_exit ks_command_profile(int argc, char **argv, struct ks_error *err)
{
    struct ks_profile_options o = {0};
    struct ks_buf out = {0};

    ks_planning_init(&o.planning);

    enum ks_exit status = parse(&o, argc, argv, err) ? KS_EXIT_BAD_INPUT : profile(&o, &out, err);
    ks_buf_free(&out);
    ks_planning_free(&o.planning);
    free(o.kernels.at);
    free(o.ranges.at);
    free(o.config_dirs.at);
    free(o.folder);
    return status;
}
