#include "report/explain.h"

#include <stdarg.h>
#include <stdio.h>

#include "report/csv_cells.h"
#include "report/json_metrics.h"
#include "report/text/text.h"

static const struct ks_row *row_of(const struct ks_explanation *e)
{
    return &e->run->program.rows.at[e->row];
}

static const char *unit_of(const struct ks_explanation *e)
{
    return e->run ? row_of(e)->unit : e->metric->unit;
}

static const char *joined(struct ks_buf *text, const ks_words *words)
{
    text->count = 0;
    KS_EACH (word, *words)
        ks_buf_printf(text, "%s%s", text->count ? ", " : "", *word);
    return ks_buf_text(text);
}

static KS_PRINTF(4, 5) void put_item(struct ks_buf *out, const struct ks_view *view,
                                     const char *label, const char *format, ...)
{
    char *prefix = ks_format("  %-10s", label);
    char *text = NULL;
    va_list args;

    va_start(args, format);
    if (vasprintf(&text, format, args) < 0)
        ks_out_of_memory();
    va_end(args);
    if (*text)
        ks_term_paragraph(out, &view->term, KS_PLAIN, prefix, text);
    free(prefix);
    free(text);
}

static void put_definitions(struct ks_buf *out, const struct ks_view *view, const char *label,
                            const struct ks_definition *definitions, size_t count)
{
    enum { READABLE_BYTES = 500 }; /* past which the list of terms says it better */

    for (const struct ks_definition *d = definitions; d < definitions + count; d++) {
        put_item(out, view, d == definitions ? label : "", "%s%s%s", d->name ? d->name : "",
                 d->name ? " = " : "", d->written ? d->written : "none on this chip");
        if (d->expanded && strlen(d->expanded) <= READABLE_BYTES)
            put_item(out, view, "", "= %s", d->expanded);
    }
}

static void put_operands(struct ks_buf *out, const struct ks_explanation *e,
                         const struct ks_view *view)
{
    static const char *const headings[] = {"Mean", "Sum", "Min", "Max"};
    size_t count = e->run->selection.launch_count > 1 ? KS_COUNT(headings) : 1;
    struct ks_text_table table = {0};

    ks_table_column(&table, "Operand", KS_LEFT);
    for (size_t i = 0; i < count; i++)
        ks_table_column(&table, count > 1 ? headings[i] : "Value",
                        KS_RIGHT | (i > 1 ? KS_OPTIONAL : 0));
    ks_table_column(&table, "From", KS_FLEXIBLE);
    KS_EACH (operand, e->operands) {
        double values[] = {operand->mean, operand->sum, operand->min, operand->max};
        bool is_spec = !strcmp(operand->kind, "spec");

        ks_table_text(&table, KS_PLAIN, operand->name);
        for (size_t i = 0; i < count; i++) {
            if (i && is_spec)
                ks_table_text(&table, KS_PLAIN, "");
            else
                ks_table_number(&table, KS_PLAIN, values[i],
                                values[i] == trunc(values[i]) ? 0 : view->decimals);
        }
        ks_table_text(&table, operand->from ? KS_DIM : KS_YELLOW,
                      operand->from ? operand->from
                      : is_spec     ? "unknown; see --specs-correction"
                                    : "not collected");
    }
    ks_buf_putc(out, '\n');
    ks_table_write(&table, out, &view->term, 2);
}

static void put_value(struct ks_buf *out, const struct ks_explanation *e,
                      const struct ks_view *view)
{
    const struct ks_run *run = e->run;
    const struct ks_row *row = row_of(e);
    unsigned flags = run->values.flags[e->row];
    size_t launches = run->selection.launch_count;
    struct ks_buf text = {0};

    for (size_t i = row->first_cell; i < row->first_cell + row->cell_count; i++) {
        const struct ks_cell *cell = &run->program.cells.at[i];

        if (isnan(run->values.cells[i]))
            continue;
        ks_buf_printf(&text, "%s%s ", text.count ? "; " : "", cell->name);
        ks_buf_fixed(&text, run->values.cells[i], view->decimals);
    }
    ks_buf_putc(out, '\n');
    put_item(out, view, "Profile", "%s, %zu launch%s", run->request.path, launches,
             launches == 1 ? "" : "es");
    put_item(out, view, "Value", "%s", text.count ? ks_buf_text(&text) : "none");
    text.count = 0;
    for (unsigned bit = 0; bit < KS_FLAG_COUNT; bit++)
        if (flags & 1U << bit)
            ks_buf_printf(&text, "%s%s", text.count ? ", " : "", ks_flag_names[bit]);
    if (flags & KS_OUT_OF_RANGE)
        ks_buf_printf(&text, ". Likely cause: %s.",
                      ks_likely_cause(row, &run->binding.rows[e->row]));
    put_item(out, view, "Flags", "%s", ks_buf_text(&text));
    ks_buf_free(&text);
    if (e->operands.count)
        put_operands(out, e, view);
}

static void put_explanation(struct ks_buf *out, const struct ks_explanation *e,
                            const struct ks_view *view)
{
    const struct ks_metric *metric = e->metric;
    const struct ks_table *table = metric->table;
    struct ks_buf text = {0};

    ks_buf_printf(&text, "%s: %s", e->key, metric->name);
    ks_term_paragraph(out, &view->term, KS_BOLD, "", ks_buf_text(&text));
    if (metric->about)
        ks_term_paragraph(out, &view->term, KS_PLAIN, "  ", metric->about);
    ks_buf_putc(out, '\n');
    put_item(out, view, "Id", "%s on %s, in %s", e->id, e->chip->arch, table->title);
    if (table->each)
        put_item(out, view, "Rows", "one for each i below %s", table->each);
    if (e->normalised && !e->run)
        put_item(out, view, "Unit", "%s%sper kernel, or as -n says", unit_of(e),
                 *unit_of(e) ? " " : "");
    else
        put_item(out, view, "Unit", "%s", unit_of(e));
    put_item(out, view, "Same as", "%s", metric->same_as ? metric->same_as : "");
    put_definitions(out, view, "Formula", e->formulas.at, e->formulas.count);
    put_definitions(out, view, "Peak", &e->peak, e->peak.written != NULL);
    put_definitions(out, view, "Terms", e->terms.at, e->terms.count);
    put_item(out, view, "Counters", "%s", joined(&text, &e->counters));
    put_item(out, view, "Sets", "%s", joined(&text, &e->sets));
    put_item(out, view, "Chips", "%s", joined(&text, &e->same_chips));
    if (e->other_chips.count)
        put_item(out, view, "", "Defined otherwise on %s; --arch shows how.",
                 joined(&text, &e->other_chips));
    ks_buf_free(&text);
    if (e->run)
        put_value(out, e, view);
}

void ks_explain_text(struct ks_buf *out, const struct ks_explanations *all,
                     const struct ks_view *view)
{
    KS_EACH (e, *all) {
        ks_buf_puts(out, e == all->at ? "" : "\n");
        put_explanation(out, e, view);
    }
}

static void json_words(struct ks_json *json, const char *key, const ks_words *words)
{
    ks_json_open_flat(json, key, '[');
    KS_EACH (word, *words)
        ks_json_string(json, NULL, *word);
    ks_json_close(json, ']');
}

static void json_definitions(struct ks_json *json, const char *key, const ks_definitions *list)
{
    ks_json_open(json, key, '{');
    KS_EACH (definition, *list) {
        if (!definition->name)
            continue;
        ks_json_key(json, definition->name);
        ks_json_string(json, NULL, definition->written);
    }
    ks_json_close(json, '}');
}

static void json_operands(struct ks_json *json, const struct ks_explanation *e)
{
    ks_json_open(json, "operands", '[');
    KS_EACH (operand, e->operands) {
        bool is_spec = !strcmp(operand->kind, "spec");

        ks_json_open_flat(json, NULL, '{');
        ks_json_string(json, "name", operand->name);
        ks_json_string(json, "kind", operand->kind);
        ks_json_string(json, is_spec ? "source" : "pass", operand->from);
        ks_json_number(json, "value", operand->mean);
        if (!is_spec) {
            ks_json_number(json, "sum", operand->sum);
            ks_json_number(json, "min", operand->min);
            ks_json_number(json, "max", operand->max);
            ks_json_uint(json, "launches", operand->launches);
        }
        ks_json_close(json, '}');
    }
    ks_json_close(json, ']');
}

static void json_explanation(struct ks_json *json, const struct ks_explanation *e)
{
    const struct ks_definition *formula = &e->formulas.at[0];

    ks_json_open(json, NULL, '{');
    ks_json_string(json, "id", e->id);
    ks_json_string(json, "key", e->key);
    ks_json_string(json, "name", e->metric->name);
    ks_json_string(json, "arch", e->chip->arch);
    ks_json_string(json, "table", e->metric->table->title);
    ks_json_string(json, "description", e->metric->about);
    ks_json_string(json, "unit", unit_of(e));
    ks_json_bool(json, "normalized", e->normalised);
    ks_json_string(json, "formula", formula->written);
    ks_json_string(json, "expanded", formula->expanded ? formula->expanded : formula->written);
    json_definitions(json, "columns", &e->formulas);
    ks_json_string(json, "peak", e->peak.written);
    json_definitions(json, "terms", &e->terms);
    json_words(json, "counters", &e->counters);
    json_words(json, "sets", &e->sets);
    if (e->same_chips.count) {
        json_words(json, "chips", &e->same_chips);
        json_words(json, "other_chips", &e->other_chips);
    }
    if (e->run) {
        ks_json_string(json, "path", e->run->request.path);
        ks_json_uint(json, "dispatch_count", e->run->selection.launch_count);
        ks_json_row_values(json, e->run, e->row);
        json_operands(json, e);
    }
    ks_json_close(json, '}');
}

void ks_explain_json(struct ks_buf *out, const struct ks_explanations *all,
                     const struct ks_view *view)
{
    struct ks_json json = ks_json_begin(out);

    (void)view;
    ks_json_open(&json, "metrics", '[');
    KS_EACH (e, *all)
        json_explanation(&json, e);
    ks_json_close(&json, ']');
    ks_json_finish(&json);
}

static void csv_line(struct ks_buf *out, const struct ks_explanation *e, const char *item,
                     const char *name, const char *text, double value)
{
    const char *cells[] = {
        e->run ? e->run->request.path : NULL, e->chip->arch, e->id, e->key, item, name, text};

    for (size_t i = 0; i < KS_COUNT(cells); i++)
        ks_csv_put_text(out, cells[i]);
    ks_csv_put_number(out, value);
    ks_csv_end_line(out);
}

static void csv_values(struct ks_buf *out, const struct ks_explanation *e)
{
    const struct ks_row *row = row_of(e);

    for (size_t i = row->first_cell; i < row->first_cell + row->cell_count; i++)
        csv_line(out, e, "value", e->run->program.cells.at[i].key, e->run->program.cells.at[i].unit,
                 e->run->values.cells[i]);
    for (unsigned bit = 0; bit < KS_FLAG_COUNT; bit++)
        if (e->run->values.flags[e->row] & 1U << bit)
            csv_line(out, e, "flag", ks_flag_names[bit], NULL, KS_ABSENT);
    KS_EACH (operand, e->operands)
        csv_line(out, e, "operand", operand->name, operand->from, operand->mean);
}

void ks_explain_csv(struct ks_buf *out, const struct ks_explanations *all,
                    const struct ks_view *view)
{
    (void)view;
    ks_buf_puts(out, "path,arch,id,key,item,name,text,value\n");
    KS_EACH (e, *all) {
        csv_line(out, e, "description", e->metric->name, e->metric->about, KS_ABSENT);
        csv_line(out, e, "unit", NULL, unit_of(e), KS_ABSENT);
        KS_EACH (formula, e->formulas)
            csv_line(out, e, "formula", formula->name, formula->written, KS_ABSENT);
        csv_line(out, e, "peak", NULL, e->peak.written, KS_ABSENT);
        KS_EACH (term, e->terms)
            csv_line(out, e, "term", term->name, term->written, KS_ABSENT);
        KS_EACH (counter, e->counters)
            csv_line(out, e, "counter", *counter, NULL, KS_ABSENT);
        if (e->run)
            csv_values(out, e);
    }
}
