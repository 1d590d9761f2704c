/* Runs as one CSV table, with a line for each metric, and lines of the same shape for kernels. */
#include "report/report.h"

#include <stdio.h>

#include "report/csv_cells.h"
#include "report/hotspots/hotspots.h"
#include "report/stencil.h"

struct sheet {
    const struct ks_run *run;
    struct ks_output *out;
    struct ks_buf path; /* as a cell */
    struct ks_stencil stencil;
};

static void put_flags(struct ks_buf *out, unsigned flags)
{
    for (unsigned bit = 0, written = 0; bit < KS_FLAG_COUNT; bit++) {
        if (flags & 1U << bit) {
            ks_buf_puts(out, written++ ? " " : "");
            ks_buf_puts(out, ks_flag_names[bit]);
        }
    }
    ks_buf_putc(out, '\n');
}

/* The cells that start each line: the path, and the kernel and launch if it is about one. */
static struct ks_buf make_scope(const struct sheet *sheet, const struct ks_kernel *kernel,
                                uint32_t launch)
{
    struct ks_buf scope = {0};

    ks_buf_add(&scope, sheet->path.at, sheet->path.count);
    if (kernel)
        ks_buf_uint(&scope, kernel->id);
    ks_buf_putc(&scope, ',');
    if (launch != KS_NO_ID)
        ks_buf_uint(&scope, launch);
    ks_buf_putc(&scope, ',');
    return scope;
}

static void clear(double *numbers)
{
    for (size_t kind = 0; kind < KS_CELL_COLUMN; kind++)
        numbers[kind] = KS_ABSENT;
}

/* The cells of one line of a row, by kind, from `*next` on; SIZE_MAX for those that it lacks. */
static void next_line(const struct ks_program *program, const struct ks_row *row, size_t *next,
                      size_t *cells)
{
    size_t end = row->first_cell + row->cell_count;

    for (size_t kind = 0; kind < KS_CELL_COLUMN; kind++)
        cells[kind] = SIZE_MAX;
    if (program->cells.at[*next].kind == KS_CELL_COLUMN)
        cells[KS_CELL_AVG] = (*next)++;
    else
        for (; *next < end && program->cells.at[*next].kind != KS_CELL_COLUMN; ++*next)
            cells[program->cells.at[*next].kind] = *next;
}

/*
 * A metric's statistics share a line; each of its `columns` gets one of its own. If `cutting` is
 * not NULL, the scope and the numbers become holes in it.
 */
static void write_metric(struct ks_buf *out, const struct ks_program *program, size_t index,
                         const struct ks_values *values, struct ks_str scope,
                         struct ks_stencil *cutting)
{
    const struct ks_row *row = &program->rows.at[index];

    for (size_t next = row->first_cell; next < row->first_cell + row->cell_count;) {
        const struct ks_cell *first = &program->cells.at[next];
        const char *labels[] = {row->id,
                                row->key,
                                row->metric->table->title,
                                row->name,
                                first->kind == KS_CELL_COLUMN ? first->key : "",
                                first->unit};
        size_t cells[KS_CELL_COLUMN];

        next_line(program, row, &next, cells);
        if (cutting)
            ks_stencil_hole(cutting, KS_STENCIL_LEAD);
        ks_buf_add(out, scope.at, scope.size);
        for (size_t i = 0; i < KS_COUNT(labels); i++)
            ks_csv_put_text(out, labels[i]);
        for (const size_t *cell = cells; cell < cells + KS_CELL_COLUMN; cell++) {
            if (cutting && *cell != SIZE_MAX)
                ks_stencil_hole(cutting, *cell);
            ks_csv_put_number(out, cutting || *cell == SIZE_MAX ? KS_ABSENT : values->cells[*cell]);
        }
        put_flags(out, values->flags[index]);
    }
}

static void write_metrics(struct ks_buf *out, const struct sheet *sheet,
                          const struct ks_kernel *kernel, uint32_t launch,
                          const struct ks_values *values)
{
    const struct ks_run *run = sheet->run;
    struct ks_buf cells = make_scope(sheet, kernel, launch);
    struct ks_str scope = ks_buf_view(&cells);

    for (size_t index = 0; index < run->program.rows.count; index++) {
        if (values->flags[index] == run->values.flags[index])
            ks_stencil_fill(out, &sheet->stencil, index, values, scope);
        else
            write_metric(out, &run->program, index, values, scope, NULL);
    }
    ks_buf_free(&cells);
}

/* A line about a kernel, a launch or the device, rather than a metric. */
static void write_fact(struct ks_buf *out, const struct ks_buf *scope, const char *id_key_table,
                       const char *const name_column_unit[3], const double *numbers)
{
    ks_buf_add(out, scope->at, scope->count);
    ks_buf_puts(out, id_key_table);
    for (size_t i = 0; i < 3; i++)
        ks_csv_put_text(out, name_column_unit[i]);
    for (size_t kind = 0; kind < KS_CELL_COLUMN; kind++)
        ks_csv_put_number(out, numbers[kind]);
    put_flags(out, 0);
}

static void write_words(struct ks_buf *out, const struct ks_buf *scope, const char *id_key_table,
                        const char *const name_column_unit[3], double value)
{
    double numbers[KS_CELL_COLUMN];

    clear(numbers);
    numbers[KS_CELL_AVG] = value;
    write_fact(out, scope, id_key_table, name_column_unit, numbers);
}

static void write_single_fact(struct ks_buf *out, const struct ks_buf *scope,
                              const char *id_key_table, const char *name, const char *unit,
                              double value)
{
    write_words(out, scope, id_key_table, (const char *[]){name, "", unit}, value);
}

static void write_verdict(struct ks_buf *out, const struct ks_buf *scope, const char *kernel,
                          const struct ks_verdict *verdict)
{
    write_words(out, scope, "0.1.4,kernel.bound,Top Kernels,",
                (const char *[]){kernel, ks_bound_names[verdict->bound], ""}, KS_ABSENT);
    write_words(out, scope, "0.1.5,kernel.limiter,Top Kernels,",
                (const char *[]){kernel, verdict->limiter ? verdict->limiter->name : "", ""},
                KS_ABSENT);
    write_single_fact(out, scope, "0.1.6,kernel.compute_pct,Top Kernels,", kernel, "%",
                      verdict->compute_pct);
    write_single_fact(out, scope, "0.1.7,kernel.memory_pct,Top Kernels,", kernel, "%",
                      verdict->memory_pct);
}

static void write_finding(struct ks_buf *out, const struct sheet *sheet, size_t rank)
{
    const struct ks_finding *finding = &sheet->run->diagnosis.findings.at[rank];
    struct ks_buf scope = make_scope(sheet, finding->kernel, KS_NO_ID);
    char *key = ks_format("finding.%s", finding->rule->name);

    ks_buf_printf(&scope, "0.3.%zu,", rank);
    ks_csv_put_text(&scope, key);
    write_words(out, &scope, "Findings,", (const char *[]){finding->message, finding->advice, "ns"},
                finding->saved_ns);
    free(key);
    ks_buf_free(&scope);
}

/* The total time in each rank: its mean, least and most. */
static void write_spread(struct ks_buf *out, const struct ks_buf *scope, const char *kernel,
                         const struct ks_spread *spread)
{
    double times[KS_CELL_COLUMN];

    clear(times);
    times[KS_CELL_AVG] = spread->mean_ns;
    times[KS_CELL_MIN] = spread->min_ns;
    times[KS_CELL_MAX] = spread->max_ns;
    write_fact(out, scope, "0.1.8,kernel.rank_time,Top Kernels,",
               (const char *[]){kernel, "", "ns"}, times);
    write_single_fact(out, scope, "0.1.9,kernel.slowest_rank,Top Kernels,", kernel, "",
                      spread->ranks ? (double)spread->slowest : KS_ABSENT);
}

static void write_rank(struct ks_buf *out, const struct ks_buf *scope, const char *id_key_table,
                       uint32_t rank, const char *const column_unit[2], double value)
{
    char name[16];

    snprintf(name, sizeof name, "%u", rank);
    write_words(out, scope, id_key_table, (const char *[]){name, column_unit[0], column_unit[1]},
                value);
}

static void write_ranks(struct ks_buf *out, const struct sheet *sheet)
{
    const struct ks_ranks *ranks = sheet->run->ranks;
    struct ks_buf scope = make_scope(sheet, NULL, KS_NO_ID);

    KS_EACH (rank, *ranks)
        write_rank(out, &scope, "0.4.0,rank.total_time,Ranks,", rank->number,
                   (const char *[]){"", "ns"}, rank->total_ns);
    if (ranks->straggles)
        write_rank(out, &scope, "0.4.1,rank.straggler,Ranks,", ranks->slowest->number,
                   (const char *[]){"", "%"}, ranks->excess_pct);
    KS_EACH (rank, ranks->damaged)
        write_rank(out, &scope, "0.4.2,rank.damaged,Ranks,", rank->number,
                   (const char *[]){rank->reason, ""}, KS_ABSENT);
    ks_buf_free(&scope);
}

/* Blocks are left out here, since a table of metrics has them. */
static void write_details(struct ks_buf *out, const struct ks_buf *scope,
                          const struct ks_kernel *kernel)
{
    const struct ks_kernel_details *details = kernel->details;

    if (kernel->labels.op_type)
        write_words(out, scope, "0.1.10,kernel.op_type,Top Kernels,",
                    (const char *[]){kernel->name, kernel->labels.op_type, ""}, KS_ABSENT);
    if (!details)
        return;
    KS_EACH (advice, details->advice)
        write_words(out, scope, "0.5.0,vendor.advice,The Vendor's Advice,",
                    (const char *[]){advice->text, advice->topic, ""}, KS_ABSENT);
    if (!details->typical)
        return;
    KS_EACH (roof, details->typical->roofs) {
        double numbers[KS_CELL_COLUMN];

        clear(numbers);
        numbers[KS_CELL_AVG] = roof->gops;
        numbers[KS_CELL_PCT_OF_PEAK] = roof->pct;
        write_fact(out, scope, "0.6.0,vendor.rate,The Vendor's Roofline,",
                   (const char *[]){roof->path, roof->chart, "GOP/s"}, numbers);
        write_words(out, scope, "0.6.1,vendor.intensity,The Vendor's Roofline,",
                    (const char *[]){roof->path, roof->chart, "ops per byte"}, roof->intensity);
    }
}

static void write_kernel(struct ks_buf *out, const struct sheet *sheet,
                         const struct ks_kernel *kernel)
{
    struct ks_buf scope = make_scope(sheet, kernel, KS_NO_ID);
    double times[KS_CELL_COLUMN];

    clear(times);
    times[KS_CELL_AVG] = kernel->mean_ns;
    times[KS_CELL_MIN] = kernel->min_ns;
    times[KS_CELL_MAX] = kernel->max_ns;
    times[KS_CELL_MEDIAN] = kernel->median_ns;
    write_single_fact(out, &scope, "0.1.0,kernel.count,Top Kernels,", kernel->name, "launches",
                      (double)kernel->count);
    write_single_fact(out, &scope, "0.1.1,kernel.total_time,Top Kernels,", kernel->name, "ns",
                      kernel->total_ns);
    write_fact(out, &scope, "0.1.2,kernel.launch_time,Top Kernels,",
               (const char *[]){kernel->name, "", "ns"}, times);
    write_single_fact(out, &scope, "0.1.3,kernel.time_share,Top Kernels,", kernel->name, "%",
                      kernel->pct);
    if (sheet->run->diagnosis.verdicts)
        write_verdict(out, &scope, kernel->name,
                      &sheet->run->diagnosis.verdicts[kernel - sheet->run->selection.kernels.at]);
    write_details(out, &scope, kernel);
    if (sheet->run->ranks)
        write_spread(out, &scope, kernel->name,
                     &sheet->run->ranks->spreads[kernel - sheet->run->selection.kernels.at]);
    ks_buf_free(&scope);
}

static void write_launch(struct ks_buf *out, const struct sheet *sheet, uint32_t launch)
{
    const struct ks_kernel *kernel = ks_run_kernel_of(sheet->run, launch);
    struct ks_buf scope = make_scope(sheet, kernel, launch);

    write_single_fact(out, &scope, "0.2.0,kernel.launch_time,Launches,", kernel->name, "ns",
                      ks_profile_launch(sheet->run->profile, launch)->duration_ns);
    ks_buf_free(&scope);
}

static void write_system(struct ks_buf *out, const struct sheet *sheet)
{
    struct ks_buf scope = make_scope(sheet, NULL, KS_NO_ID);

    KS_EACH (spec, sheet->run->profile->device.specs)
        if (!isnan(spec->value))
            write_single_fact(out, &scope, "1.1,device,System Info,", spec->name, "", spec->value);
    ks_buf_free(&scope);
}

static void write_kernel_metrics(void *context, const struct ks_group_result *result)
{
    const struct sheet *sheet = context;

    write_metrics(result->out, sheet, &sheet->run->selection.kernels.at[result->group], KS_NO_ID,
                  result->values);
}

static void write_launch_metrics(void *context, const struct ks_group_result *result)
{
    const struct sheet *sheet = context;
    uint32_t launch = sheet->run->selection.in_order[result->group];

    write_metrics(result->out, sheet, ks_run_kernel_of(sheet->run, launch), launch, result->values);
}

struct hot_sheet {
    struct ks_buf *out;
    const struct sheet *sheet;
};

static void write_hot_fact(void *context, const struct ks_hot_kernel *kernel,
                           const char *id_key_table, const char *const name_column_unit[3],
                           double value)
{
    const struct hot_sheet *to = context;
    struct ks_buf scope = make_scope(to->sheet, kernel->kernel, KS_NO_ID);

    write_words(to->out, &scope, id_key_table, name_column_unit, value);
    ks_buf_free(&scope);
}

/* A rank's launches have its folder for their path. */
static struct sheet sheet_for(const struct sheet *whole, const struct ks_run *run)
{
    struct sheet sheet = *whole;

    sheet.run = run;
    sheet.path = (struct ks_buf){0};
    ks_csv_put_text(&sheet.path, run->request.path);
    return sheet;
}

static int list_launches(void *context, const struct ks_run *run, struct ks_error *err)
{
    struct sheet sheet = sheet_for(context, run);
    int status = 0;

    for (size_t i = 0; i < run->selection.launch_count && !status; i++) {
        write_launch(&sheet.out->buf, &sheet, run->selection.in_order[i]);
        status = ks_output_flush(sheet.out, err);
    }
    ks_buf_free(&sheet.path);
    return status;
}

static int write_each_launch(void *context, const struct ks_run *run, struct ks_error *err)
{
    struct sheet sheet = sheet_for(context, run);
    int status = ks_evaluate(&run->binding, ks_groups_by_launch(&run->selection),
                             write_launch_metrics, &sheet, sheet.out, err);

    ks_buf_free(&sheet.path);
    return status;
}

static int write_sheet(struct ks_output *out, struct sheet *sheet, const struct ks_view *view,
                       struct ks_error *err)
{
    const struct ks_run *run = sheet->run;
    const struct ks_selection *selection = &run->selection;
    bool names_kernels =
        view->per_kernel || view->per_dispatch || ks_request_shows(&run->request, KS_PANEL_KERNELS);

    for (size_t i = 0; names_kernels && i < selection->kernels.count; i++) {
        write_kernel(&out->buf, sheet, &selection->kernels.at[i]);
        if (ks_output_flush(out, err))
            return -1;
    }
    for (size_t i = 0; names_kernels && i < run->diagnosis.findings.count; i++) {
        write_finding(&out->buf, sheet, i);
        if (ks_output_flush(out, err))
            return -1;
    }
    if (names_kernels && run->ranks)
        write_ranks(&out->buf, sheet);
    if (view->list_launches && ks_run_each_profile(run, list_launches, sheet, err))
        return -1;
    if (ks_request_shows(&run->request, KS_PANEL_SYSTEM))
        write_system(&out->buf, sheet);
    write_metrics(&out->buf, sheet, NULL, KS_NO_ID, &run->values);
    ks_hotspots_facts(run, write_hot_fact, &(struct hot_sheet){&out->buf, sheet});
    if (view->per_kernel && ks_evaluate(&run->binding, ks_groups_by_kernel(selection),
                                        write_kernel_metrics, sheet, out, err))
        return -1;
    return view->per_dispatch ? ks_run_each_profile(run, write_each_launch, sheet, err) : 0;
}

static int write_run(struct ks_output *out, const struct ks_run *run, const struct ks_view *view,
                     struct ks_error *err)
{
    struct sheet sheet = {.run = run, .out = out, .stencil = {.absent = ""}};

    ks_csv_put_text(&sheet.path, run->request.path);
    for (size_t i = 0; i < run->program.rows.count; i++) {
        write_metric(&sheet.stencil.text, &run->program, i, &run->values, ks_str_of(""),
                     &sheet.stencil);
        ks_stencil_end_row(&sheet.stencil);
    }

    int status = write_sheet(out, &sheet, view, err);
    ks_buf_free(&sheet.path);
    ks_stencil_free(&sheet.stencil);
    return status;
}

int ks_report_csv(struct ks_output *out, struct ks_run *const *runs, size_t count,
                  const struct ks_view *view, struct ks_error *err)
{
    ks_buf_puts(&out->buf, "path,kernel,dispatch,id,key,table,name,column,unit,");
    for (size_t kind = 0; kind < KS_CELL_COLUMN; kind++)
        ks_csv_put_text(&out->buf, ks_cell_keys[kind]);
    ks_buf_puts(&out->buf, "flags\n");
    for (size_t i = 0; i < count; i++)
        if (write_run(out, runs[i], view, err))
            return -1;
    return 0;
}
