#include "report/db_values.h"

#include "analysis/kept.h"

enum { MOST_REPEATED_ROWS = 5000000 };

extern const char ks_db_compact_sql[];

struct cell {
    size_t index; /* in the program */
    size_t row;
    const char *name;
    bool varies; /* with the kernel */
};

typedef KS_VEC(struct cell) cell_list;

static cell_list list_cells(const struct ks_run *run)
{
    const struct ks_program *program = &run->program;
    struct ks_arena arena = {0};
    const bool *varying = ks_kept_varying(run, &arena);
    cell_list cells = {0};

    for (size_t index = 0; index < program->rows.count; index++) {
        const struct ks_row *row = &program->rows.at[index];

        for (size_t i = row->first_cell; i < row->first_cell + row->cell_count; i++) {
            const struct ks_cell *cell = &program->cells.at[i];
            const char *name = cell->kind == KS_CELL_PCT_OF_PEAK ? "Pct of Peak" : cell->name;

            if (ks_row_shows_cell(row, i, cell))
                KS_PUSH(cells, {i, index, name, varying[index]});
        }
    }
    ks_arena_free(&arena);
    return cells;
}

struct ks_db_values ks_db_values_begin(struct ks_db *db, struct ks_run *const *runs, size_t count)
{
    size_t repeated = 0;

    for (size_t i = 0; i < count; i++) {
        cell_list cells = list_cells(runs[i]);

        KS_EACH (cell, cells)
            repeated += cell->varies ? 0 : runs[i]->selection.kernels.count;
        free(cells.at);
    }
    if (repeated > MOST_REPEATED_ROWS)
        ks_db_execute(db, ks_db_compact_sql);
    return (struct ks_db_values){.db = db, .compact = repeated > MOST_REPEATED_ROWS};
}

struct writer {
    const struct ks_db_values *to;
    const struct ks_db_keys *keys;
    cell_list cells;
    struct ks_db_insert insert;
};

/* `owner` is the key of a kernel or a workload. */
static void write_values(struct writer *w, uint64_t owner, const struct ks_values *values)
{
    KS_EACH (cell, w->cells) {
        ks_db_integer(&w->insert, w->keys->metric + cell->row);
        ks_db_integer(&w->insert, owner);
        ks_db_text(&w->insert, cell->name);
        ks_db_number(&w->insert, values->cells[cell->index]);
    }
}

static void write_varying(struct writer *w, uint64_t kernel, const struct ks_values *values)
{
    for (size_t i = 0; i < w->cells.count; i++) {
        if (!w->cells.at[i].varies)
            continue;
        ks_db_integer(&w->insert, w->to->cells + i + 1);
        ks_db_integer(&w->insert, kernel);
        ks_db_number(&w->insert, values->cells[w->cells.at[i].index]);
    }
}

static int write_kernel(void *context, size_t position, const struct ks_values *values,
                        struct ks_error *err)
{
    struct writer *w = context;

    (void)err;
    (w->to->compact ? write_varying : write_values)(w, w->keys->kernel + position, values);
    return w->to->db->status != 0;
}

/* Each has the key of the workload's value that it is like. */
static void write_cells(struct writer *w)
{
    struct ks_db_insert insert = ks_db_insert_begin(w->to->db, "kernscope_cell", 4);

    for (size_t i = 0; i < w->cells.count; i++) {
        ks_db_integer(&insert, w->cells.at[i].varies);
        ks_db_integer(&insert, w->keys->kernel);
        ks_db_integer(&insert, w->to->values + i + 1);
        ks_db_integer(&insert, w->cells.count);
    }
    ks_db_insert_end(&insert);
}

int ks_db_values_add(struct ks_db_values *values, const struct ks_run *run,
                     const struct ks_db_keys *keys, struct ks_error *err)
{
    struct writer w = {values, keys, list_cells(run),
                       ks_db_insert_begin(values->db, "compute_workload_metric_value", 4)};

    write_values(&w, keys->workload, &run->values);
    ks_db_insert_end(&w.insert);
    if (values->compact)
        write_cells(&w);
    w.insert = values->compact ? ks_db_insert_begin(values->db, "kernscope_kernel_value", 3)
                               : ks_db_insert_begin(values->db, "compute_kernel_metric_value", 4);

    int status = ks_kept_visit(run, write_kernel, &w, err);
    ks_db_insert_end(&w.insert);
    values->cells += w.cells.count;
    values->values += w.cells.count * run->selection.kernels.count;
    free(w.cells.at);
    return status;
}
