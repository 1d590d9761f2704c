#include "cli/analyze_options.h"

#include <fnmatch.h>
#include <unistd.h>

#include "analysis/checks.h"
#include "base/path.h"
#include "cli/team.h"
#include "import/rank_folders.h"

enum {
    GPU_ID = KS_OPTION_LONG,
    RANK,
    FORMAT,
    OUTPUT_FORMAT,
    ALL,
    PER_KERNEL,
    PER_DISPATCH,
    DECIMAL,
    MAX_STAT_NUM,
    LIST_STATS,
    LIST_METRICS,
    SPECS_CORRECTION,
    CONFIG_DIR,
};

static const struct option shared_options[] = {
    {"path", required_argument, NULL, 'p'},
    {"kernel", required_argument, NULL, 'k'},
    {"dispatch", required_argument, NULL, 'd'},
    {"gpu-id", required_argument, NULL, GPU_ID},
    {"rank", required_argument, NULL, RANK},
    {"block", required_argument, NULL, 'b'},
    {"normal-unit", required_argument, NULL, 'n'},
    {"time-unit", required_argument, NULL, 't'},
    {"output", required_argument, NULL, 'o'},
    {"format", required_argument, NULL, FORMAT},
    {"output-format", required_argument, NULL, OUTPUT_FORMAT},
    {"all", no_argument, NULL, ALL},
    {"per-kernel", no_argument, NULL, PER_KERNEL},
    {"per-dispatch", no_argument, NULL, PER_DISPATCH},
    {"decimal", required_argument, NULL, DECIMAL},
    {"max-stat-num", required_argument, NULL, MAX_STAT_NUM},
    {"list-stats", no_argument, NULL, LIST_STATS},
    {"list-metrics", optional_argument, NULL, LIST_METRICS},
    {"list-available-metrics", no_argument, NULL, LIST_METRICS},
    {"specs-correction", required_argument, NULL, SPECS_CORRECTION},
    {"config-dir", required_argument, NULL, CONFIG_DIR},
    {"help", no_argument, NULL, 'h'},
};

static const char *const formats[] = {"text", "json", "csv", "html", "db", NULL};

static void add_use(ks_option_uses *uses, int argc, char **argv)
{
    ks_words words = {0};

    ks_option_words(argc, argv, &words);
    KS_PUSH(*uses, words);
}

static int take_format(struct ks_analyze_options *o, int option, struct ks_error *err)
{
    bool upstream_text =
        option == OUTPUT_FORMAT && (!strcmp(optarg, "stdout") || !strcmp(optarg, "txt"));
    int format = upstream_text ? KS_FORMAT_TEXT : ks_option_choice("--format", formats, err);

    o->format = (enum ks_format)format;
    o->format_given = true;
    return format < 0 ? -1 : 0;
}

static int take_unit(struct ks_analyze_options *o, int option, struct ks_error *err)
{
    static const char *const normal[] = {"per_kernel", "per_wave", "per_cycle", "per_second", NULL};
    static const char *const time[] = {"s", "ms", "us", "ns", NULL}; /* as in ks_time_units */
    int choice =
        option == 'n' ? ks_option_choice("-n", normal, err) : ks_option_choice("-t", time, err);

    if (choice < 0)
        return -1;
    if (option == 'n')
        o->request.unit = normal[choice];
    else
        o->view.time_unit = &ks_time_units[choice];
    return 0;
}

static int take_number(struct ks_analyze_options *o, int option, struct ks_error *err)
{
    uint64_t number = 0;
    int status = option == DECIMAL ? ks_option_number("--decimal", 17, &number, err)
                                   : ks_option_number("--max-stat-num", UINT32_MAX, &number, err);

    if (option == DECIMAL)
        o->view.decimals = (int)number;
    else
        o->view.max_kernels = number ? number : SIZE_MAX;
    return status;
}

static int take(struct ks_analyze_options *o, int option, int argc, char **argv,
                struct ks_error *err)
{
    switch (option) {
    case KS_OPTION_OPERAND:
    case 'p':
        KS_PUSH(o->paths, optarg);
        return 0;
    case 'k':
    case 'd':
    case GPU_ID:
        add_use(option == 'k'   ? &o->kernels
                : option == 'd' ? &o->launches
                                : &o->devices,
                argc, argv);
        return 0;
    case RANK:
        add_use(&o->ranks, argc, argv);
        return 0;
    case 'b':
        ks_option_words(argc, argv, &o->blocks);
        return 0;
    case 'n':
    case 't':
        return take_unit(o, option, err);
    case 'o':
        o->output = optarg;
        return 0;
    case FORMAT:
    case OUTPUT_FORMAT:
        return take_format(o, option, err);
    case DECIMAL:
    case MAX_STAT_NUM:
        return take_number(o, option, err);
    case SPECS_CORRECTION:
        o->request.corrections =
            o->request.corrections
                ? ks_arena_format(&o->arena, "%s,%s", o->request.corrections, optarg)
                : optarg;
        return 0;
    case CONFIG_DIR:
        return ks_option_config_dir(&o->catalog, optarg, err);
    case LIST_METRICS:
        o->list_metrics = true;
        o->list_arch = optarg ? optarg : ks_option_next_word(argc, argv);
        return 0;
    default:
        o->all |= option == ALL;
        o->help |= option == 'h';
        o->view.per_kernel |= option == PER_KERNEL;
        o->view.per_dispatch |= option == PER_DISPATCH;
        o->view.list_launches |= option == LIST_STATS;
        return option == KS_OPTION_ERROR ? -1 : 0;
    }
}

static const struct option *all_options(struct ks_arena *arena, const struct ks_own_options *own)
{
    size_t count = 0;

    while (own && own->options[count].name)
        count++;

    struct option *all = KS_ARENA_NEW(arena, struct option, KS_COUNT(shared_options) + count + 1);
    memcpy(all, shared_options, sizeof shared_options);
    for (size_t i = 0; i < count; i++)
        all[KS_COUNT(shared_options) + i] = own->options[i];
    return all;
}

int ks_analyze_options_parse(struct ks_analyze_options *o, int argc, char **argv,
                             const struct ks_own_options *own, struct ks_error *err)
{
    enum { DECIMALS = 2, KERNELS = 10 };

    *o = (struct ks_analyze_options){.request = {.catalog = &o->catalog, .unit = "per_kernel"},
                                     .view = {.decimals = DECIMALS}};
    ks_catalog_init(&o->catalog);
    optind = 0;

    const struct option *options = all_options(&o->arena, own);
    for (int option;
         (option = ks_option_next(argc, argv, "p:k:d:b:n:t:o:h", options, err)) != KS_OPTION_END;)
        if (own && (option >= KS_OPTION_OWN || (own->takes_operands && option == KS_OPTION_OPERAND))
                ? own->take(own->context, option, err)
                : take(o, option, argc, argv, err))
            return -1;
    while (optind < argc)
        KS_PUSH(o->paths, argv[optind++]);
    if (!o->format_given)
        o->format = (enum ks_format)ks_format_of_output(o->output, formats);
    o->view.panels = o->blocks.count || o->all;
    if (!o->view.max_kernels)
        o->view.max_kernels = o->view.list_launches ? SIZE_MAX : KERNELS;
    return 0;
}

static void free_uses(ks_option_uses *uses)
{
    KS_EACH (words, *uses)
        free(words->at);
    free(uses->at);
}

void ks_analyze_options_free(struct ks_analyze_options *o)
{
    for (size_t i = 0; i < o->view.comparison_count; i++)
        ks_checked_free(&o->view.comparisons[i]);
    KS_EACH (run, o->runs)
        ks_run_free(*run);
    free(o->runs.at);
    free(o->paths.at);
    free_uses(&o->kernels);
    free_uses(&o->launches);
    free_uses(&o->devices);
    free_uses(&o->ranks);
    free(o->blocks.at);
    free(o->request.checked.at);
    ks_catalog_free(&o->catalog);
    ks_arena_free(&o->arena);
}

/* An option given once for each path applies to each in turn; else all its uses apply to all. */
static ks_words words_for(struct ks_analyze_options *o, const ks_option_uses *uses, size_t path)
{
    ks_words all = {0};

    if (uses->count == o->paths.count)
        return uses->at[path];
    KS_EACH (words, *uses)
        all.capacity += words->count;
    all.at = KS_ARENA_NEW(&o->arena, const char *, all.capacity);
    KS_EACH (words, *uses)
        KS_EACH (word, *words)
            all.at[all.count++] = *word;
    return all;
}

int ks_analyze_paths(struct ks_analyze_options *o, struct ks_error *err)
{
    struct ks_request *requests = KS_ARENA_NEW(&o->arena, struct ks_request, o->paths.count);

    o->request.blocks = o->blocks;
    o->request.broken_down = o->view.per_kernel || o->view.per_dispatch;
    for (size_t i = 0; i < o->paths.count; i++) {
        requests[i] = o->request;
        requests[i].path = o->paths.at[i];
        requests[i].filter = (struct ks_filter){.kernels = words_for(o, &o->kernels, i),
                                                .launches = words_for(o, &o->launches, i),
                                                .devices = words_for(o, &o->devices, i)};
        requests[i].ranks = words_for(o, &o->ranks, i);
    }

    struct ks_team team = o->alone ? (struct ks_team){.size = 1} : ks_team_join();
    int status = ks_analyze(&o->runs, requests, o->paths.count, &team, err);

    if (!o->alone)
        ks_team_leave();
    o->relayed |= team.size > 1;
    o->helped = team.index != 0;
    return o->helped ? -1 : status;
}

static bool is_input(const struct ks_run *run, const char *path)
{
    const char *name = ks_path_name(path);
    bool read = !strcmp(name, "sysinfo.csv") || !strcmp(name, "roofline.csv") ||
                !ks_path_is_dir(run->request.path);

    KS_EACH (source, run->profile->sources)
        read |= !strcmp(name, ks_path_name(source->name));
    /* Any rank's files may have names of their own, so whatever could be a profile's is spared. */
    if (run->ranks)
        return !fnmatch("*.@(csv|gz|db|sqlite|rocpd|bin)", name, FNM_CASEFOLD | FNM_EXTMATCH) &&
               !access(path, F_OK) && ks_job_folder_holds(run->request.path, path);
    return read && ks_path_is_within(path, run->request.path);
}

/* A result that goes to a file or a script may hide that ranks are missing from it. */
static void tell_of_damage(const struct ks_analyze_options *o)
{
    KS_EACH (run, o->runs) {
        bool told = run > o->runs.at && run[-1]->request.path == (*run)->request.path;
        struct ks_buf text = {0};

        if (told || !(*run)->ranks || !(*run)->ranks->damaged.count)
            continue;
        ks_buf_damaged_ranks(&text, &(*run)->ranks->damaged);
        ks_say("%s: %s.", (*run)->request.path, ks_buf_text(&text));
        ks_buf_free(&text);
    }
}

int ks_analyze_open_output(struct ks_analyze_options *o, struct ks_output *out,
                           struct ks_error *err)
{
    KS_EACH (run, o->runs)
        if (o->output && is_input(*run, o->output))
            return ks_fail(err, "%s is part of the profile; give -o another name", o->output);
    if (ks_output_open(out, o->output, err))
        return -1;
    o->view.term = ks_term_detect(o->relayed ? -1 : out->fd);
    if (o->format != KS_FORMAT_TEXT || o->output)
        tell_of_damage(o);
    return 0;
}
