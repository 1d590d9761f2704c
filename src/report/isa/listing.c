/*
 * The annotated listing as text. A line is the place, the live vector registers, a bar for each
 * loop around the instruction, the instruction, and a remark. Only side by side is anything cut
 * short.
 */
#include "base/number.h"
#include "base/text.h"
#include "report/isa/isa.h"
#include "report/isa/words.h"

enum { PLACE_WIDTH = 7, REMARK_COLUMN = 68, NARROWEST_SIDE = 48, DEPTH_SHOWN = 8 };

struct line {
    struct ks_buf *out;
    const struct ks_term_info *term;
    struct ks_buf piece;
    size_t column; /* that the output has reached */
    size_t next;   /* where the next piece starts */
    size_t limit;  /* of this side */
};

static void put_piece(struct line *line, enum ks_style style)
{
    struct ks_str text = ks_buf_view(&line->piece);
    size_t room = line->limit - KS_MIN(line->next, line->limit);
    size_t width = ks_text_width(text);
    bool cut = width > room;

    line->piece.count = 0;
    if (!text.size || !room)
        return;
    if (cut) {
        text.size = ks_text_head(text, room - 1);
        width = ks_text_width(text) + 1;
    }
    ks_buf_repeat(line->out, " ", line->next - line->column);
    ks_term_put(line->out, line->term, style, text);
    ks_buf_puts(line->out, cut ? "…" : "");
    line->column = line->next += width;
}

static void put_right(struct line *line, enum ks_style style, size_t width)
{
    line->next += width - KS_MIN(width, line->piece.count);
    put_piece(line, style);
}

static void put_side(struct line *line, const struct ks_isa_result *result, uint32_t index,
                     bool as_label)
{
    const struct ks_function *code = result->code;
    const struct ks_instruction *at = &code->instructions[index];
    uint32_t block = ks_function_find_block(code, index);
    size_t start = line->next;

    if (as_label && code->blocks[block].first != index)
        return;
    if (!as_label)
        ks_isa_put_place(&line->piece, result, index, true);
    put_right(line, KS_DIM, PLACE_WIDTH);
    if (!as_label)
        ks_buf_uint(&line->piece, at->live_vector);
    put_right(line, at->live_vector == code->peak_vector ? KS_BOLD : KS_PLAIN, sizeof "Live");
    line->next += 2;
    ks_buf_repeat(&line->piece, "| ", KS_MIN(ks_isa_depth_of(code, block), DEPTH_SHOWN));
    put_piece(line, KS_DIM);
    if (as_label) {
        ks_isa_put_block(&line->piece, code, block);
        ks_buf_putc(&line->piece, ':');
        put_piece(line, KS_BOLD);
        return;
    }
    line->next += 2;
    ks_buf_add(&line->piece, at->text, at->size);
    put_piece(line, ks_isa_style_of(at));
    line->next = KS_MAX(line->next + 2, start + REMARK_COLUMN);
    put_piece(line, ks_isa_put_remark(&line->piece, result, index));
}

enum row_kind { HEADING, LABEL, INSTRUCTION };

static void put_row(struct line *line, const struct ks_isa_group *group,
                    const struct ks_isa_row *row, enum row_kind kind)
{
    size_t side = group->count > 1 ? KS_MAX(line->term->width / 2, NARROWEST_SIDE) : SIZE_MAX;

    line->column = 0;
    for (size_t k = 0; k < group->count; k++) {
        line->next = k * side;
        line->limit = line->next + side;
        if (kind == HEADING) {
            ks_buf_printf(&line->piece, "%*s Live  %s", PLACE_WIDTH,
                          ks_isa_place_heading(group->of[k]), ks_isa_code_heading(group, k));
            put_piece(line, KS_DIM);
        } else if (row->of[k] != KS_NO_ID) {
            put_side(line, group->of[k], row->of[k], kind == LABEL);
        }
    }
    ks_buf_putc(line->out, '\n');
}

void ks_isa_write_listing(struct ks_output *out, const struct ks_isa_group *group,
                          const struct ks_term_info *term)
{
    struct line line = {.out = &out->buf, .term = term};
    ks_isa_rows rows = {0};

    ks_isa_align(group, &rows);
    ks_buf_putc(line.out, '\n');
    put_row(&line, group, NULL, HEADING);
    KS_EACH (row, rows) {
        if (ks_isa_starts_block(group, row))
            put_row(&line, group, row, LABEL);
        put_row(&line, group, row, INSTRUCTION);
        ks_isa_flush(out);
    }
    ks_buf_free(&line.piece);
    free(rows.at);
}
