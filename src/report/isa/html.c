/* `kernscope isa --format html`: for each function or pair, its figures and annotated listing. */
#include "report/html.h"
#include "base/number.h"
#include "base/text.h"
#include "report/isa/isa.h"
#include "report/isa/words.h"

extern const char ks_web_isa_css[];

enum { DEPTH_SHOWN = 3 };

struct page {
    struct ks_output *output;
    struct ks_buf *out; /* its buffer */
    struct ks_buf text; /* of the next element */
    const struct ks_isa_files *files;
};

static const char *const tones[] = {
    [KS_PLAIN] = "",          [KS_BOLD] = "strong",          [KS_DIM] = "dim",
    [KS_RED] = "red toned",   [KS_GREEN] = "green toned",    [KS_YELLOW] = "yellow toned",
    [KS_BLUE] = "blue toned", [KS_MAGENTA] = "purple toned", [KS_CYAN] = "teal toned",
};

static void flush(struct page *page, const char *tag, const char *classes)
{
    if (page->text.count || !strcmp(tag, "td"))
        ks_html_element(page->out, tag, classes && *classes ? classes : NULL,
                        ks_buf_text(&page->text));
    page->text.count = 0;
}

static void end_row(struct page *page)
{
    ks_buf_puts(page->out, "</tr>\n");
    ks_isa_flush(page->output);
}

static void put_number(struct page *page, double value, bool is_change)
{
    ks_buf_puts(&page->text, is_change && value > 0 ? "+" : isnan(value) && !is_change ? "-" : "");
    if (is_change ? fabs(value) > 0 : !isnan(value))
        ks_buf_fixed(&page->text, value, 0);
    flush(page, "td", "number");
}

static void put_anchor(struct page *page, const char *attribute, const struct ks_isa_result *result,
                       uint32_t instruction)
{
    ks_buf_puts(page->out, attribute);
    ks_buf_putc(page->out, 'f');
    ks_buf_uint(page->out, (uint64_t)(result - page->files->results.at));
    ks_buf_putc(page->out, '-');
    ks_buf_uint(page->out, instruction);
    ks_buf_putc(page->out, '"');
}

/* Wraps the pending text in a link to an instruction. */
static void flush_link(struct page *page, const struct ks_isa_result *result, uint32_t instruction)
{
    put_anchor(page, "<a href=\"#", result, instruction);
    ks_buf_putc(page->out, '>');
    flush(page, "span", NULL);
    ks_buf_puts(page->out, "</a>");
}

static void put_contents(struct page *page)
{
    static const enum ks_figure figures[] = {KS_FIGURE_INSTRUCTIONS, KS_FIGURE_LOOPS,
                                             KS_FIGURE_VECTOR, KS_FIGURE_PEAK_VECTOR,
                                             KS_FIGURE_SPILLED_VECTOR};

    ks_buf_puts(page->out,
                "<section class=\"card scrolls\"><table><thead><tr><th>Function</th><th>Chip</th>");
    for (size_t i = 0; i < KS_COUNT(figures); i++)
        ks_html_element(page->out, "th", "number", ks_figure_names[figures[i]].label);
    ks_buf_puts(page->out, "<th class=\"number\">Findings</th></tr></thead><tbody>\n");
    KS_EACH (group, page->files->groups) {
        for (size_t k = 0; k < group->count; k++) {
            ks_buf_printf(page->out, "<tr><td><a href=\"#g%td\">", group - page->files->groups.at);
            ks_buf_demangled(&page->text, ks_str_of(group->of[k]->code->name));
            flush(page, "span", "mono");
            ks_buf_puts(page->out, "</a></td>");
            ks_html_element(page->out, "td", NULL, ks_isa_chip_name(group->of[k]));
            for (size_t i = 0; i < KS_COUNT(figures); i++)
                put_number(page, group->of[k]->figures[figures[i]], false);
            put_number(page, (double)group->of[k]->finding_count, false);
            end_row(page);
        }
    }
    ks_buf_puts(page->out, "</tbody></table></section>\n");
}

static void put_loops(struct page *page, const struct ks_isa_result *result)
{
    const struct ks_function *code = result->code;

    ks_buf_puts(page->out, "<table><thead><tr><th>Loop</th><th class=\"number\">Depth</th>"
                           "<th class=\"number\">Instructions</th><th class=\"number\">Live</th>"
                           "<th>Mix</th></tr></thead><tbody>");
    for (const struct ks_loop *loop = code->loops; loop < code->loops + code->loop_count; loop++) {
        ks_buf_puts(page->out, "<tr><td>");
        ks_isa_put_block(&page->text, code, loop->header);
        flush_link(page, result, code->blocks[loop->header].first);
        ks_buf_puts(page->out, "</td>");
        put_number(page, loop->depth, false);
        put_number(page, loop->mix.instructions, false);
        put_number(page, loop->peak_live_vector, false);
        ks_isa_put_mix(&page->text, &loop->mix);
        flush(page, "td", NULL);
        end_row(page);
    }
    ks_buf_puts(page->out, "</tbody></table>");
}

static void put_verdict(struct page *page, const struct ks_isa_result *result, const char *prefix)
{
    ks_buf_puts(page->out, "<div class=\"verdict\">");
    ks_buf_puts(&page->text, prefix);
    ks_buf_demangled(&page->text, ks_str_of(result->code->name));
    flush(page, "h2", NULL);
    ks_buf_printf(&page->text, "%s, %s", ks_isa_chip_name(result), result->path);
    flush(page, "p", "dim");
    ks_isa_put_occupancy(&page->text, result);
    flush(page, "p", NULL);
    ks_isa_put_peak(&page->text, result);
    if (page->text.count)
        flush_link(page, result, result->code->peak_at);
    for (size_t i = 0; i < result->finding_count; i++) {
        const struct ks_isa_finding *finding = &result->findings[i];

        ks_buf_puts(page->out, "<p class=\"note\">");
        ks_html_element(page->out, "strong", NULL, finding->message);
        ks_buf_printf(&page->text, " %s ", finding->advice);
        flush(page, "span", NULL);
        if (finding->instruction != KS_NO_ID) {
            ks_isa_put_place(&page->text, result, finding->instruction, false);
            flush_link(page, result, finding->instruction);
        }
        ks_buf_puts(page->out, "</p>\n");
    }
    for (size_t i = 0; i < KS_NOTE_COUNT; i++)
        if (result->notes >> i & 1)
            ks_html_element(page->out, "p", "dim", ks_isa_notes[i]);
    if (ks_isa_is_whole(result) && result->code->loop_count)
        put_loops(page, result);
    ks_buf_puts(page->out, "</div>\n");
}

static void put_figures(struct page *page, const struct ks_isa_group *group)
{
    ks_isa_lines lines = {0};

    ks_isa_tabulate(group, &lines);
    ks_buf_puts(page->out, "<div class=\"figures\">");
    KS_EACH (line, lines) {
        if (line->section) {
            ks_buf_printf(page->out, "%s<table><thead><tr><th>%s</th>%s</tr></thead><tbody>",
                          line == lines.at ? "" : "</tbody></table>\n", line->section,
                          group->count == 1
                              ? "<th></th>"
                              : "<th class=\"number\">A</th><th class=\"number\">B</th>"
                                "<th class=\"number\">Change</th>");
        }
        ks_buf_puts(page->out, "<tr>");
        ks_html_element(page->out, "td", NULL, line->label);
        for (size_t k = 0; k < group->count; k++)
            put_number(page, line->values[k], false);
        if (group->count > 1)
            put_number(page, line->values[1] - line->values[0], true);
        ks_buf_puts(page->out, "</tr>");
    }
    ks_buf_puts(page->out, lines.count ? "</tbody></table></div>\n" : "</div>\n");
    free(lines.at);
}

static void put_cells(struct page *page, const struct ks_isa_result *result, uint32_t index,
                      bool as_label)
{
    static const char *const depths[] = {"", "d1", "d2", "d3"};
    const struct ks_function *code = result->code;
    uint32_t block = ks_function_find_block(code, index);

    if (index == KS_NO_ID || (as_label && code->blocks[block].first != index)) {
        ks_buf_printf(page->out, "<td colspan=\"4\"%s></td>", as_label ? "" : " class=\"gap\"");
        return;
    }

    const struct ks_instruction *at = &code->instructions[index];
    const char *depth = depths[KS_MIN(ks_isa_depth_of(code, block), DEPTH_SHOWN)];
    if (as_label) {
        ks_buf_printf(page->out, "<td colspan=\"2\"></td><td colspan=\"2\" class=\"%s\">", depth);
        ks_isa_put_block(&page->text, code, block);
        flush(page, "strong", NULL);
        ks_buf_puts(page->out, "</td>");
        return;
    }
    put_anchor(page, "<td class=\"number dim\" id=\"", result, index);
    ks_buf_putc(page->out, '>');
    ks_isa_put_place(page->out, result, index, true);

    unsigned percent = (unsigned)lround(100.0 * at->live_vector / KS_MAX(code->peak_vector, 1));
    ks_buf_printf(
        page->out,
        "</td><td class=\"number\">%u <span class=\"bar\" data-share=\"%u.%02u\"></span></td>"
        "<td class=\"code %s %s\">",
        at->live_vector, percent / 100, percent % 100, depth, tones[ks_isa_style_of(at)]);
    ks_buf_html(page->out, ks_instruction_text(at));
    ks_buf_puts(page->out, "</td>");
    flush(page, "td", tones[ks_isa_put_remark(&page->text, result, index)]);
}

static void put_listing(struct page *page, const struct ks_isa_group *group)
{
    ks_isa_rows rows = {0};

    ks_isa_align(group, &rows);
    ks_buf_puts(page->out, "<div class=\"scrolls\"><table class=\"listing mono\"><thead><tr>");
    for (size_t k = 0; k < group->count; k++)
        ks_buf_printf(
            page->out,
            "<th class=\"number\">%s</th><th class=\"number\">Live</th><th>%s</th><th></th>",
            ks_isa_place_heading(group->of[k]), ks_isa_code_heading(group, k));
    ks_buf_puts(page->out, "</tr></thead><tbody>\n");
    KS_EACH (row, rows) {
        for (int as_label = ks_isa_starts_block(group, row); as_label >= 0; as_label--) {
            ks_buf_puts(page->out, "<tr>");
            for (size_t k = 0; k < group->count; k++)
                put_cells(page, group->of[k], row->of[k], as_label);
            end_row(page);
        }
    }
    ks_buf_puts(page->out, "</tbody></table></div>\n");
    free(rows.at);
}

void ks_isa_write_html(struct ks_output *output, const struct ks_isa_files *files,
                       const struct ks_isa_view *view)
{
    struct ks_page frame = {"Annotated code", files->results.at[0].path, {ks_web_isa_css}, {NULL}};
    struct ks_buf *out = &output->buf;
    struct page page = {output, out, {0}, files};

    (void)view;
    ks_page_begin(out, &frame);
    if (files->groups.count > 1)
        put_contents(&page);
    KS_EACH (group, files->groups) {
        ks_buf_printf(out, "<section class=\"card function\" id=\"g%td\"><div class=\"sides\">",
                      group - files->groups.at);
        for (size_t k = 0; k < group->count; k++)
            put_verdict(&page, group->of[k], ks_isa_side_prefix(group, k));
        ks_buf_puts(out, "</div>");
        put_figures(&page, group);
        put_listing(&page, group);
        ks_buf_puts(out, "</section>\n");
        ks_isa_flush(output);
    }
    ks_page_end(out, &frame);
    ks_buf_free(&page.text);
}
