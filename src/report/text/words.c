/* The headings, numbers and names that all parts of the text report write alike. */
#include "report/text/text.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/text.h"

const struct ks_time_unit ks_time_units[4] = {{"s", 1e9}, {"ms", 1e6}, {"us", 1e3}, {"ns", 1}};

const struct ks_time_unit *ks_text_time_unit(const struct ks_view *view, double ns)
{
    size_t i = 0;

    while (i + 1 < KS_COUNT(ks_time_units) && !(ns >= ks_time_units[i].ns))
        i++;
    return view->time_unit ? view->time_unit : &ks_time_units[i];
}

void ks_text_heading(struct ks_buf *out, const struct ks_view *view, const char *format, ...)
{
    char *text;
    va_list args;

    va_start(args, format);
    if (vasprintf(&text, format, args) < 0)
        ks_out_of_memory();
    va_end(args);
    ks_buf_putc(out, '\n');
    ks_term_paragraph(out, &view->term, KS_BOLD, "", text);
    free(text);
}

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

void ks_text_more(struct ks_buf *out, size_t shown, size_t count)
{
    if (shown < count)
        ks_buf_printf(out, "  and %zu more (--max-stat-num)\n", count - shown);
}

void ks_table_time(struct ks_text_table *table, const struct ks_view *view, double ns)
{
    if (isnan(ns))
        ks_table_text(table, KS_DIM, "-");
    else
        ks_text_time(ks_table_cell(table, KS_PLAIN), view, ns);
}
