// The memory chart: the catalog's boxes on a grid, with lanes between the rows for its arrows.
/* global html, formatShort, formatTime, formatRate, card, slimCard, describeMetric */
/* exported chartCard */
"use strict";

// The label says what a count is of, so only rates, times and sizes get a unit.
function chartText(value, unit) {
    if (value === null)
        return formatShort(value);
    if (unit === "ns")
        return formatTime(value);
    if (unit.endsWith("/s"))
        return formatRate(value, unit);
    return formatShort(value) + ({"%": "%", cycles: " cycles", bytes: " B"}[unit] ?? "");
}

function chartFigure({label, metric: key}, {metrics, values}, arrow) {
    const metric = metrics.byKey.get(key);

    if (!metric || (!arrow && values.flagged(metric, "not_on_chip")))
        return null;

    const [value, {unit}] = [values.get(metric), metric.cells[0]];
    const impossible = values.flagged(metric, "out_of_range");
    const tip = [`${metric.name} (${unit})`, values.remark(metric), describeMetric(metric)];

    return html("div",
        {class: `reading ${value ? "" : "idle"} ${arrow ?? ""}`, tabindex: 0,
            "data-tip": tip.filter(Boolean).join("\n\n")},
        html("span", {class: "dim"}, label),
        html("b", {class: impossible && "red toned"}, impossible && "! ", chartText(value, unit)));
}

function placed(element, rows, columns) {
    element.style.gridRow = rows.map((line) => line + 1).join(" / ");
    element.style.gridColumn = columns.map((line) => line + 1).join(" / ");
    return element;
}

// Arrows between the same two boxes share a lane, under the whole of what those have in common.
function chartLanes(chart, view) {
    const boxes = new Map(chart.boxes.map((box) => [box.key, box]));
    const lanes = new Map();
    const others = [];

    for (const arrow of chart.arrows) {
        const [from, to] = [boxes.get(arrow.from), boxes.get(arrow.to)];
        const [upper, lower] = from.row < to.row ? [from, to] : [to, from];
        const key = `${upper.key} ${lower.key}`;

        if (arrow.column === null) {
            const label = `${from.title} → ${to.title}: ${arrow.label}`;

            others.push(chartFigure({...arrow, label}, view));
            continue;
        }
        if (!lanes.has(key))
            lanes.set(key, placed(html("div", {class: "lane"}), [2 * upper.row + 1, 2 * lower.row],
                lower.row - upper.row > 1 ? [arrow.column, arrow.column + 1] : [
                    Math.max(from.column, to.column),
                    Math.min(from.column + from.span, to.column + to.span)]));
        lanes.get(key).append(
            chartFigure(arrow, view, `arrow ${from === upper ? "down" : "up"}`) ?? "");
    }
    return {lanes: [...lanes.values()], others};
}

function chartCard(view) {
    const chart = view.run.memory_chart;
    const known = ({metric: key}) => view.metrics.byKey.has(key) &&
        view.values.get(view.metrics.byKey.get(key)) !== null;

    if (!chart || !view.values)
        return null;
    if (!chart.arrows.some(known) &&
        chart.boxes.flatMap((box) => box.figures).filter(known).length < 3)
        return slimCard("Memory chart", "Its counters were not collected.");

    const {lanes, others} = chartLanes(chart, view);
    const boxes = chart.boxes.map((box) => placed(
        html("div", {class: `box ${box.row ? "blue" : "orange"} ${box.span > 1 ? "" : "narrow"}`},
            html("h3", null, box.title),
            html("div", null, box.figures.map((figure) => chartFigure(figure, view)))),
        [2 * box.row, 2 * box.row + 1], [box.column, box.column + box.span]));
    const per = view.run.normalization.replace("per_", "").replace("kernel", "launch");

    return card(["Memory chart", html("span", {class: "dim aside"}, `Counts are per ${per}`)],
        html("div", {class: "scrolls"}, html("div", {class: "chart"}, boxes, lanes)),
        others.length && html("div", {class: "others"}, others));
}
