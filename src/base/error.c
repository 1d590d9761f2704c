#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void ks_error_set(struct ks_error *err, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    vsnprintf(err->text, sizeof err->text, format, args);
    va_end(args);
    err->missing_kernel = false;
}

void ks_error_prefix(struct ks_error *err, const char *format, ...)
{
    struct ks_error cause = *err;
    struct ks_error context;
    va_list args;

    va_start(args, format);
    vsnprintf(context.text, sizeof context.text, format, args);
    va_end(args);
    ks_error_set(err, "%s: %s", context.text, cause.text);
    err->missing_kernel = cause.missing_kernel;
}

void ks_error_errno(struct ks_error *err, const char *path)
{
    char text[128];

    ks_error_set(err, "%s: %s", path, strerror_r(errno, text, sizeof text));
}
