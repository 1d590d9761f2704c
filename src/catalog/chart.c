#include "catalog/chart.h"

#include "base/number.h"

static const struct ks_metric *metric_at(const struct ks_chip *chip, const struct ks_yaml *key)
{
    const char *text = ks_yaml_text(ks_chip_pick(chip, key));

    return text ? ks_chip_metric(chip, ks_str_of(text)) : NULL;
}

/* KS_CHART_GRID_LIMIT + 1 for anything but a number on the grid. */
static unsigned grid_number(const char *text)
{
    uint64_t number;

    return text && ks_parse_uint(ks_str_of(text), &number) && number <= KS_CHART_GRID_LIMIT
               ? (unsigned)number
               : KS_CHART_GRID_LIMIT + 1;
}

static const struct ks_chart_box *box_at(const struct ks_chart *chart, unsigned row,
                                         unsigned column)
{
    KS_EACH (box, chart->boxes)
        if (box->row == row && column >= box->column && column < box->column + box->span)
            return box;
    return NULL;
}

static int load_box(struct ks_chart *chart, const struct ks_chip *chip, const struct ks_yaml *entry,
                    struct ks_error *err)
{
    const char *span = ks_chip_text(chip, entry, "span");
    struct ks_chart_box box = {
        .key = ks_yaml_key(entry),
        .title = ks_chip_text(chip, entry, "title"),
        .row = grid_number(ks_chip_text(chip, entry, "row")),
        .column = grid_number(ks_chip_text(chip, entry, "column")),
        .span = span ? grid_number(span) : 1,
    };

    if (!box.title || !box.span || box.row >= KS_CHART_GRID_LIMIT ||
        box.column + box.span > KS_CHART_GRID_LIMIT)
        return ks_yaml_fail(err, entry,
                            "the box %s needs a `title`, and a `row` and `column` from 0 to %d",
                            box.key, KS_CHART_GRID_LIMIT - 1);
    for (unsigned column = box.column; column < box.column + box.span; column++) {
        const struct ks_chart_box *other = box_at(chart, box.row, column);

        if (other)
            return ks_yaml_fail(err, entry, "the box %s overlaps %s; move it", box.key, other->key);
    }
    KS_YAML_EACH (figure, ks_yaml_get(entry, "metrics"))
        if (metric_at(chip, figure))
            KS_PUSH(box.figures, {ks_yaml_key(figure), metric_at(chip, figure)});
    chart->rows = KS_MAX(chart->rows, box.row + 1);
    chart->columns = KS_MAX(chart->columns, box.column + box.span);
    KS_PUSH(chart->boxes, box);
    return 0;
}

static const struct ks_chart_box *box_named(const struct ks_chart *chart, const char *key)
{
    KS_EACH (box, chart->boxes)
        if (key && !strcmp(box->key, key))
            return box;
    return NULL;
}

/* Of the clear columns that both boxes span, the one nearest their middle. */
static int route(const struct ks_chart *chart, const struct ks_chart_box *a,
                 const struct ks_chart_box *b)
{
    int first = (int)KS_MAX(a->column, b->column);
    int end = (int)KS_MIN(a->column + a->span, b->column + b->span);
    int middle = (first + end - 1) / 2;
    int best = -1;

    for (int column = first; column < end && a != b; column++) {
        unsigned row = KS_MIN(a->row, b->row) + 1;

        while (!box_at(chart, row, (unsigned)column))
            row++;
        if (row == KS_MAX(a->row, b->row) &&
            (best < 0 || abs(column - middle) < abs(best - middle)))
            best = column;
    }
    return best;
}

static int load_arrow(struct ks_chart *chart, const struct ks_chip *chip,
                      const struct ks_yaml *entry, struct ks_error *err)
{
    struct ks_chart_arrow arrow = {
        .from = box_named(chart, ks_chip_text(chip, entry, "from")),
        .to = box_named(chart, ks_chip_text(chip, entry, "to")),
        .figure = {ks_chip_text(chip, entry, "label"),
                   metric_at(chip, ks_yaml_get(entry, "metric"))},
    };

    if (!arrow.from || !arrow.to || !arrow.figure.label)
        return ks_yaml_fail(err, entry,
                            "an arrow needs a `label`, and a `from` and `to` that are keys of "
                            "`chart_boxes`");
    arrow.column = route(chart, arrow.from, arrow.to);
    if (arrow.figure.metric)
        KS_PUSH(chart->arrows, arrow);
    return 0;
}

int ks_chart_load(struct ks_chart *chart, const struct ks_chip *chip, struct ks_error *err)
{
    ks_yaml_list entries = {0};
    int status = 0;

    *chart = (struct ks_chart){0};
    ks_chip_named(chip, "chart_boxes", &entries);

    size_t box_count = entries.count;
    ks_chip_section(chip, "chart_arrows", &entries);
    for (size_t i = 0; i < entries.count && !status; i++)
        status = (i < box_count ? load_box : load_arrow)(chart, chip, entries.at[i], err);
    free(entries.at);
    return status;
}

void ks_chart_free(struct ks_chart *chart)
{
    KS_EACH (box, chart->boxes)
        free(box->figures.at);
    free(chart->boxes.at);
    free(chart->arrows.at);
    *chart = (struct ks_chart){0};
}
