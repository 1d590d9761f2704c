/*
 * Running a collector, with no shell, and stopping in good order when told to.
 *
 * Between ks_signals_hold and ks_signals_release, Ctrl-C and its like do not end the process. They
 * are passed on to the running child, make ks_interrupted true, and take effect on release.
 */
#ifndef KS_COLLECT_PROCESS_H
#define KS_COLLECT_PROCESS_H

#include "base/buf.h"

void ks_signals_hold(void);
void ks_signals_release(void);
bool ks_interrupted(void);

/* All zero is an empty command. */
struct ks_command {
    KS_VEC(char *) words;
    char *variable, *value; /* to set in its environment, or NULL */
    bool stdout_to_stderr;  /* for when standard output carries a result for programs */
};

/* Appends a word, made as by printf(). */
void ks_command_add(struct ks_command *command, const char *format, ...) KS_PRINTF(2, 3);
/* Appends each word of a list that ends with NULL. */
void ks_command_add_all(struct ks_command *command, const char *const *words);
/* Appends the command as a user would type it. */
void ks_buf_command(struct ks_buf *text, const struct ks_command *command);
void ks_command_free(struct ks_command *command);

/* Runs the command to its end, while signals are held. Fails unless it exits with status 0. */
int ks_command_run(struct ks_command *command, struct ks_error *err);

/* The file that running `name` would start, by way of $PATH; or NULL. free() releases it. */
char *ks_program_find(const char *name);

#endif
