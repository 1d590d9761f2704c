/* kernscope analyze */
#include <stdio.h>
#include <unistd.h>

#include "cli/compare.h"
#include "report/html_data.h"

static const char usage[] =
    "usage: kernscope analyze PATH... [OPTION...]\n"
    "\n"
    "PATH is a profile's file or folder, recognised by its content. `-p PATH` does as well.\n"
    "Several are compared with the first, as by `kernscope compare`.\n"
    "\n"
    "What to look at\n"
    "  -k, --kernel K...         kernels, by index in the list by time or by part of the name\n"
    "  -d, --dispatch N...       launches, from 0 in launch order: 3, 5-9, '>20'\n"
    "      --gpu-id N...         devices, as the profile numbers them\n"
    "      --rank N...           ranks of a job, which is a folder of ranks' folders: 3, 0-7\n"
    "  -b, --block B...          panels, tables or metrics: 17, l2, 17.1, 17.1.2, l2.hit_rate;\n"
    "                            `counters` gives the raw counters\n"
    "      --all                 every panel\n"
    "      --per-kernel          the metrics of each kernel\n"
    "      --per-dispatch        the metrics of each launch\n"
    "      --list-stats          just the kernels and launches\n"
    "      --list-metrics [ARCH] the metrics of a chip, or of the profile's\n"
    "\n"
    "How to work it out\n"
    "  -n, --normal-unit U       per_kernel (default), per_wave, per_cycle or per_second\n"
    "      --specs-correction S  supply or replace specifications: max_sclk:2100,max_mclk:1300\n"
    "      --config-dir DIR      your own metrics and rules, or rocprof-compute's panel files\n"
    "\n"
    "How to show it\n"
    "      --format F            text (default), json, csv, html or db; also --output-format\n"
    "  -o, --output FILE         instead of standard output\n"
    "  -t, --time-unit U         s, ms, us or ns, for text; by default, whichever suits\n"
    "      --decimal N           places after the point, for text (2)\n"
    "      --max-stat-num N      kernels to list in text (10); 0 for all\n";

static const struct {
    ks_report_fn *report;
    ks_listing_fn *listing;
} formats[] = {
    [KS_FORMAT_TEXT] = {ks_report_text, ks_list_metrics_text},
    [KS_FORMAT_JSON] = {ks_report_json, ks_list_metrics_json},
    [KS_FORMAT_CSV] = {ks_report_csv, ks_list_metrics_csv},
    [KS_FORMAT_HTML] = {ks_report_html, NULL},
    [KS_FORMAT_DB] = {ks_report_db, NULL},
};

/* JSON has the comparison beside the runs; text and pages have it in their place. */
static bool compares(const struct ks_analyze_options *o)
{
    bool lists = o->view.list_launches || o->view.per_dispatch;

    /* A page holds one run, so a job's chips go side by side too. */
    if (o->format == KS_FORMAT_HTML && o->runs.count > 1)
        return true;
    return o->paths.count > 1 && !o->list_metrics &&
           (o->format == KS_FORMAT_JSON || o->format == KS_FORMAT_HTML ||
            (o->format == KS_FORMAT_TEXT && !lists));
}

static enum ks_detail detail_of(const struct ks_analyze_options *o)
{
    if (o->list_metrics)
        return KS_DETAIL_NONE;
    if (o->blocks.count || o->all)
        return KS_DETAIL_METRICS;
    if (o->view.list_launches && !o->view.per_kernel && !o->view.per_dispatch)
        return KS_DETAIL_NONE;
    return o->format == KS_FORMAT_TEXT && !compares(o) ? KS_DETAIL_SUMMARY : KS_DETAIL_METRICS;
}

static void complete_request(struct ks_analyze_options *o)
{
    struct ks_request *request = &o->request;

    request->detail = detail_of(o);
    request->panels_only = o->format == KS_FORMAT_TEXT || o->format == KS_FORMAT_CSV;
    if (compares(o))
        ks_compare_request(o);
    else if (o->view.per_kernel || o->format == KS_FORMAT_DB)
        request->detailed_kernels = SIZE_MAX;
    else if (o->format == KS_FORMAT_HTML)
        request->detailed_kernels = KS_PAGE_JOB_KERNELS;
}

static int list_metrics(struct ks_output *out, const struct ks_analyze_options *o,
                        struct ks_error *err)
{
    struct ks_chip named = {0};
    int status = o->list_arch ? ks_chip_load_listed(&named, &o->catalog, o->list_arch, err) : 0;

    if (!status)
        formats[o->format].listing(&out->buf, o->list_arch ? &named : &o->runs.at[0]->chip,
                                   &o->view);
    ks_chip_free(&named);
    return status;
}

static int report(struct ks_output *out, struct ks_analyze_options *o, struct ks_error *err)
{
    if (compares(o) && ks_compare_runs(o, &(ks_checks){0}, err))
        return -1;
    if (compares(o) && o->format != KS_FORMAT_JSON)
        return ks_compare_write(out, o, err);
    return formats[o->format].report(out, o->runs.at, o->runs.count, &o->view, err);
}

static int check_format(const struct ks_analyze_options *o, struct ks_error *err)
{
    if (o->list_metrics && !formats[o->format].listing)
        return ks_fail(err, "--list-metrics writes text, json or csv");
    return o->format == KS_FORMAT_DB && !o->output ? ks_db_refuse_terminal(STDOUT_FILENO, err) : 0;
}

static int analyze(struct ks_analyze_options *o, struct ks_error *err)
{
    struct ks_output out;

    if (!o->paths.count && !o->list_arch)
        return ks_fail(err, "name a profile's file or folder%s; see `kernscope analyze --help`",
                       o->list_metrics ? ", or a chip" : "");
    complete_request(o);
    if (check_format(o, err) || (!o->list_arch && ks_analyze_paths(o, err)) ||
        ks_analyze_open_output(o, &out, err))
        return -1;

    if (o->list_metrics ? list_metrics(&out, o, err) : report(&out, o, err)) {
        ks_output_abandon(&out);
        return -1;
    }
    /* A spreadsheet or a database has no place for the notes. */
    for (size_t i = 0;
         (o->format == KS_FORMAT_CSV || o->format == KS_FORMAT_DB) && i < o->runs.count; i++)
        KS_EACH (note, o->runs.at[i]->profile->notes)
            if (!ks_str_starts(ks_str_of(*note), KS_DAMAGED_RANKS)) /* said already */
                ks_say("%s: %s", o->runs.at[i]->request.path, *note);
    return ks_output_commit(&out, err);
}

static enum ks_exit command(int argc, char **argv, bool alone, bool relayed, struct ks_error *err)
{
    struct ks_analyze_options options;
    int status = ks_analyze_options_parse(&options, argc, argv, NULL, err);

    options.alone = alone;
    options.relayed = relayed;
    if (!status && options.help)
        fputs(usage, stdout);
    else if (!status)
        status = analyze(&options, err);
    ks_analyze_options_free(&options);
    return status && !options.helped ? KS_EXIT_BAD_INPUT : KS_EXIT_DONE;
}

enum ks_exit ks_command_analyze(int argc, char **argv, struct ks_error *err)
{
    return command(argc, argv, false, false, err);
}

enum ks_exit ks_command_analyze_alone(int argc, char **argv, bool relayed, struct ks_error *err)
{
    return command(argc, argv, true, relayed, err);
}
