/* Running another program as a filter, with no shell and no temporary files. */
#ifndef KS_BASE_FILTER_H
#define KS_BASE_FILTER_H

#include "base/buf.h"

/*
 * Runs `argv`, which ends with NULL and is looked up in $PATH, on `input`, and appends at most
 * `limit` bytes of its output to `output`. Its standard input is a regular file, so a program that
 * needs a name can be given /dev/stdin. If it fails, the error has the start of what it said.
 */
int ks_filter_run(const char *const *argv, struct ks_str input, size_t limit, struct ks_buf *output,
                  struct ks_error *err);

#endif
