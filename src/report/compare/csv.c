/* Comparisons as one CSV table, with a line for each kernel's time and for each metric. */
#include "report/compare/compare.h"

#include "report/csv_cells.h"

struct sheet {
    struct ks_output *out;
    const struct ks_comparison *comparison;
    ks_changes changes;
};

/* The one thing that a reader of the line most needs to know. */
static const char *remark_on(const struct ks_match *pair, const struct ks_change *change)
{
    if (pair && !pair->kernels[KS_NEW_RUN])
        return "only_in_base";
    if (pair && !pair->kernels[KS_BASE])
        return "only_in_new";
    if (change->measure && change->measure->units_differ)
        return "units_differ";
    if ((change->sides[KS_BASE].flags | change->sides[KS_NEW_RUN].flags) & KS_OUT_OF_RANGE)
        return "out_of_range";
    return change->within_spread ? "within_spread" : "";
}

/* `pair` is NULL for a line about all the selected launches. */
static void write_line(const struct sheet *sheet, const struct ks_match *pair,
                       const struct ks_change *change)
{
    const struct ks_measure *measure = change->measure;
    struct ks_buf *out = &sheet->out->buf;

    for (int side = 0; side < KS_ROLES; side++)
        ks_csv_put_text(out, sheet->comparison->runs[side]->request.path);
    for (int side = 0; side < KS_ROLES; side++)
        ks_csv_put_text(out, pair && pair->kernels[side] ? pair->kernels[side]->name : "");
    ks_csv_put_text(out, measure ? measure->key
                         : pair  ? "kernel.median_time"
                                 : "kernel.total_time");
    ks_csv_put_text(out, measure ? measure->name : pair ? "Median time" : "Total time");
    for (int side = 0; side < KS_ROLES; side++) {
        ks_csv_put_number(out, change->sides[side].value);
        ks_csv_put_number(out, change->sides[side].min);
        ks_csv_put_number(out, change->sides[side].max);
        ks_csv_put_text(out, measure ? measure->cells[side]->unit : "ns");
    }
    ks_csv_put_number(out, change->delta);
    ks_csv_put_number(out, change->pct);
    ks_buf_puts(out, remark_on(pair, change));
    ks_buf_putc(out, '\n');
}

static int write_pair_metrics(void *context, size_t pair, const struct ks_values *const *values,
                              struct ks_error *err)
{
    struct sheet *sheet = context;

    ks_comparison_changes(sheet->comparison, values, false, &sheet->changes);
    KS_EACH (change, sheet->changes)
        write_line(sheet, &sheet->comparison->pairs.at[pair], change);
    return ks_output_flush(sheet->out, err);
}

static int write_comparison(struct sheet *sheet, const struct ks_view *view, struct ks_error *err)
{
    const struct ks_comparison *c = sheet->comparison;

    write_line(sheet, NULL, &c->total);
    KS_EACH (pair, c->pairs) {
        write_line(sheet, pair, &pair->time);
        if (ks_output_flush(sheet->out, err))
            return -1;
    }
    KS_EACH (change, c->changes)
        write_line(sheet, NULL, change);
    return ks_comparison_visit(c, view->per_kernel ? c->matched : 0, write_pair_metrics, sheet,
                               err);
}

int ks_compare_csv(struct ks_output *out, const struct ks_checked *all, size_t count,
                   const struct ks_view *view, struct ks_error *err)
{
    struct sheet sheet = {.out = out};
    int status = 0;

    ks_buf_puts(&out->buf, "base_path,new_path,base_kernel,new_kernel,key,name,"
                           "base,base_min,base_max,base_unit,new,new_min,new_max,new_unit,"
                           "change,change_pct,remark\n");
    for (size_t i = 0; i < count && !status; i++) {
        sheet.comparison = &all[i].comparison;
        status = write_comparison(&sheet, view, err);
    }
    free(sheet.changes.at);
    return status;
}
