/* Verdicts and findings as text, for the summary and for the panel of top kernels. */
#include "report/text/text.h"

#include "base/text.h"
#include "report/text/names.h"

enum { NAME_WIDTH = 44, LONGEST_SAYING = 500 };

void ks_text_compact(struct ks_buf *out, double value)
{
    size_t power = 0;

    if (fabs(value) >= 1e5)
        for (; fabs(value) >= 999.5 && power < 5; power++)
            value /= 1000;
    ks_buf_rounded(out, value);
    ks_buf_add(out, &" KMGTP"[power], power > 0);
}

void ks_text_time(struct ks_buf *out, const struct ks_view *view, double ns)
{
    const struct ks_time_unit *unit = ks_text_time_unit(view, ns);

    ks_buf_rounded(out, ns / unit->ns);
    ks_buf_printf(out, " %s", unit->name);
}

const char **ks_text_brief_names(const ks_kernel_list *kernels, struct ks_arena *arena)
{
    const char **names = KS_ARENA_NEW(arena, const char *, kernels->count);
    struct ks_strset briefs = {0};

    for (size_t i = 0; i < kernels->count; i++) {
        struct ks_str brief = ks_kernel_brief_name(kernels->at[i]->name);

        names[i] = ks_arena_copy(arena, brief.at, brief.size);
        ks_strset_add(&briefs, brief);
    }
    for (size_t i = 0; i < kernels->count && briefs.count < kernels->count; i++)
        names[i] = kernels->at[i]->name;
    ks_strset_free(&briefs);
    return names;
}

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

void ks_text_percent(struct ks_buf *out, double pct)
{
    if (pct > 0 && pct < 0.05)
        ks_buf_puts(out, "<0.1");
    else
        ks_buf_fixed(out, pct, pct < 99.95);
    ks_buf_putc(out, '%');
}

void ks_text_clipped(struct ks_buf *out, const struct ks_term_info *term, enum ks_style style,
                     const char *prefix, const char *text, size_t width)
{
    struct ks_str whole = ks_str_of(text);
    size_t size = ks_text_head(whole, width);
    char *clipped = ks_format("%.*s%s", (int)size, text, size < whole.size ? "…" : "");

    ks_term_paragraph(out, term, style, prefix, clipped);
    free(clipped);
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
