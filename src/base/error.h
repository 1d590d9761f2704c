/*
 * Errors. A function that can fail takes a `struct ks_error *` last, and returns -1 or NULL after
 * filling it with one sentence that names the place, the cause and, where there is one, the remedy.
 */
#ifndef KS_BASE_ERROR_H
#define KS_BASE_ERROR_H

#include <stdbool.h>

#define KS_PRINTF(fmt, args) __attribute__((format(printf, fmt, args)))

struct ks_error {
    char text[2048];
    bool missing_kernel; /* the input is sound, but lacks a kernel that was asked for */
};

void ks_error_set(struct ks_error *err, const char *format, ...) KS_PRINTF(2, 3);
void ks_error_prefix(struct ks_error *err, const char *format, ...) KS_PRINTF(2, 3);
void ks_error_errno(struct ks_error *err, const char *path);

/* Each of these is -1, so that a caller can `return ks_fail(err, "...")`. */
#define ks_fail(...) (ks_error_set(__VA_ARGS__), -1)
/* Puts "CONTEXT: " before the message that `err` already holds. */
#define ks_fail_within(...) (ks_error_prefix(__VA_ARGS__), -1)
/* "PATH: " and the text of errno. */
#define ks_fail_errno(err, path) (ks_error_errno(err, path), -1)

/* How library code that runs for long tells the user something on the way. */
typedef void ks_say_fn(const char *format, ...) KS_PRINTF(1, 2);

#endif
