#include "report/text/canvas.h"

#include "base/text.h"

struct ks_canvas_cell {
    struct ks_str text; /* `at` is NULL for none; the second half of a wide character is empty */
    enum ks_style style;
    unsigned dots;
};

void ks_canvas_init(struct ks_canvas *canvas, int width, int height)
{
    *canvas = (struct ks_canvas){.width = width, .height = height};
    canvas->cells = KS_NEW(struct ks_canvas_cell, (size_t)width * (size_t)height);
}

static struct ks_canvas_cell *cell_at(const struct ks_canvas *canvas, int x, int y)
{
    if (x < 0 || x >= canvas->width || y < 0 || y >= canvas->height)
        return NULL;
    return &canvas->cells[(size_t)y * (size_t)canvas->width + (size_t)x];
}

int ks_canvas_text(struct ks_canvas *canvas, int x, int y, int room, enum ks_style style,
                   const char *text)
{
    struct ks_str rest = ks_str_of(ks_arena_strdup(&canvas->arena, text));
    int used = 0;

    while (rest.size) {
        int width = ks_text_head(rest, 1) ? 1 : 2;
        struct ks_str character = {rest.at, ks_text_head(rest, (size_t)width)};
        struct ks_canvas_cell *first = cell_at(canvas, x + used, y);
        struct ks_canvas_cell *last = cell_at(canvas, x + used + width - 1, y);

        if (used + width > room || !first || !last)
            break;
        *last = (struct ks_canvas_cell){{"", 0}, style, 0};
        *first = (struct ks_canvas_cell){character, style, 0};
        rest = ks_str_skip(rest, character.size);
        used += width;
    }
    return used;
}

void ks_canvas_dot(struct ks_canvas *canvas, int dot_x, int dot_y, enum ks_style style)
{
    static const unsigned char bits[KS_DOTS_DOWN][KS_DOTS_ACROSS] = {
        {0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};
    struct ks_canvas_cell *cell =
        dot_x < 0 || dot_y < 0 ? NULL
                               : cell_at(canvas, dot_x / KS_DOTS_ACROSS, dot_y / KS_DOTS_DOWN);

    if (cell && !cell->text.at) {
        cell->dots |= bits[dot_y % KS_DOTS_DOWN][dot_x % KS_DOTS_ACROSS];
        cell->style = style;
    }
}

bool ks_canvas_is_free(const struct ks_canvas *canvas, int x, int y, int width)
{
    for (int i = 0; i < width; i++) {
        const struct ks_canvas_cell *cell = cell_at(canvas, x + i, y);

        if (!cell || cell->text.at)
            return false;
    }
    return true;
}

static void add_cell(struct ks_buf *run, const struct ks_canvas_cell *cell)
{
    const unsigned char braille[] = {0xe2, 0xa0 | cell->dots >> 6, 0x80 | (cell->dots & 0x3f)};

    if (cell->text.at)
        ks_buf_add(run, cell->text.at, cell->text.size);
    else if (cell->dots)
        ks_buf_add(run, braille, sizeof braille);
    else
        ks_buf_putc(run, ' ');
}

void ks_canvas_write(struct ks_canvas *canvas, struct ks_buf *out, const struct ks_term_info *term)
{
    struct ks_buf run = {0};

    for (int y = 0; y < canvas->height; y++) {
        const struct ks_canvas_cell *row = canvas->cells + (size_t)y * (size_t)canvas->width;
        int end = canvas->width;

        while (end && !row[end - 1].text.at && !row[end - 1].dots)
            end--;
        for (int x = 0; x < end; x++) {
            add_cell(&run, &row[x]);
            if (x + 1 == end || row[x + 1].style != row[x].style) {
                ks_term_put(out, term, row[x].style, ks_buf_view(&run));
                run.count = 0;
            }
        }
        ks_buf_putc(out, '\n');
    }
    ks_buf_free(&run);
    free(canvas->cells);
    ks_arena_free(&canvas->arena);
    *canvas = (struct ks_canvas){0};
}
