/* `kernscope plan`: prints the passes for some metrics, and can write them as files. */
#include "base/output.h"
#include "cli/planning.h"
#include "collect/pass_files.h"

static const char help[] =
    "usage: kernscope plan --arch ARCH [OPTION...]\n\n"
    "Shares hardware counters out among passes, so that each ratio comes from one "
    "run.\n\n" KS_PLANNING_HELP "\n"
    "  --l2-channels N      for a partitioned or smaller device (default: the chip's most)\n"
    "  --format FORMAT      text, json or csv\n"
    "  -o, --output DIR     also write the passes and their definitions, for rocprofv3\n";

enum { OPTION_CHANNELS = KS_OPTION_AFTER_PLANNING };

struct options {
    struct ks_planning planning;
    const char *folder;
    uint64_t channels;
    bool help;
};

static int parse(struct options *o, int argc, char **argv, struct ks_error *err)
{
    static const struct option known[] = {
        KS_PLANNING_OPTIONS,
        {"l2-channels", required_argument, NULL, OPTION_CHANNELS},
        {"output", required_argument, NULL, 'o'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    int status = 0;

    for (int option; !status && (option = ks_option_next(argc, argv, "b:o:h", known, err)) > 0;) {
        if (option == KS_OPTION_OPERAND)
            status = ks_fail(err, "unexpected '%s'; see `kernscope plan --help`", optarg);
        else if (option == OPTION_CHANNELS)
            status = ks_option_number("--l2-channels", UINT16_MAX, &o->channels, err);
        else if (option == 'o')
            o->folder = optarg;
        else if (option == 'h')
            o->help = true;
        else
            status = ks_planning_option(&o->planning, option, argc, argv, err);
    }
    if (!status && optind < argc)
        return ks_fail(err, "`plan` runs no command; `kernscope profile` does");
    return status;
}

static int describe(struct options *o, struct ks_buf *out, struct ks_error *err)
{
    struct ks_planning *planning = &o->planning;

    if (o->help) {
        ks_buf_puts(out, help);
        return 0;
    }
    if (ks_planning_load(planning, planning->arch, err))
        return -1;
    if (planning->list_sets) {
        ks_report_sets(out, &planning->chip, planning->format);
        return 0;
    }
    if (ks_planning_make(planning, (unsigned)o->channels, err) ||
        (o->folder && ks_pass_files_write(&planning->plan, o->folder, KS_PASS_TEXT | KS_PASS_JSON,
                                          &(struct ks_strset){0}, err)))
        return -1;
    ks_report_plan(out, &planning->plan, planning->format);
    if (o->folder && planning->format == KS_PLAN_TEXT)
        ks_report_plan_usage(out, &planning->plan, o->folder);
    return 0;
}

enum ks_exit ks_command_plan(int argc, char **argv, struct ks_error *err)
{
    struct options o = {0};
    struct ks_buf out = {0};

    ks_planning_init(&o.planning);

    bool failed = parse(&o, argc, argv, err) || describe(&o, &out, err) ||
                  ks_file_write(NULL, ks_buf_view(&out), err);
    ks_buf_free(&out);
    ks_planning_free(&o.planning);
    return failed ? KS_EXIT_BAD_INPUT : KS_EXIT_DONE;
}
