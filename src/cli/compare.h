/* Comparing the runs that a command has analysed, which `analyze` shares with `compare`. */
#ifndef KS_CLI_COMPARE_H
#define KS_CLI_COMPARE_H

#include "cli/analyze_options.h"
#include "report/compare/compare.h"

/* Completes `options->request` with what comparing in the chosen format will need. */
void ks_compare_request(struct ks_analyze_options *options);

/* Compares each later run with the first, into `options->view.comparisons`. */
int ks_compare_runs(struct ks_analyze_options *options, const ks_checks *checks,
                    struct ks_error *err);

/* Writes those comparisons in the chosen format, which must not be a database. */
int ks_compare_write(struct ks_output *out, const struct ks_analyze_options *options,
                     struct ks_error *err);

#endif
