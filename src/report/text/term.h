/* Text for a terminal: its width, colour, and paragraphs. */
#ifndef KS_REPORT_TEXT_TERM_H
#define KS_REPORT_TEXT_TERM_H

#include "base/buf.h"

struct ks_term_info {
    size_t width;
    bool colour;
};

enum ks_style {
    KS_PLAIN,
    KS_BOLD,
    KS_DIM,
    KS_RED,
    KS_GREEN,
    KS_YELLOW,
    KS_BLUE,
    KS_MAGENTA,
    KS_CYAN
};

/* The width is $COLUMNS, else the terminal's, else 100. Colour needs a terminal, and no $NO_COLOR.
 */
struct ks_term_info ks_term_detect(int fd);

/* Each of these makes control characters in `text` harmless. */
void ks_term_put(struct ks_buf *out, const struct ks_term_info *term, enum ks_style style,
                 struct ks_str text);
/* Whole lines, broken at spaces: the first starts with `prefix`, and the rest line up under it. */
void ks_term_paragraph(struct ks_buf *out, const struct ks_term_info *term, enum ks_style style,
                       const char *prefix, const char *text);

#endif
