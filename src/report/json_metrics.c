#include "report/json_metrics.h"

void ks_json_flags(struct ks_json *json, unsigned flags)
{
    ks_json_open(json, "flags", '[');
    for (unsigned bit = 0; flags >> bit && bit < KS_FLAG_COUNT; bit++)
        if (flags & 1U << bit)
            ks_json_string(json, NULL, ks_flag_names[bit]);
    ks_json_close(json, ']');
}

void ks_json_missing(struct ks_json *json, const struct ks_run *run, size_t index)
{
    ks_json_open(json, "missing", '[');
    for (const char **name = run->binding.rows[index].missing; name && *name; name++)
        ks_json_string(json, NULL, *name);
    if (run->program.rows.at[index].unknown_spec)
        ks_json_string(json, NULL, run->program.rows.at[index].unknown_spec);
    ks_json_close(json, ']');
}

/* The numbers become holes in `cutting`, if that is not NULL. */
static void write_values(struct ks_json *json, const struct ks_run *run, size_t index,
                         const struct ks_values *values, struct ks_stencil *cutting)
{
    const struct ks_row *row = &run->program.rows.at[index];
    unsigned flags = values->flags[index];
    unsigned kinds = 0;

    ks_json_open(json, "values", '{');
    for (size_t i = row->first_cell; i < row->first_cell + row->cell_count; i++) {
        const struct ks_cell *cell = &run->program.cells.at[i];

        ks_json_key(json, cell->key);
        if (cutting) {
            ks_json_member(json, NULL);
            ks_stencil_hole(cutting, i);
        } else {
            ks_json_number(json, NULL, values->cells[i]);
        }
        kinds |= 1U << cell->kind;
    }
    /* A user's panel file need not define these, but scripts count on the keys. */
    for (unsigned kind = KS_CELL_MIN; kind <= KS_CELL_MAX && kinds & 1U << KS_CELL_AVG; kind++)
        if (!(kinds & 1U << kind))
            ks_json_number(json, ks_cell_keys[kind], KS_ABSENT);
    ks_json_close(json, '}');

    ks_json_flags(json, flags);
    if (flags & (KS_NOT_COLLECTED | KS_UNKNOWN_SPEC))
        ks_json_missing(json, run, index);
    if (flags & KS_OUT_OF_RANGE)
        ks_json_string(json, "cause", ks_likely_cause(row, &run->binding.rows[index]));
}

void ks_json_row_values(struct ks_json *json, const struct ks_run *run, size_t index)
{
    write_values(json, run, index, &run->values, NULL);
}

static void open_row(struct ks_json *json, const struct ks_row *row)
{
    ks_json_open_flat(json, NULL, '{');
    ks_json_string(json, "id", row->id);
    ks_json_string(json, "key", row->key);
}

void ks_json_metrics(struct ks_json *json, const struct ks_run *run)
{
    ks_json_open(json, "metrics", '[');
    KS_EACH (row, run->program.rows) {
        open_row(json, row);
        ks_json_string(json, "name", row->name);
        ks_json_string(json, "table", row->metric->table->title);
        ks_json_string(json, "unit", row->unit);
        ks_json_row_values(json, run, (size_t)(row - run->program.rows.at));
        ks_json_close(json, '}');
    }
    ks_json_close(json, ']');
}

static void write_brief_row(struct ks_json *json, const struct ks_run *run, size_t index,
                            const struct ks_values *values, struct ks_stencil *cutting)
{
    open_row(json, &run->program.rows.at[index]);
    write_values(json, run, index, values, cutting);
    ks_json_close(json, '}');
}

struct ks_stencil ks_json_stencil(const struct ks_run *run)
{
    struct ks_stencil stencil = {.absent = "null"};

    for (size_t index = 0; index < run->program.rows.count; index++) {
        write_brief_row(&(struct ks_json){.out = &stencil.text}, run, index, &run->values,
                        &stencil);
        ks_stencil_end_row(&stencil);
    }
    return stencil;
}

void ks_json_breakdown(struct ks_json *json, const struct ks_run *run,
                       const struct ks_stencil *stencil, const struct ks_values *values)
{
    ks_json_open(json, "metrics", '[');
    for (size_t index = 0; index < run->program.rows.count; index++) {
        if (values->flags[index] == run->values.flags[index])
            ks_stencil_fill(ks_json_member(json, NULL), stencil, index, values, ks_str_of(""));
        else
            write_brief_row(json, run, index, values, NULL);
    }
    ks_json_close(json, ']');
}
