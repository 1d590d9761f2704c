/* kernscope compare */
#include "cli/compare.h"

#include <stdio.h>
#include <unistd.h>

static const char usage[] =
    "usage: kernscope compare BASE NEW... [OPTION...]\n"
    "       kernscope compare PATH -k BASE_KERNEL -k NEW_KERNEL [OPTION...]\n"
    "\n"
    "Kernels pair by name and metrics by key. The largest changes come first.\n"
    "\n"
    "Checks: exit 1 if a kernel fails one, else 3 if a kernel, a value or a rank is missing\n"
    "      --max-slowdown PERCENT  fail if a kernel's median time grows by more\n"
    "      --fail-if CONDITION     fail if it is true of a kernel of NEW; may be repeated:\n"
    "                              'l2.hit_rate<50', 'launch.duration:max>=2e6',\n"
    "                              'change(inst.vector)>10' (percent, from BASE)\n"
    "\n"
    "What to compare\n"
    "  -k K...  -d N...  --gpu-id N...  --rank N...\n"
    "                              as for `analyze`; given once for each path, each has its own\n"
    "  -b, --block B...            these panels, tables or metrics\n"
    "      --all                   every panel\n"
    "      --per-kernel            the metrics of each kernel\n"
    "\n"
    "How to show it\n"
    "      --format F              text (default), json, csv or html\n"
    "  -o, --output FILE           instead of standard output\n"
    "\n"
    "-n, -t, --decimal, --max-stat-num, --specs-correction and --config-dir are as for "
    "`analyze`.\n";

enum { MAX_SLOWDOWN = KS_OPTION_OWN, FAIL_IF };

struct command {
    struct ks_analyze_options options;
    ks_checks checks;
};

static int take(void *context, int option, struct ks_error *err)
{
    struct command *c = context;
    struct ks_check check;

    if ((option == FAIL_IF ? ks_check_parse : ks_check_parse_slowdown)(&check, optarg,
                                                                       &c->options.arena, err))
        return -1;
    KS_PUSH(c->checks, check);
    return 0;
}

void ks_compare_request(struct ks_analyze_options *o)
{
    bool lists_every_metric =
        o->view.panels || o->format == KS_FORMAT_JSON || o->format == KS_FORMAT_CSV;
    bool reads_kernels =
        o->format != KS_FORMAT_CSV || o->view.per_kernel || o->request.checked.count;

    o->request.detail = KS_DETAIL_METRICS;
    o->request.skips_channels = !lists_every_metric;
    o->request.detailed_kernels = reads_kernels ? SIZE_MAX : 0;
}

int ks_compare_runs(struct ks_analyze_options *o, const ks_checks *checks, struct ks_error *err)
{
    bool each_side = o->kernels.count == o->paths.count || o->launches.count == o->paths.count;

    o->view.comparisons = KS_ARENA_NEW(&o->arena, struct ks_checked, o->runs.count);
    for (size_t i = 1; i < o->runs.count; i++) {
        struct ks_checked *checked = &o->view.comparisons[o->view.comparison_count++];

        ks_compare(&checked->comparison, o->runs.at[0], o->runs.at[i], each_side);
        if (ks_checks_run(checked, checks, err))
            return -1;
    }
    return 0;
}

int ks_compare_write(struct ks_output *out, const struct ks_analyze_options *o,
                     struct ks_error *err)
{
    static ks_compare_report_fn *const reports[] = {
        [KS_FORMAT_TEXT] = ks_compare_text,
        [KS_FORMAT_JSON] = ks_compare_json,
        [KS_FORMAT_CSV] = ks_compare_csv,
        [KS_FORMAT_HTML] = ks_compare_html,
    };

    return reports[o->format](out, o->view.comparisons, o->view.comparison_count, &o->view, err);
}

static int check_usage(struct command *c, struct ks_error *err)
{
    struct ks_analyze_options *o = &c->options;

    if (o->paths.count == 1 && (o->kernels.count == 2 || o->launches.count == 2 ||
                                o->devices.count == 2 || o->ranks.count == 2))
        KS_PUSH(o->paths, o->paths.at[0]);
    if (o->paths.count < 2)
        return ks_fail(err,
                       "name two profiles, or one and two of its kernels with `-k A -k B`; see "
                       "`kernscope compare --help`");
    if (o->format == KS_FORMAT_DB)
        return ks_fail(err, "compare writes text, json, csv or html; for one database of several "
                            "runs, use `kernscope analyze BASE NEW --format db`");
    if (o->view.per_dispatch || o->view.list_launches || o->list_metrics)
        return ks_fail(err, "--per-dispatch, --list-stats and --list-metrics belong to `analyze`; "
                            "`-d A -d B` compares two launches");
    return 0;
}

static int check_chips(const struct ks_analyze_options *o, struct ks_error *err)
{
    KS_EACH (run, o->runs) {
        if (!(*run)->ranks || (*run)->ranks->chips == 1)
            continue;

        struct ks_buf ranks = {0};
        ks_buf_pooled_ranks(&ranks, (*run)->ranks);
        ks_error_set(err, "%s ran on different chips, with %s on %s; choose one chip with --rank",
                     (*run)->request.path, ks_buf_text(&ranks), (*run)->chip.arch);
        ks_buf_free(&ranks);
        return -1;
    }
    return 0;
}

static int compare(struct command *c, struct ks_error *err)
{
    struct ks_analyze_options *o = &c->options;
    struct ks_output out;

    KS_EACH (check, c->checks) {
        if (check->key)
            KS_PUSH(o->request.checked, check->key);
        if (check->key && o->blocks.count)
            KS_PUSH(o->blocks, check->key);
    }
    ks_compare_request(o);
    if (check_usage(c, err) || ks_analyze_paths(o, err) || check_chips(o, err) ||
        ks_compare_runs(o, &c->checks, err) || ks_analyze_open_output(o, &out, err))
        return -1;
    if (!ks_compare_write(&out, o, err))
        return ks_output_commit(&out, err);
    ks_output_abandon(&out);
    return -1;
}

/* Unless the report is in plain view, a log gets the first reason too. */
static enum ks_exit conclude(const struct ks_analyze_options *o)
{
    const struct ks_view *view = &o->view;
    bool seen = o->format == KS_FORMAT_TEXT && !o->output && !o->relayed && isatty(STDOUT_FILENO);
    enum ks_outcome outcome = KS_PASSED;

    for (size_t i = 0; i < view->comparison_count; i++) {
        KS_EACH (result, view->comparisons[i].results) {
            const struct ks_objection *first = result->objections.at;

            outcome = KS_MAX(outcome, result->outcome);
            if (result->objections.count && !seen)
                ks_say("%s %s for %zu of %zu kernels, such as %.200s: %s", result->check->text,
                       result->outcome == KS_FAILED ? "failed" : "cannot be decided",
                       result->counts[result->outcome], view->comparisons[i].comparison.pairs.count,
                       ks_match_name(first->pair), first->reason);
        }
    }
    return outcome == KS_FAILED      ? KS_EXIT_CHECK_FAILED
           : outcome == KS_UNDECIDED ? KS_EXIT_UNDECIDED
                                     : KS_EXIT_DONE;
}

enum ks_exit ks_command_compare(int argc, char **argv, struct ks_error *err)
{
    static const struct option options[] = {
        {"max-slowdown", required_argument, NULL, MAX_SLOWDOWN},
        {"fail-if", required_argument, NULL, FAIL_IF},
        {0},
    };
    struct command c = {0};
    enum ks_exit status = KS_EXIT_BAD_INPUT;

    if (ks_analyze_options_parse(&c.options, argc, argv,
                                 &(struct ks_own_options){options, take, &c, false}, err)) {
        status = KS_EXIT_BAD_INPUT;
    } else if (c.options.help) {
        fputs(usage, stdout);
        status = KS_EXIT_DONE;
    } else if (!compare(&c, err)) {
        status = conclude(&c.options);
    } else if (c.options.helped) {
        status = KS_EXIT_DONE;
    } else if (err->missing_kernel && c.checks.count) {
        ks_say("%s", err->text);
        status = KS_EXIT_UNDECIDED;
    }
    free(c.checks.at);
    ks_analyze_options_free(&c.options);
    return status;
}
