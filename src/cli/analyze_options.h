/* The options of `analyze`, which the other commands that read profiles share. */
#ifndef KS_CLI_ANALYZE_OPTIONS_H
#define KS_CLI_ANALYZE_OPTIONS_H

#include "analysis/runs.h"
#include "cli/cli.h"
#include "report/report.h"

enum ks_format { KS_FORMAT_TEXT, KS_FORMAT_JSON, KS_FORMAT_CSV, KS_FORMAT_HTML, KS_FORMAT_DB };

/* What one use of -k, -d, --gpu-id or --rank gave. */
typedef KS_VEC(ks_words) ks_option_uses;

struct ks_analyze_options {
    ks_words paths;
    ks_option_uses kernels;
    ks_option_uses launches;
    ks_option_uses devices;
    ks_option_uses ranks;
    ks_words blocks;
    struct ks_request request; /* what all paths have in common; the command completes it */
    bool alone;                /* other processes of an MPI job take no part */
    bool relayed; /* a launcher passes the output on, and its terminal is not the user's */
    bool helped;  /* this process only helped another, which has the results */
    bool all;
    bool help;
    bool list_metrics;
    const char *list_arch; /* NULL for the profile's */
    enum ks_format format;
    bool format_given;
    const char *output;
    struct ks_view view;

    struct ks_catalog catalog;
    ks_run_list runs;
    struct ks_arena arena;
};

/* A command's own options, with values from KS_OPTION_OWN up; `options` ends with a zero entry. */
enum { KS_OPTION_OWN = KS_OPTION_LONG + 100 };
struct ks_own_options {
    const struct option *options;
    int (*take)(void *context, int option, struct ks_error *err);
    void *context;
    bool takes_operands; /* which otherwise are paths */
};

/* `own` may be NULL. Call ks_analyze_options_free even if this fails. */
int ks_analyze_options_parse(struct ks_analyze_options *options, int argc, char **argv,
                             const struct ks_own_options *own, struct ks_error *err);
void ks_analyze_options_free(struct ks_analyze_options *options);

/* Analyses each path into `options->runs`. It also returns -1, with no error, once `helped`. */
int ks_analyze_paths(struct ks_analyze_options *options, struct ks_error *err);

/* Opens what -o names, unless the runs were read from it; and sizes the view to it. */
int ks_analyze_open_output(struct ks_analyze_options *options, struct ks_output *out,
                           struct ks_error *err);

#endif
