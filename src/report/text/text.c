/* The text report: the device, the kernels, the launches, and then the panels. */
#include "report/text/text.h"

#include <stdio.h>

#include "report/hotspots/hotspots.h"
#include "report/ranks.h"

static void put_count(struct ks_buf *out, size_t count, const char *one, const char *many)
{
    ks_buf_fixed(out, (double)count, 0);
    ks_buf_printf(out, " %s", count == 1 ? one : many);
}

void ks_text_describe_run(struct ks_buf *line, const struct ks_run *run, const struct ks_view *view)
{
    const struct ks_profile *profile = run->profile;
    const struct ks_selection *selection = &run->selection;
    const struct ks_time_unit *unit = ks_text_time_unit(view, selection->total_ns);

    if (profile->device.model && strcmp(profile->device.model, run->chip.arch) != 0)
        ks_buf_printf(line, "%s (%s): ", profile->device.model, run->chip.arch);
    else
        ks_buf_printf(line, "%s: ", run->chip.arch);
    put_count(line, selection->launch_count, "launch of ", "launches of ");
    put_count(line, selection->kernels.count, "kernel", "kernels");
    if (run->ranks) {
        ks_buf_puts(line, " in ");
        ks_buf_pooled_ranks(line, run->ranks);
    }
    if (!isnan(selection->total_ns)) {
        ks_buf_puts(line, ", ");
        ks_buf_fixed(line, selection->total_ns / unit->ns, view->decimals);
        ks_buf_printf(line, " %s in all", unit->name);
    }
}

void ks_text_overview(struct ks_buf *out, const struct ks_run *run, const struct ks_view *view)
{
    struct ks_buf line = {0};

    ks_text_clipped(out, &view->term, KS_BOLD, "", run->request.path, 2 * view->term.width - 1);
    ks_text_describe_run(&line, run, view);
    ks_text_clipped(out, &view->term, KS_PLAIN, "", ks_buf_text(&line), 2 * view->term.width);
    ks_buf_free(&line);
}

static void add_time_column(struct ks_text_table *table, const char *name,
                            const struct ks_time_unit *unit, unsigned flags)
{
    char heading[32];

    snprintf(heading, sizeof heading, "%s (%s)", name, unit->name);
    ks_table_column(table, heading, KS_RIGHT | flags);
}

static void write_kernels(struct ks_buf *out, const struct ks_run *run, const struct ks_view *view)
{
    const struct ks_selection *selection = &run->selection;
    size_t shown = KS_MIN(selection->kernels.count, view->max_kernels);
    const struct ks_time_unit *total = ks_text_time_unit(view, selection->kernels.at[0].total_ns);
    const struct ks_time_unit *each = ks_text_time_unit(view, selection->kernels.at[0].median_ns);
    struct ks_text_table table = {0};

    ks_text_heading(out, view, "%d. Top Kernels", KS_PANEL_KERNELS);
    ks_table_column(&table, "#", KS_RIGHT);
    ks_table_column(&table, "Kernel", KS_NAMES);
    ks_table_column(&table, "Type", KS_OPTIONAL);
    ks_table_column(&table, "Count", KS_RIGHT | KS_OPTIONAL);
    add_time_column(&table, "Total", total, 0);
    add_time_column(&table, "Mean", each, KS_OPTIONAL);
    add_time_column(&table, "Median", each, KS_OPTIONAL);
    ks_table_column(&table, "% time", KS_RIGHT);
    ks_table_column(&table, "Limited by", KS_OPTIONAL);
    for (const struct ks_kernel *k = selection->kernels.at; k < selection->kernels.at + shown;
         k++) {
        ks_buf_uint(ks_table_cell(&table, KS_DIM), k->id);
        ks_table_text(&table, KS_PLAIN, k->name);
        ks_table_text(&table, KS_PLAIN, k->labels.op_type);
        ks_table_number(&table, KS_PLAIN, (double)k->count, 0);
        ks_table_number(&table, KS_PLAIN, k->total_ns / total->ns, view->decimals);
        ks_table_number(&table, KS_PLAIN, k->mean_ns / each->ns, view->decimals);
        ks_table_number(&table, KS_PLAIN, k->median_ns / each->ns, view->decimals);
        ks_table_number(&table, KS_PLAIN, k->pct, view->decimals);
        if (run->diagnosis.verdicts)
            ks_text_verdict(&table, &run->diagnosis.verdicts[k - selection->kernels.at]);
        else
            ks_table_text(&table, KS_PLAIN, "");
    }
    ks_table_write(&table, out, &view->term, 2);
    ks_text_more(out, shown, selection->kernels.count);
}

struct destination {
    struct ks_output *out;
    const struct ks_view *view;
};

static void add_launch(struct ks_text_table *table, const struct ks_run *run, uint32_t launch,
                       const struct ks_time_unit *unit, int decimals)
{
    const struct ks_record *record = ks_profile_launch(run->profile, launch);
    const struct ks_shape *shape = ks_record_shape(run->profile, record);
    const struct ks_kernel *kernel = ks_run_kernel_of(run, launch);

    ks_buf_uint(ks_table_cell(table, KS_PLAIN), launch);
    ks_buf_uint(ks_table_cell(table, KS_DIM), kernel->id);
    ks_table_text(table, KS_PLAIN, kernel->name);
    ks_buf_uint(ks_table_cell(table, KS_PLAIN), shape->device);
    ks_table_number(table, KS_PLAIN, shape->grid_size, 0);
    ks_table_number(table, KS_PLAIN, record->duration_ns / unit->ns, decimals);
}

/* A table holds all its text until it is written, so a long list is several tables. */
static int write_launches(void *context, const struct ks_run *run, struct ks_error *err)
{
    enum { TABLE_ROWS = 10000 };
    const struct destination *to = context;
    const struct ks_selection *selection = &run->selection;
    const struct ks_time_unit *unit =
        ks_text_time_unit(to->view, selection->kernels.at[0].median_ns);

    if (run->rank)
        ks_text_heading(&to->out->buf, to->view, "Launches of rank %u", run->rank->number);
    else
        ks_text_heading(&to->out->buf, to->view, "Launches");
    for (size_t first = 0; first < selection->launch_count; first += TABLE_ROWS) {
        struct ks_text_table table = {0};

        ks_table_column(&table, "Launch", KS_RIGHT);
        ks_table_column(&table, "#", KS_RIGHT);
        ks_table_column(&table, "Kernel", KS_NAMES);
        ks_table_column(&table, "GPU", KS_RIGHT | KS_OPTIONAL);
        ks_table_column(&table, "Grid", KS_RIGHT | KS_OPTIONAL);
        add_time_column(&table, "Time", unit, 0);
        for (size_t i = first; i < KS_MIN(first + TABLE_ROWS, selection->launch_count); i++)
            add_launch(&table, run, selection->in_order[i], unit, to->view->decimals);
        ks_table_write(&table, &to->out->buf, &to->view->term, 2);
        if (ks_output_flush(to->out, err))
            return -1;
    }
    return 0;
}

static void write_system(struct ks_buf *out, const struct ks_run *run, const struct ks_view *view)
{
    struct ks_text_table table = {0};

    ks_text_heading(out, view, "%d. System Info", KS_PANEL_SYSTEM);
    ks_table_column(&table, "", KS_LEFT);
    ks_table_column(&table, "", KS_FLEXIBLE);
    ks_table_column(&table, "", KS_LEFT);
    KS_EACH (spec, run->profile->device.specs) {
        if (!spec->text)
            continue;
        ks_table_text(&table, KS_DIM, spec->name);
        ks_table_text(&table, KS_PLAIN, spec->text);
        ks_table_text(&table, KS_YELLOW, spec->origin == KS_SPEC_CORRECTED ? "corrected" : "");
    }
    ks_table_write(&table, out, &view->term, 2);
}

struct breakdown {
    const struct ks_run *run;
    const struct ks_view *view;
};

static void write_kernel_panels(void *context, const struct ks_group_result *result)
{
    const struct breakdown *b = context;
    const struct ks_kernel *kernel = &b->run->selection.kernels.at[result->group];

    ks_text_heading(result->out, b->view, "Kernel %u: %s", kernel->id, kernel->name);
    ks_text_panels(result->out, b->run, result->values, b->view);
}

static void write_launch_panels(void *context, const struct ks_group_result *result)
{
    const struct breakdown *b = context;
    uint32_t launch = b->run->selection.in_order[result->group];
    const char *name = ks_run_kernel_of(b->run, launch)->name;

    if (b->run->rank)
        ks_text_heading(result->out, b->view, "Launch %u of rank %u: %s", launch,
                        b->run->rank->number, name);
    else
        ks_text_heading(result->out, b->view, "Launch %u: %s", launch, name);
    ks_text_panels(result->out, b->run, result->values, b->view);
}

static int write_each_launch(void *context, const struct ks_run *run, struct ks_error *err)
{
    const struct destination *to = context;

    return ks_evaluate(&run->binding, ks_groups_by_launch(&run->selection), write_launch_panels,
                       &(struct breakdown){run, to->view}, to->out, err);
}

static void write_details(struct ks_buf *out, const struct ks_run *run, const struct ks_view *view,
                          ks_text_details_fn *write)
{
    for (size_t i = 0; i < KS_MIN(run->selection.kernels.count, view->max_kernels); i++)
        write(out, &run->selection.kernels.at[i], view);
}

static void write_opening(struct ks_buf *out, const struct ks_run *run, const struct ks_view *view)
{
    ks_text_overview(out, run, view);
    KS_EACH (note, run->profile->notes)
        ks_term_paragraph(out, &view->term, KS_YELLOW, "Note: ", *note);
    if (ks_request_shows(&run->request, KS_PANEL_KERNELS)) {
        write_kernels(out, run, view);
        ks_text_ranks(out, run, view, view->max_kernels, view->max_kernels);
        ks_text_findings(out, run, view);
        write_details(out, run, view, ks_text_vendor_advice);
        write_details(out, run, view, ks_text_blocks);
    }
}

static int write_run(struct ks_output *out, const struct ks_run *run, const struct ks_view *view,
                     struct ks_error *err)
{
    struct breakdown breakdown = {run, view};
    struct destination to = {out, view};
    bool sums_up = run->request.detail == KS_DETAIL_SUMMARY;

    (sums_up ? ks_text_summary : write_opening)(&out->buf, run, view);
    if (view->list_launches && ks_run_each_profile(run, write_launches, &to, err))
        return -1;
    if (ks_request_shows(&run->request, KS_PANEL_SYSTEM))
        write_system(&out->buf, run, view);
    if (!sums_up && !run->request.broken_down)
        ks_text_panels(&out->buf, run, &run->values, view);
    if (!sums_up)
        ks_text_hotspots(&out->buf, run, view);
    if (run->request.broken_down && run->diagnosis.roofline.points) {
        ks_text_heading(&out->buf, view, "Roofline");
        ks_text_roofline(&out->buf, run, view);
    }
    if (run->diagnosis.roofline.points)
        write_details(&out->buf, run, view, ks_text_vendor_roofs);
    if (view->per_kernel && ks_evaluate(&run->binding, ks_groups_by_kernel(&run->selection),
                                        write_kernel_panels, &breakdown, out, err))
        return -1;
    return view->per_dispatch ? ks_run_each_profile(run, write_each_launch, &to, err) : 0;
}

int ks_report_text(struct ks_output *out, struct ks_run *const *runs, size_t count,
                   const struct ks_view *view, struct ks_error *err)
{
    for (size_t i = 0; i < count; i++) {
        ks_buf_puts(&out->buf, i ? "\n" : "");
        if (write_run(out, runs[i], view, err))
            return -1;
    }
    return 0;
}
