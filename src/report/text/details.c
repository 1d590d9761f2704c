/* A kernel's blocks, and the advice and roofline that the vendor's profiler left in the file. */
#include "report/text/text.h"

enum { BAR_WIDTH = 10, LONGEST_ADVICE = 500 };

void ks_text_blocks(struct ks_buf *out, const struct ks_kernel *kernel, const struct ks_view *view)
{
    const struct ks_kernel_details *details = kernel->details;
    struct ks_text_table table = {.wraps = true};

    if (!details || !details->blocks.count)
        return;

    const struct ks_time_unit *unit = ks_text_time_unit(view, details->longest_ns);
    ks_text_heading(out, view, "The %zu block%s of #%u, in %s%s", details->blocks.count,
                    details->blocks.count > 1 ? "s" : "", kernel->id, unit->name,
                    details->underloaded.count ? " (* underloaded)" : "");
    ks_table_column(&table, "", KS_RIGHT);
    ks_table_column(&table, "", KS_OPTIONAL);
    ks_table_column(&table, "", KS_RIGHT);
    KS_EACH (block, details->blocks) {
        bool underloaded = ks_block_is_underloaded(details, block);
        enum ks_style style = underloaded ? KS_YELLOW : KS_PLAIN;
        size_t full = block->duration_ns > 0
                          ? (size_t)lround(BAR_WIDTH * block->duration_ns / details->longest_ns)
                          : 0;
        struct ks_buf *cell;

        ks_buf_uint(ks_table_cell(&table, KS_DIM), block->id);
        cell = ks_table_cell(&table, style);
        ks_buf_repeat(cell, "█", full);
        ks_buf_repeat(cell, "░", BAR_WIDTH - full);
        cell = ks_table_cell(&table, style);
        ks_buf_puts(cell, underloaded ? "*" : "");
        ks_buf_fixed(cell, block->duration_ns / unit->ns, view->decimals);
    }
    ks_table_write(&table, out, &view->term, 2);
}

void ks_text_vendor_advice(struct ks_buf *out, const struct ks_kernel *kernel,
                           const struct ks_view *view)
{
    if (!kernel->details || !kernel->details->advice.count)
        return;
    ks_text_heading(out, view, "The vendor's own advice on #%u, as the file has it", kernel->id);
    KS_EACH (advice, kernel->details->advice) {
        char *text = ks_format("%s: %s", advice->topic, advice->text);

        ks_text_clipped(out, &view->term, KS_PLAIN, "  - ", text, LONGEST_ADVICE);
        free(text);
    }
}

static void write_chart(struct ks_buf *out, const struct ks_view *view, const struct ks_roof *roof,
                        const struct ks_roof *end)
{
    static const char *const headings[] = {"Ops per byte", "GOP/s", "Roof (GB/s)", "Roof (GOP/s)",
                                           "% of roof"};
    char *title = ks_format("%s: %s", roof->chart, roof->work);
    struct ks_text_table table = {0};

    ks_text_clipped(out, &view->term, KS_CYAN, "", title, 2 * view->term.width);
    free(title);
    ks_table_column(&table, "Path", KS_FLEXIBLE);
    for (size_t i = 0; i < KS_COUNT(headings); i++)
        ks_table_column(&table, headings[i], KS_RIGHT | (i == 2 || i == 3 ? KS_OPTIONAL : 0));
    for (; roof < end; roof++) {
        const double cells[] = {roof->intensity, roof->gops, roof->peak_gbs, roof->peak_gops,
                                roof->pct};

        ks_table_text(&table, KS_PLAIN, roof->path);
        for (size_t i = 0; i < KS_COUNT(cells); i++)
            ks_table_number(&table, KS_PLAIN, cells[i], view->decimals);
    }
    ks_table_write(&table, out, &view->term, 2);
}

void ks_text_vendor_roofs(struct ks_buf *out, const struct ks_kernel *kernel,
                          const struct ks_view *view)
{
    const struct ks_details *launch = kernel->details ? kernel->details->typical : NULL;

    if (!launch)
        return;
    if (kernel->details->typical_rank == KS_NO_ID)
        ks_text_heading(out, view, "The vendor's roofline for #%u, from launch %u", kernel->id,
                        kernel->details->typical_launch);
    else
        ks_text_heading(out, view, "The vendor's roofline for #%u, from launch %u of rank %u",
                        kernel->id, kernel->details->typical_launch, kernel->details->typical_rank);
    for (size_t first = 0, end = 0; first < launch->roofs.count; first = end) {
        const struct ks_roof *roofs = launch->roofs.at;

        while (end < launch->roofs.count && roofs[end].chart == roofs[first].chart &&
               !strcmp(roofs[end].work, roofs[first].work))
            end++;
        write_chart(out, view, roofs + first, roofs + end);
    }
}
