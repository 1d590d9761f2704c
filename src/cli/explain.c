/* kernscope explain */
#include <stdio.h>
#include <unistd.h>

#include "cli/analyze_options.h"
#include "report/explain.h"

static const char usage[] =
    "usage: kernscope explain METRIC... [--arch ARCH | -p PATH] [OPTION...]\n"
    "\n"
    "Prints a metric's meaning, unit, formula, counters and peak. METRIC is a key or an id, such "
    "as\n"
    "l2.hit_rate or 17.1.2, or a whole table or panel. It may also be a rule, a term, or a unit\n"
    "of the summary, such as lds_bank_conflicts, hbm_bytes or hbm_load.\n"
    "\n"
    "      --arch ARCH       as on this chip; by default, as on most of each vendor's\n"
    "  -p, --path PATH       with its value in this profile, and its operands and their passes;\n"
    "                        -k, -d, --gpu-id, -n and --specs-correction work as in `analyze`\n"
    "      --config-dir DIR  with your own metrics\n"
    "      --format F        text (default), json or csv\n"
    "  -o, --output FILE     instead of standard output\n";

enum { ARCH = KS_OPTION_OWN };

struct job {
    struct ks_analyze_options options;
    const char *arch;
    ks_words others; /* what was named besides metrics */
    struct ks_explanations found;
};

static int take(void *context, int option, struct ks_error *err)
{
    struct job *job = context;

    (void)err;
    if (option == ARCH)
        job->arch = optarg;
    else
        KS_PUSH(job->options.blocks, optarg);
    return 0;
}

/* A profile gives values to metrics. To rules, loads and terms, it gives just the chip. */
static int find_in_profiles(struct job *job, struct ks_error *err)
{
    struct ks_analyze_options *o = &job->options;
    size_t metrics = 0;

    KS_EACH (word, o->blocks)
        if (ks_names_no_metric(&o->catalog, *word))
            KS_PUSH(job->others, *word);
        else
            o->blocks.at[metrics++] = *word;
    o->blocks.count = metrics;
    o->alone = true;
    o->request.detail = metrics ? KS_DETAIL_METRICS : KS_DETAIL_NONE;
    if (ks_analyze_paths(o, err))
        return -1;
    KS_EACH (run, o->runs) {
        if (ks_explain_run(&job->found, *run, err))
            return -1;
        KS_EACH (word, job->others) {
            size_t before = job->found.count;

            ks_explain_name(&job->found, &(*run)->chip, *word);
            if (job->found.count == before)
                return ks_fail(err, "%s has no rule, unit or term '%s'", (*run)->chip.arch, *word);
        }
    }
    return 0;
}

static int find(struct job *job, struct ks_error *err)
{
    struct ks_analyze_options *o = &job->options;

    if (!o->blocks.count)
        return ks_fail(err, "name a metric, such as l2.hit_rate; `kernscope analyze --list-metrics "
                            "ARCH` lists them");
    if (job->arch && o->paths.count)
        return ks_fail(err, "give --arch or -p, not both: a profile names its own chip");
    if (o->paths.count && find_in_profiles(job, err))
        return -1;
    KS_EACH (word, o->blocks)
        if (!o->paths.count && ks_explain(&job->found, &o->catalog, job->arch, *word, err))
            return access(*word, F_OK)
                       ? -1
                       : ks_fail(err, "to explain with a profile, write -p %s", *word);
    return job->found.count ? 0 : ks_fail(err, "'%s' has no metric to explain", o->blocks.at[0]);
}

static int explain(struct job *job, struct ks_error *err)
{
    static ks_explain_view_fn *const views[] = {
        [KS_FORMAT_TEXT] = ks_explain_text,
        [KS_FORMAT_JSON] = ks_explain_json,
        [KS_FORMAT_CSV] = ks_explain_csv,
    };
    struct ks_analyze_options *o = &job->options;
    struct ks_output out;

    if (o->format >= KS_COUNT(views))
        return ks_fail(err, "explain writes text, json or csv");
    if (find(job, err) || ks_analyze_open_output(o, &out, err))
        return -1;
    views[o->format](&out.buf, &job->found, &o->view);
    return ks_output_commit(&out, err);
}

enum ks_exit ks_command_explain(int argc, char **argv, struct ks_error *err)
{
    static const struct option options[] = {{"arch", required_argument, NULL, ARCH}, {0}};
    struct job job = {0};
    struct ks_own_options own = {options, take, &job, .takes_operands = true};
    int status = ks_analyze_options_parse(&job.options, argc, argv, &own, err);

    if (!status && job.options.help)
        fputs(usage, stdout);
    else if (!status)
        status = explain(&job, err);
    ks_explanations_free(&job.found);
    free(job.others.at);
    ks_analyze_options_free(&job.options);
    return status ? KS_EXIT_BAD_INPUT : KS_EXIT_DONE;
}
