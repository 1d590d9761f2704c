/* Hot spots as JSON, and as the facts that are the lines of a CSV file. */
#include "report/hotspots/hotspots.h"

static void write_place(struct ks_json *json, const struct ks_site *place)
{
    if (place->has_address)
        ks_json_uint(json, "address", place->address);
    else if (!place->is_line)
        ks_json_number(json, "address", KS_ABSENT);
    ks_json_string(json, place->is_line ? "text" : "instruction", place->text);
    ks_json_string(json, "source", place->source);
    if (place->inlined)
        ks_json_string(json, "inlined", place->inlined);
    if (place->pipe)
        ks_json_string(json, "pipe", place->pipe);
}

static void write_values(struct ks_json *json, const char *key, const struct ks_hotspots *hot,
                         const struct ks_spot *spot, enum ks_spot_kind first,
                         enum ks_spot_kind last)
{
    ks_json_open_flat(json, key, '{');
    KS_EACH (value, spot->values) {
        const struct ks_spot_column *column = &hot->columns.at[value->column];

        if (column->kind >= first && column->kind <= last) {
            ks_json_key(json, column->name);
            ks_json_number(json, NULL, ks_spot_figure(hot, value));
        }
    }
    ks_json_close(json, '}');
}

static void write_weight(struct ks_json *json, const struct ks_hotspots *hot,
                         const struct ks_spot *spot, const struct ks_spot *whole)
{
    ks_json_number(json, "weight", spot->weight);
    ks_json_number(json, "pct", ks_spot_pct(spot->weight, whole));
    write_values(json, "stall_reasons", hot, spot, KS_SPOT_REASON, KS_SPOT_REASON);
    write_values(json, "figures", hot, spot, KS_SPOT_COUNT, KS_SPOT_MEAN);
}

static void write_spots(struct ks_json *json, const char *key, const struct ks_hotspots *hot,
                        const struct ks_hot_kernel *kernel, const ks_spot_list *spots, size_t limit)
{
    ks_json_open(json, key, '[');
    for (size_t i = 0; i < KS_MIN(spots->count, limit); i++) {
        const struct ks_spot *spot = spots->at[i];

        ks_json_open_flat(json, NULL, '{');
        write_place(json, &spot->place);
        write_weight(json, hot, spot, &kernel->total);
        if (spot->cause.text) {
            ks_json_open(json, "waits_for", '{');
            write_place(json, &spot->cause);
            ks_json_close(json, '}');
        }
        ks_json_close(json, '}');
    }
    ks_json_close(json, ']');
}

void ks_json_hotspots(struct ks_json *json, const struct ks_run *run,
                      const struct ks_hot_kernel *only, size_t limit)
{
    const struct ks_hotspots *hot = run->hot.profile;
    const struct ks_spot all = {.weight = run->hot.weight};

    if (!run->hot.count)
        return;
    ks_json_open(json, "hotspots", '{');
    ks_json_string(json, "method", hot->method);
    ks_json_string(json, "unit", hot->unit);
    ks_json_number(json, "weight", all.weight);
    ks_json_open(json, "kernels", '[');
    for (size_t i = 0; i < (only ? 1 : run->hot.count); i++) {
        const struct ks_hot_kernel *kernel = only ? only : &run->hot.at[i];

        ks_json_open(json, NULL, '{');
        ks_json_number(json, "kernel", kernel->kernel ? kernel->kernel->id : KS_ABSENT);
        ks_json_string(json, "name", kernel->name);
        write_weight(json, hot, &kernel->total, &all);
        write_values(json, "issued_types", hot, &kernel->total, KS_SPOT_TYPE, KS_SPOT_TYPE);
        write_spots(json, "instructions", hot, kernel, &kernel->instructions, limit);
        write_spots(json, "lines", hot, kernel, &kernel->lines, limit);
        ks_json_close(json, '}');
    }
    ks_json_close(json, ']');
    ks_json_close(json, '}');
}

struct lister {
    const struct ks_hotspots *hot;
    const struct ks_hot_kernel *kernel;
    ks_hot_fact_fn *write;
    void *context;
    const char *id_key_table;
    struct ks_buf name;
};

static void put_fact(struct lister *l, const char *column, const char *unit, double value)
{
    l->write(l->context, l->kernel, l->id_key_table,
             (const char *[]){ks_buf_text(&l->name), column, unit}, value);
}

static void describe(struct ks_buf *out, const struct ks_site *place)
{
    if (place->has_address)
        ks_buf_printf(out, "0x%llx ", (unsigned long long)place->address);
    if (!place->is_line)
        ks_buf_puts(out, place->text ? place->text : "?");
    if (place->source)
        ks_buf_printf(out, place->is_line ? "%s" : " @ %s", place->source);
}

static void list_spot(struct lister *l, const struct ks_spot *spot, const struct ks_spot *whole)
{
    struct ks_buf column = {0};

    put_fact(l, "weight", l->hot->unit, spot->weight);
    put_fact(l, "pct", "%", ks_spot_pct(spot->weight, whole));
    KS_EACH (value, spot->values) {
        const struct ks_spot_column *of = &l->hot->columns.at[value->column];

        column.count = 0;
        ks_buf_printf(&column, "%s%s", of->kind == KS_SPOT_REASON ? "stall: " : "", of->name);
        if (of->kind != KS_SPOT_TYPE)
            put_fact(l, ks_buf_text(&column), of->kind == KS_SPOT_REASON ? l->hot->unit : "",
                     ks_spot_figure(l->hot, value));
    }
    if (spot->cause.text) {
        column.count = 0;
        ks_buf_puts(&column, "waits for: ");
        describe(&column, &spot->cause);
        put_fact(l, ks_buf_text(&column), "", KS_ABSENT);
    }
    ks_buf_free(&column);
}

static void list_spots(struct lister *l, const ks_spot_list *spots, const char *id_key_table)
{
    l->id_key_table = id_key_table;
    KS_EACH (spot, *spots) {
        l->name.count = 0;
        describe(&l->name, &(*spot)->place);
        list_spot(l, *spot, &l->kernel->total);
    }
}

void ks_hotspots_facts(const struct ks_run *run, ks_hot_fact_fn *write, void *context)
{
    struct lister l = {.hot = run->hot.profile, .write = write, .context = context};

    KS_EACH (kernel, run->hot) {
        l.kernel = kernel;
        l.id_key_table = "21.1,hotspot.kernel,Hot Spots,";
        l.name.count = 0;
        ks_buf_puts(&l.name, kernel->name);
        list_spot(&l, &kernel->total, &(struct ks_spot){.weight = run->hot.weight});
        list_spots(&l, &kernel->instructions, "21.1,hotspot.instruction,Hot Spots,");
        list_spots(&l, &kernel->lines, "21.1,hotspot.line,Hot Spots,");
    }
    ks_buf_free(&l.name);
}
