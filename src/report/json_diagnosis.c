#include "report/json_diagnosis.h"

static void write_point(struct ks_json *json, const struct ks_roofline *roofline,
                        const struct ks_point *point)
{
    ks_json_open_flat(json, "roofline", '{');
    ks_json_number(json, "gflops", point->rate);
    ks_json_string(json, "precision", point->precision ? point->precision->key : NULL);
    ks_json_open(json, "intensity", '{');
    for (size_t i = 0; i < roofline->level_count; i++) {
        ks_json_key(json, roofline->roofs.at[i].key);
        ks_json_number(json, NULL, point->intensities[i]);
    }
    ks_json_close(json, '}');
    ks_json_string(json, "roof", point->roof ? point->roof->key : NULL);
    ks_json_number(json, "pct_of_roof", point->pct_of_roof);
    ks_json_close(json, '}');
}

void ks_json_bound(struct ks_json *json, const struct ks_verdict *verdict)
{
    ks_json_string(json, "bound", ks_bound_names[verdict->bound]);
    ks_json_string(json, "limiter", verdict->limiter ? verdict->limiter->name : NULL);
}

void ks_json_verdict(struct ks_json *json, const struct ks_run *run, size_t kernel)
{
    const struct ks_diagnosis *diagnosis = &run->diagnosis;

    if (!diagnosis->verdicts)
        return;

    const struct ks_verdict *verdict = &diagnosis->verdicts[kernel];
    ks_json_bound(json, verdict);
    ks_json_number(json, "compute_pct", verdict->compute_pct);
    ks_json_number(json, "memory_pct", verdict->memory_pct);
    ks_json_open_flat(json, "loads", '{');
    for (size_t i = 0; i < diagnosis->judge.units.count; i++) {
        ks_json_key(json, diagnosis->judge.units.at[i].key);
        ks_json_number(json, NULL, verdict->loads[i]);
    }
    ks_json_close(json, '}');
    if (diagnosis->roofline.points)
        write_point(json, &diagnosis->roofline, &diagnosis->roofline.points[kernel]);
}

static void write_units(struct ks_json *json, const struct ks_judge *judge)
{
    ks_json_open(json, "units", '[');
    KS_EACH (unit, judge->units) {
        ks_json_open_flat(json, NULL, '{');
        ks_json_string(json, "key", unit->key);
        ks_json_string(json, "name", unit->name);
        ks_json_string(json, "side", ks_bound_names[unit->side]);
        ks_json_string(json, "about", unit->about);
        ks_json_close(json, '}');
    }
    ks_json_close(json, ']');
}

void ks_json_finding(struct ks_json *json, const struct ks_finding *finding)
{
    ks_json_open_flat(json, NULL, '{');
    ks_json_string(json, "rule", finding->rule->name);
    ks_json_uint(json, "kernel", finding->kernel->id);
    ks_json_string(json, "message", finding->message);
    ks_json_string(json, "advice", finding->advice);
    ks_json_open(json, "evidence", '[');
    for (const char *const *key = finding->evidence; *key; key++)
        ks_json_string(json, NULL, *key);
    ks_json_close(json, ']');
    ks_json_number(json, "max_saving_ns", finding->saved_ns);
    ks_json_number(json, "max_saving_pct", 100 * finding->saves);
    ks_json_close(json, '}');
}

static void write_roofs(struct ks_json *json, const char *key, const struct ks_ceiling *roof,
                        size_t count, const char *unit)
{
    ks_json_open(json, key, '[');
    for (; count--; roof++) {
        ks_json_open_flat(json, NULL, '{');
        ks_json_string(json, "key", roof->key);
        ks_json_string(json, "name", roof->name);
        ks_json_string(json, "unit", unit);
        ks_json_number(json, "value", roof->value);
        ks_json_string(json, "source", ks_ceiling_source(roof));
        ks_json_number(json, "measured", roof->measured);
        ks_json_number(json, "specified", roof->specified);
        ks_json_bool(json, "above_specification", roof->above_spec);
        ks_json_bool(json, "used", roof->used);
        ks_json_close(json, '}');
    }
    ks_json_close(json, ']');
}

static void write_roofline(struct ks_json *json, const struct ks_roofline *roofline)
{
    size_t levels = roofline->level_count;

    ks_json_open(json, "roofline", '{');
    write_roofs(json, "levels", roofline->roofs.at, levels, "GB/s");
    write_roofs(json, "precisions", roofline->roofs.at + levels, roofline->roofs.count - levels,
                "GFLOP/s");
    ks_json_close(json, '}');
}

static void write_figure(struct ks_json *json, const struct ks_chart_figure *figure)
{
    ks_json_string(json, "label", figure->label);
    ks_json_string(json, "metric", figure->metric->key);
}

static void write_box(struct ks_json *json, const struct ks_chart_box *box)
{
    ks_json_open_flat(json, NULL, '{');
    ks_json_string(json, "key", box->key);
    ks_json_string(json, "title", box->title);
    ks_json_uint(json, "row", box->row);
    ks_json_uint(json, "column", box->column);
    ks_json_uint(json, "span", box->span);
    ks_json_open(json, "figures", '[');
    KS_EACH (figure, box->figures) {
        ks_json_open(json, NULL, '{');
        write_figure(json, figure);
        ks_json_close(json, '}');
    }
    ks_json_close(json, ']');
    ks_json_close(json, '}');
}

static void write_chart(struct ks_json *json, const struct ks_chart *chart)
{
    ks_json_open(json, "memory_chart", '{');
    ks_json_open(json, "boxes", '[');
    KS_EACH (box, chart->boxes)
        write_box(json, box);
    ks_json_close(json, ']');
    ks_json_open(json, "arrows", '[');
    KS_EACH (arrow, chart->arrows) {
        ks_json_open_flat(json, NULL, '{');
        ks_json_string(json, "from", arrow->from->key);
        ks_json_string(json, "to", arrow->to->key);
        ks_json_number(json, "column", arrow->column < 0 ? KS_ABSENT : arrow->column);
        write_figure(json, &arrow->figure);
        ks_json_close(json, '}');
    }
    ks_json_close(json, ']');
    ks_json_close(json, '}');
}

void ks_json_scenery(struct ks_json *json, const struct ks_run *run)
{
    write_units(json, &run->diagnosis.judge);
    if (run->diagnosis.roofline.points)
        write_roofline(json, &run->diagnosis.roofline);
    if (run->chart.boxes.count)
        write_chart(json, &run->chart);
}

void ks_json_diagnosis(struct ks_json *json, const struct ks_run *run)
{
    if (!run->diagnosis.verdicts)
        return;
    ks_json_open(json, "findings", '[');
    KS_EACH (finding, run->diagnosis.findings)
        ks_json_finding(json, finding);
    ks_json_close(json, ']');
    ks_json_scenery(json, run);
}
