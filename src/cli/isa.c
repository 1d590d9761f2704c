/* `kernscope isa`: reports on listings, code objects and cubins, or on a corpus of pairs. */
#include <unistd.h>

#include "cli/cli.h"
#include "report/isa/isa.h"

static const char help[] =
    "usage: kernscope isa [OPTION...] FILE...\n\n"
    "Shows what the compiler made of a kernel: instruction mix, loops, live registers, spills\n"
    "and occupancy. A FILE is AMDGPU assembly, SASS, a code object or a cubin; - is standard\n"
    "input. Two files are compared side by side.\n\n"
    "  --listing            annotate every instruction\n"
    "  -k, --kernel TEXT    only functions whose name contains TEXT; repeatable\n"
    "  --arch ARCH          the chip, for code that names none; once for each vendor\n"
    "  --group-size N       work-items in a work-group, or threads in a block\n"
    "  --dynamic-lds BYTES  LDS or shared memory that the launch adds; may be 0\n"
    "  --pairs              FILE is CSV or JSON Lines with the columns sass and rdna\n"
    "  --config-dir DIR     with your own rules, opcodes and chips\n"
    "  --format FORMAT      text, json, csv, html, or dot for Graphviz\n"
    "  -o, --output FILE    write there, and not to standard output\n";

enum { GROUP_LIMIT = 1024, SHARED_LIMIT = 1 << 24 };
enum { ARCH = KS_OPTION_LONG, GROUP_SIZE, DYNAMIC_LDS, FORMAT, LISTING, PAIRS, CONFIG_DIR };

static const char *const format_names[] = {"text", "json", "csv", "html", "dot", NULL};

static const struct {
    ks_isa_report_fn *files;
    const struct ks_pairs_report *pairs;
} formats[] = {
    {ks_isa_write_text, &ks_pairs_text},
    {ks_isa_write_json, &ks_pairs_json},
    {ks_isa_write_csv, &ks_pairs_csv},
    {ks_isa_write_html, NULL},
    {ks_isa_write_dot, NULL},
};

struct options {
    struct ks_catalog catalog;
    struct ks_isa_options analysis;
    struct ks_isa_view view;
    ks_words paths, names, arches;
    const char *output;
    int format; /* -1 until it is known */
    bool pairs, help;
};

static int take_option(struct options *o, int option, struct ks_error *err)
{
    uint64_t number = 0;

    switch (option) {
    case KS_OPTION_OPERAND:
        KS_PUSH(o->paths, optarg);
        return 0;
    case 'k':
        KS_PUSH(o->names, optarg);
        return 0;
    case ARCH:
        KS_PUSH(o->arches, optarg);
        return 0;
    case GROUP_SIZE:
        if (ks_option_number("--group-size", GROUP_LIMIT, &number, err))
            return -1;
        o->analysis.group_size = (unsigned)number;
        return number ? 0 : ks_fail(err, "--group-size must be at least 1");
    case DYNAMIC_LDS:
        if (ks_option_number("--dynamic-lds", SHARED_LIMIT, &number, err))
            return -1;
        o->analysis.dynamic_shared = (int)number;
        return 0;
    case CONFIG_DIR:
        return ks_option_config_dir(&o->catalog, optarg, err);
    case FORMAT:
        o->format = ks_option_choice("--format", format_names, err);
        return o->format < 0 ? -1 : 0;
    case 'o':
        o->output = optarg;
        return 0;
    default:
        o->view.listing |= option == LISTING;
        o->pairs |= option == PAIRS;
        o->help |= option == 'h';
        return option == KS_OPTION_ERROR ? -1 : 0;
    }
}

static int parse(struct options *o, int argc, char **argv, struct ks_error *err)
{
    static const struct option known[] = {
        {"arch", required_argument, NULL, ARCH},
        {"group-size", required_argument, NULL, GROUP_SIZE},
        {"block-size", required_argument, NULL, GROUP_SIZE},
        {"dynamic-lds", required_argument, NULL, DYNAMIC_LDS},
        {"dynamic-shared", required_argument, NULL, DYNAMIC_LDS},
        {"format", required_argument, NULL, FORMAT},
        {"listing", no_argument, NULL, LISTING},
        {"pairs", no_argument, NULL, PAIRS},
        {"config-dir", required_argument, NULL, CONFIG_DIR},
        {"kernel", required_argument, NULL, 'k'},
        {"output", required_argument, NULL, 'o'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };

    for (int option; (option = ks_option_next(argc, argv, "k:o:h", known, err)) != KS_OPTION_END;)
        if (take_option(o, option, err))
            return -1;
    while (optind < argc)
        KS_PUSH(o->paths, argv[optind++]);
    if (o->format < 0)
        o->format = ks_format_of_output(o->output, format_names);
    return 0;
}

static int check(struct options *o, struct ks_error *err)
{
    if (!o->paths.count)
        return ks_fail(err, "name a file of GPU code; see `kernscope isa --help`");
    if (o->pairs && !formats[o->format].pairs)
        return ks_fail(err, "--pairs writes text, json or csv, not %s", format_names[o->format]);
    if (o->pairs && o->names.count)
        return ks_fail(err, "-k does not apply to --pairs, which takes every row");
    if (o->pairs && o->view.listing && formats[o->format].pairs != &ks_pairs_json)
        return ks_fail(err, "with --pairs, --listing needs --format json");
    KS_EACH (arch, o->arches) {
        struct ks_limits limits;

        if (ks_limits_load(&limits, &o->catalog, *arch, err))
            return ks_fail_within(err, "--arch");
        o->analysis.arch[limits.isa] = limits.arch;
    }
    return 0;
}

static int report_files(struct options *o, struct ks_output *out, struct ks_error *err)
{
    struct ks_isa_files files = {.analyser = {.catalog = &o->catalog, .options = &o->analysis}};
    int status =
        ks_isa_files_load(&files, o->paths.at, o->paths.count, o->names.at, o->names.count, err);

    if (!status)
        formats[o->format].files(out, &files, &o->view);
    ks_isa_files_free(&files);
    return status;
}

static int report_pairs(struct options *o, struct ks_output *out, struct ks_error *err)
{
    const struct ks_pairs_report *report = formats[o->format].pairs;
    struct ks_pairs_summary summary;
    struct ks_pairs_job job = {
        .catalog = &o->catalog,
        .options = &o->analysis,
        .paths = o->paths.at,
        .path_count = o->paths.count,
        .write = report->write,
        .context = &o->view,
        .output = out,
        .progress = isatty(out->fd) ? NULL : ks_progress_start("Reading pairs"),
    };

    report->begin(&out->buf, &o->view);

    int status = ks_pairs_run(&job, &summary, err);
    ks_progress_finish(job.progress);
    if (!status && report->end)
        report->end(&out->buf, &summary, &o->view);
    ks_pairs_summary_free(&summary);
    return status;
}

static int run(struct options *o, struct ks_error *err)
{
    struct ks_output out;

    if (o->help)
        return ks_file_write(NULL, ks_str_of(help), err);
    if (check(o, err) || ks_output_open(&out, o->output, err))
        return -1;
    o->view.term = ks_term_detect(out.fd);
    if (!(o->pairs ? report_pairs : report_files)(o, &out, err))
        return ks_output_commit(&out, err);
    ks_output_abandon(&out);
    return -1;
}

enum ks_exit ks_command_isa(int argc, char **argv, struct ks_error *err)
{
    struct options o = {.analysis.dynamic_shared = KS_UNSTATED, .format = -1};

    ks_catalog_init(&o.catalog);

    bool failed = parse(&o, argc, argv, err) || run(&o, err);
    ks_catalog_free(&o.catalog);
    free(o.paths.at);
    free(o.names.at);
    free(o.arches.at);
    return failed ? KS_EXIT_BAD_INPUT : KS_EXIT_DONE;
}
