/* Text from users' files, made safe for each place that it is written to, and fitted to a width. */
#ifndef KS_BASE_TEXT_H
#define KS_BASE_TEXT_H

#include "base/buf.h"

/* The terminal columns that `text` takes once written by ks_buf_terminal. */
size_t ks_text_width(struct ks_str text);
/* The size in bytes of the longest start of `text` that fits in `width` columns. */
size_t ks_text_head(struct ks_str text, size_t width);

/* All of these write U+FFFD for bytes that are not UTF-8. */

/* Control characters become U+FFFD too, but tabs and line ends a space. */
void ks_buf_terminal(struct ks_buf *buf, struct ks_str text);
/* A quoted JSON string, which is also safe within a <script> element, and is valid YAML. */
void ks_buf_json_string(struct ks_buf *buf, struct ks_str text);
/* For HTML text or a quoted attribute. */
void ks_buf_html(struct ks_buf *buf, struct ks_str text);
/* One CSV cell. Text that a spreadsheet would run as a formula gets an apostrophe before it. */
void ks_buf_csv_cell(struct ks_buf *buf, struct ks_str text);

/* Any bytes, in padded base64. */
void ks_buf_base64(struct ks_buf *buf, struct ks_str bytes);

/* One word of a command that the user may paste into a POSIX shell, quoted if it needs it. */
void ks_buf_shell_word(struct ks_buf *buf, const char *word);

/* `title` as a name for a file or a key: lower-case letters and digits, with `_` between runs. */
void ks_buf_slug(struct ks_buf *buf, const char *title);

/*
 * Undoes in place what a web page or a terminal adds to text: no-break spaces become spaces, and
 * colour codes go. Returns the new size.
 */
size_t ks_text_unstyle(char *text, size_t size);

/* Why a file that starts with `head` has no lines of UTF-8, with the remedy; NULL if it may be. */
const char *ks_text_why_unreadable(struct ks_str head);

/* `symbol` demangled if it is a C++ symbol that grows at most 256-fold, else as it is. */
void ks_buf_demangled(struct ks_buf *buf, struct ks_str symbol);

/* The edit distance between two names, ignoring case, for suggestions. */
size_t ks_text_distance(struct ks_str a, struct ks_str b);

/* Finds the name that a misspelt one was meant to be. Set `wrong`, then offer each known name. */
struct ks_nearest {
    struct ks_str wrong;
    size_t distance;
    char hint[160]; /* "; did you mean NAME?", or "" if none is near */
};

void ks_nearest_offer(struct ks_nearest *nearest, const char *name);

#endif
