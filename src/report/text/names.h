/* Shortening kernel names for display. Template instances often differ only deep in the middle. */
#ifndef KS_REPORT_TEXT_NAMES_H
#define KS_REPORT_TEXT_NAMES_H

#include "base/mem.h"
#include "base/str.h"

/*
 * Each name in at most `width` columns, which should be 10 or more. A long one keeps its start and
 * the places where it differs from the others, so names that differ are never shown alike.
 */
const char **ks_names_shorten(const struct ks_str *names, size_t count, size_t width,
                              struct ks_arena *arena);

#endif
