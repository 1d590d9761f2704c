/* Verdicts and findings as text, for the summary and for the panel of top kernels. */
#include "report/text/text.h"

#include "report/text/names.h"

enum { NAME_WIDTH = 44, LONGEST_SAYING = 500 };

void ks_text_verdict(struct ks_text_table *table, const struct ks_verdict *verdict)
{
    static const enum ks_style styles[KS_BOUND_COUNT] = {
        [KS_BOUND_UNKNOWN] = KS_DIM,    [KS_BOUND_MEMORY] = KS_BLUE,
        [KS_BOUND_COMPUTE] = KS_GREEN,  [KS_BOUND_LATENCY] = KS_YELLOW,
        [KS_BOUND_LAUNCH] = KS_MAGENTA,
    };
    struct ks_buf *cell = ks_table_cell(table, styles[verdict->bound]);

    ks_buf_puts(cell, ks_bound_names[verdict->bound]);
    if (verdict->limiter)
        ks_buf_printf(cell, " (%s)", verdict->limiter->name);
}

static void write_title(struct ks_buf *out, const struct ks_run *run, const struct ks_view *view,
                        const struct ks_finding *finding, const char *prefix)
{
    struct ks_str name = ks_kernel_brief_name(finding->kernel->name);
    struct ks_arena arena = {0};
    struct ks_buf title = {0};

    ks_buf_printf(&title, "%s (#%u)", *ks_names_shorten(&name, 1, NAME_WIDTH, &arena),
                  finding->kernel->id);
    if (!isnan(finding->saved_ns)) {
        ks_buf_puts(&title, ": save up to ");
        ks_text_time(&title, view, finding->saved_ns);
        ks_buf_puts(&title, ", ");
        ks_text_percent(&title, finding->saves * finding->kernel->pct);
        ks_buf_puts(&title, " of all time");
    } else if (!isnan(finding->kernel->pct) && run->selection.kernels.count > 1) {
        ks_buf_puts(&title, ": takes ");
        ks_text_percent(&title, finding->kernel->pct);
        ks_buf_puts(&title, " of all time");
    }
    ks_term_paragraph(out, &view->term, KS_BOLD, prefix, ks_buf_text(&title));
    ks_buf_free(&title);
    ks_arena_free(&arena);
}

void ks_text_finding(struct ks_buf *out, const struct ks_run *run, const struct ks_view *view,
                     const struct ks_finding *finding, size_t number)
{
    char *prefix = ks_format("%3zu. ", number);

    write_title(out, run, view, finding, prefix);
    ks_text_clipped(out, &view->term, KS_PLAIN, "     ", finding->message, LONGEST_SAYING);
    if (*finding->advice)
        ks_text_clipped(out, &view->term, KS_CYAN, "     Try: ", finding->advice, LONGEST_SAYING);
    free(prefix);
}

void ks_text_findings(struct ks_buf *out, const struct ks_run *run, const struct ks_view *view)
{
    size_t number = 0;

    KS_EACH (finding, run->diagnosis.findings) {
        if ((size_t)(finding->kernel - run->selection.kernels.at) >= view->max_kernels)
            continue;
        if (!number)
            ks_text_heading(out, view, "Findings");
        ks_text_finding(out, run, view, finding, ++number);
    }
    if (number < run->diagnosis.findings.count)
        ks_buf_printf(out, "  and %zu findings for other kernels\n",
                      run->diagnosis.findings.count - number);
}
