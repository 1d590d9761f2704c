// The memory chart: the catalog's boxes on a grid, with lanes between the rows for its arrows.
/* global html, formatShort, formatTime, card, describeMetric */
/* exported chartCard */
"use strict";

// Only rates and times need their unit; the label says what the rest count.
function chartFigure({label, metric: key}, {metrics, values}, arrow) {
    const metric = metrics.byKey.get(key);
    const value = metric ? values.get(metric) : null;
    const unit = metric?.cells[0].unit ?? "";
    const shown = unit === "%" ? unit : / \S+\/s$/.test(` ${unit}`) ? ` ${unit}`
        : /^(cycles|bytes)$/i.test(unit) ? ` ${unit.replace(/bytes/i, "B")}` : "";
    const text = unit === "ns" ? formatTime(value) : formatShort(value) + (value === null ? "" : shown);
    const tip = metric && [`${metric.name} (${unit})`, values.remark(metric), describeMetric(metric)];
    const impossible = metric && values.flagged(metric, "out_of_range");

    return html("div", {class: `reading ${value ? "" : "idle"} ${arrow ?? ""}`, tabindex: 0,
        "data-tip": tip?.filter(Boolean).join("\n\n")},
    html("span", {class: "dim"}, label),
    html("b", {class: impossible && "red toned"}, impossible && "! ", text));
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
            others.push(chartFigure({...arrow, label: `${from.title} → ${to.title}: ${arrow.label}`},
                view));
            continue;
        }
        if (!lanes.has(key))
            lanes.set(key, placed(html("div", {class: "lane"}), [2 * upper.row + 1, 2 * lower.row],
                lower.row - upper.row > 1 ? [arrow.column, arrow.column + 1] : [
                    Math.max(from.column, to.column),
                    Math.min(from.column + from.span, to.column + to.span)]));
        lanes.get(key).append(chartFigure(arrow, view, `arrow ${from === upper ? "down" : "up"}`));
    }
    return {lanes: [...lanes.values()], others};
}

function chartCard(view) {
    const chart = view.run.memory_chart;
    const known = ({metric: key}) => view.metrics.byKey.has(key) &&
        view.values.get(view.metrics.byKey.get(key)) !== null;

    if (!chart || !view.values)
        return null;
    if (!chart.arrows.some(known) && !chart.boxes.some((box) => box.figures.some(known)))
        return card("Memory chart", html("p", {class: "dim"}, "Its counters were not collected."));

    const {lanes, others} = chartLanes(chart, view);
    const boxes = chart.boxes.map((box) => placed(
        html("div", {class: `box ${box.row ? "blue" : "orange"}`}, html("h3", null, box.title),
            html("div", null, box.figures.map((figure) => chartFigure(figure, view)))),
        [2 * box.row, 2 * box.row + 1], [box.column, box.column + box.span]));

    return card(["Memory chart", html("span", {class: "dim aside"},
        `Counts are ${view.run.normalization.replace("per_kernel", "per launch").replace("_", " ")}`)],
    html("div", {class: "scrolls"}, html("div", {class: "chart"}, boxes, lanes)),
    others.length && html("div", {class: "others"}, others));
}
