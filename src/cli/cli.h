/* The commands, and what they share: exit statuses, options and messages. */
#ifndef KS_CLI_CLI_H
#define KS_CLI_CLI_H

#include <getopt.h>
#include <stdint.h>

#include "base/mem.h"
#include "base/str.h"

enum ks_exit {
    KS_EXIT_DONE,
    KS_EXIT_CHECK_FAILED,
    KS_EXIT_BAD_INPUT, /* main prints the command's error */
    KS_EXIT_UNDECIDED,
};

/* `argv[0]` is the command's name. */
typedef enum ks_exit ks_command_fn(int argc, char **argv, struct ks_error *err);

ks_command_fn ks_command_analyze;
ks_command_fn ks_command_compare;
ks_command_fn ks_command_isa;
ks_command_fn ks_command_catalog;
ks_command_fn ks_command_explain;
ks_command_fn ks_command_plan;
ks_command_fn ks_command_profile;

/* `analyze` without the other processes of an MPI job. `relayed` is as in ks_analyze_options. */
enum ks_exit ks_command_analyze_alone(int argc, char **argv, bool relayed, struct ks_error *err);

/*
 * getopt_long() with errors worded for people. `letters` is as for getopt; arguments that are not
 * options come back in order as KS_OPTION_OPERAND, in `optarg`. Those after `--` are left at
 * `optind`.
 */
enum { KS_OPTION_END = -1, KS_OPTION_OPERAND = 1, KS_OPTION_ERROR = '?', KS_OPTION_LONG = 256 };
int ks_option_next(int argc, char **argv, const char *letters, const struct option *options,
                   struct ks_error *err);

/*
 * Appends `optarg` and the words after it, as in `-b 2 3 7.1`. The list ends at the next option, or
 * at a word that looks like a file that exists.
 */
void ks_option_words(int argc, char **argv, ks_words *words);
/* Takes the next word of such a list; NULL at its end. */
const char *ks_option_next_word(int argc, char **argv);

/* The index of `optarg` in `choices`, which ends with NULL; or -1 and an error that lists them. */
int ks_option_choice(const char *option, const char *const *choices, struct ks_error *err);
/* For want of --format: the index of the one that `path`, which may be NULL, ends in; or 0. */
int ks_format_of_output(const char *path, const char *const *formats);
/* `optarg` as a whole number up to `most`. */
int ks_option_number(const char *option, uint64_t most, uint64_t *number, struct ks_error *err);

/* Adds what --config-dir names. A misspelt field is an error, and an unknown chip a warning. */
struct ks_catalog;
int ks_option_config_dir(struct ks_catalog *catalog, const char *path, struct ks_error *err);

/* Writes "kernscope: TEXT" to standard error, with any control characters made harmless. */
void ks_say(const char *format, ...) KS_PRINTF(1, 2);

#endif
