/* `kernscope isa` for a terminal: an overview, then each function or pair. */
#include "base/text.h"
#include "base/number.h"
#include "report/isa/isa.h"
#include "report/isa/words.h"
#include "report/text/table.h"

enum { INDENT = 2, LOOPS_SHOWN = 40, DEPTH_SHOWN = 8 };

struct page {
    struct ks_buf *out;
    const struct ks_term_info *term;
    struct ks_buf text; /* the next paragraph */
};

static void flush(struct page *page, enum ks_style style, const char *prefix)
{
    if (page->text.count)
        ks_term_paragraph(page->out, page->term, style, prefix, ks_buf_text(&page->text));
    page->text.count = 0;
}

static void put_overview(struct page *page, const struct ks_isa_files *files)
{
    static const struct {
        const char *heading;
        enum ks_figure figure;
    } columns[] = {
        {"Instr", KS_FIGURE_INSTRUCTIONS},
        {"Loops", KS_FIGURE_LOOPS},
        {"Regs", KS_FIGURE_VECTOR},
        {"Live", KS_FIGURE_PEAK_VECTOR},
        {"Spilled", KS_FIGURE_SPILLED_VECTOR},
    };
    struct ks_text_table table = {0};

    ks_table_column(&table, "Function", KS_NAMES);
    ks_table_column(&table, "Chip", KS_LEFT);
    for (size_t i = 0; i < KS_COUNT(columns); i++)
        ks_table_column(&table, columns[i].heading, KS_RIGHT);
    ks_table_column(&table, "Occupancy", KS_RIGHT);
    ks_table_column(&table, "Limiter", KS_OPTIONAL);
    ks_table_column(&table, "Findings", KS_RIGHT | KS_OPTIONAL);
    KS_EACH (group, files->groups) {
        for (size_t k = 0; k < group->count; k++) {
            const struct ks_isa_result *result = group->of[k];
            const struct ks_occupancy *occupancy = &result->occupancy;
            bool known = !isnan(result->figures[KS_FIGURE_WAVES]);

            ks_buf_demangled(ks_table_cell(&table, k ? KS_DIM : KS_PLAIN),
                             ks_str_of(result->code->name));
            ks_table_text(&table, KS_PLAIN, ks_isa_chip_name(result));
            for (size_t i = 0; i < KS_COUNT(columns); i++) {
                ks_table_number(&table, KS_PLAIN, result->figures[columns[i].figure], 0);
                if (columns[i].figure == KS_FIGURE_VECTOR && result->figures[KS_FIGURE_ACCUM] > 0)
                    ks_buf_printf(&table.text, "+%.0f", result->figures[KS_FIGURE_ACCUM]);
            }
            ks_buf_printf(ks_table_cell(&table, KS_PLAIN), known ? "%s%u/%u" : "-",
                          occupancy->upper_bound ? "<= " : "", occupancy->waves,
                          occupancy->max_waves);
            ks_table_text(&table, KS_PLAIN,
                          known ? ks_limiter_name(result->code->isa, occupancy->limiter) : "");
            ks_table_number(&table, result->finding_count ? KS_YELLOW : KS_DIM,
                            (double)result->finding_count, 0);
        }
    }
    ks_table_write(&table, page->out, page->term, 0);
    ks_buf_putc(page->out, '\n');
}

static void put_title(struct page *page, const struct ks_isa_result *result, const char *prefix)
{
    ks_buf_demangled(&page->text, ks_str_of(result->code->name));
    ks_buf_printf(&page->text, " (%s, %s)", ks_isa_chip_name(result), result->path);
    flush(page, KS_BOLD, prefix);
}

static void put_change(struct ks_text_table *table, double change)
{
    struct ks_buf *cell = ks_table_cell(table, KS_CYAN);

    ks_buf_puts(cell, change > 0 ? "+" : "");
    if (fabs(change) > 0)
        ks_buf_fixed(cell, change, 0);
}

static void put_figures(struct page *page, const struct ks_isa_group *group)
{
    struct ks_text_table table = {.wraps = true};
    ks_isa_lines lines = {0};

    ks_isa_tabulate(group, &lines);
    ks_table_column(&table, "", KS_LEFT);
    ks_table_column(&table, group->count > 1 ? "A" : "", KS_RIGHT);
    if (group->count > 1) {
        ks_table_column(&table, "B", KS_RIGHT);
        ks_table_column(&table, "Change", KS_RIGHT);
    }
    KS_EACH (line, lines) {
        for (size_t column = 0; line->section && column < 2 * group->count; column++)
            ks_table_text(&table, KS_BOLD, column ? "" : line->section);
        ks_buf_printf(ks_table_cell(&table, KS_PLAIN), "  %s", line->label);
        for (size_t k = 0; k < group->count; k++)
            ks_table_number(&table, KS_PLAIN, line->values[k], 0);
        if (group->count > 1)
            put_change(&table, line->values[1] - line->values[0]);
    }
    ks_table_write(&table, page->out, page->term, INDENT);
    free(lines.at);
}

static void put_loops(struct page *page, const struct ks_isa_result *result)
{
    const struct ks_function *code = result->code;
    struct ks_text_table table = {0};

    ks_table_column(&table, "Loop", KS_LEFT);
    ks_table_column(&table, "At", KS_LEFT);
    ks_table_column(&table, "Instr", KS_RIGHT);
    ks_table_column(&table, "Live", KS_RIGHT);
    ks_table_column(&table, "Mix", KS_FLEXIBLE);
    for (uint32_t i = 0; i < KS_MIN(code->loop_count, LOOPS_SHOWN); i++) {
        const struct ks_loop *loop = &code->loops[i];
        struct ks_buf *cell = ks_table_cell(&table, KS_PLAIN);

        ks_buf_repeat(cell, "  ", KS_MIN(loop->depth - 1, DEPTH_SHOWN));
        ks_isa_put_block(cell, code, loop->header);
        ks_isa_put_place(ks_table_cell(&table, KS_PLAIN), result, code->blocks[loop->header].first,
                         false);
        ks_table_number(&table, KS_PLAIN, loop->mix.instructions, 0);
        ks_table_number(&table, KS_PLAIN, loop->peak_live_vector, 0);
        ks_isa_put_mix(ks_table_cell(&table, KS_PLAIN), &loop->mix);
    }
    ks_table_write(&table, page->out, page->term, INDENT);
    if (code->loop_count > LOOPS_SHOWN)
        ks_buf_printf(&page->text, "%u more are in --format json.", code->loop_count - LOOPS_SHOWN);
    flush(page, KS_DIM, "  ");
}

static void put_verdict(struct page *page, const struct ks_isa_result *result)
{
    struct ks_strset unknown = {0};

    ks_isa_put_occupancy(&page->text, result);
    flush(page, KS_PLAIN, "  ");
    ks_isa_put_peak(&page->text, result);
    flush(page, KS_PLAIN, "  ");
    for (size_t i = 0; i < result->finding_count; i++) {
        ks_isa_put_finding(&page->text, result, &result->findings[i]);
        flush(page, KS_YELLOW, "  * ");
        ks_buf_puts(&page->text, result->findings[i].advice);
        flush(page, KS_PLAIN, "    ");
    }
    for (size_t i = 0; i < KS_NOTE_COUNT; i++) {
        ks_buf_puts(&page->text, result->notes >> i & 1 ? ks_isa_notes[i] : "");
        flush(page, KS_DIM, "  Note: ");
    }
    ks_isa_unknown_opcodes(result->code, &unknown);
    KS_EACH (mnemonic, unknown)
        ks_buf_printf(&page->text, "%s%s", page->text.count ? ", " : "", mnemonic->at);
    flush(page, KS_DIM, "  Unknown: ");
    ks_strset_free(&unknown);
    if (ks_isa_is_whole(result) && result->code->loop_count)
        put_loops(page, result);
}

static void put_group(struct page *page, const struct ks_isa_group *group)
{
    for (size_t k = 0; k < group->count; k++) {
        put_title(page, group->of[k], ks_isa_side_prefix(group, k));
        put_verdict(page, group->of[k]);
    }
    ks_buf_putc(page->out, '\n');
    put_figures(page, group);
}

void ks_isa_write_text(struct ks_output *output, const struct ks_isa_files *files,
                       const struct ks_isa_view *view)
{
    struct ks_buf *out = &output->buf;
    struct page page = {out, &view->term, {0}};
    bool any_bound = false;

    if (files->results.count > 1)
        put_overview(&page, files);
    KS_EACH (group, files->groups) {
        ks_buf_puts(out, group == files->groups.at ? "" : "\n");
        put_group(&page, group);
        if (view->listing)
            ks_isa_write_listing(output, group, page.term);
        ks_isa_flush(output);
    }
    KS_EACH (result, files->results)
        any_bound |= result->occupancy.upper_bound;
    if (any_bound) {
        ks_buf_putc(out, '\n');
        ks_buf_puts(&page.text,
                    "Occupancy is an upper bound until both the group size and the shared "
                    "memory are known: see --group-size, and --dynamic-lds, which may be 0.");
        flush(&page, KS_DIM, "");
    }
    ks_buf_free(&page.text);
}
