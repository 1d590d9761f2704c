/*
 * A grid of characters to draw pictures on. Lines are drawn in Braille dots, two across and four
 * down in each cell, and text covers them. Whatever falls off the grid is dropped.
 */
#ifndef KS_REPORT_TEXT_CANVAS_H
#define KS_REPORT_TEXT_CANVAS_H

#include "report/text/term.h"

enum { KS_DOTS_ACROSS = 2, KS_DOTS_DOWN = 4 };

struct ks_canvas {
    int width;
    int height;
    struct ks_canvas_cell *cells;
    struct ks_arena arena;
};

void ks_canvas_init(struct ks_canvas *canvas, int width, int height);

/* Writes as much of `text` as fits in `room` columns, and returns the columns that it took. */
int ks_canvas_text(struct ks_canvas *canvas, int x, int y, int room, enum ks_style style,
                   const char *text);
void ks_canvas_dot(struct ks_canvas *canvas, int dot_x, int dot_y, enum ks_style style);
/* Whether these cells are all on the grid, and have no text. */
bool ks_canvas_is_free(const struct ks_canvas *canvas, int x, int y, int width);

/* Writes the canvas and frees it. */
void ks_canvas_write(struct ks_canvas *canvas, struct ks_buf *out, const struct ks_term_info *term);

#endif
