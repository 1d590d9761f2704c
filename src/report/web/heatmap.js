// Heat maps of the metrics that repeat for each channel or block: one card for each panel of them.
/* global html, svg, formatShort, formatValue, card, numberCell, plainTable, describeMetric */
/* exported heatCards */
"use strict";

function stepAlongStrip(event) {
    const {target, currentTarget: strip} = event;
    const next = {ArrowRight: target.nextSibling, ArrowLeft: target.previousSibling,
        Home: strip.firstChild, End: strip.lastChild}[event.key];

    if (next !== undefined)
        event.preventDefault();
    next?.focus({preventScroll: true});
}

// Colour shows the distance from the row's mean, so an even row is pale and a hot channel is not.
function heatStrip({instances, numbers, known, unit}) {
    const mean = known.reduce((sum, value) => sum + value) / known.length;
    const reach = Math.max(Math.abs(mean), unit === "%" ? 20 : 0); // 0.1% to 0.3% is not a hot spot

    return html("div", {class: "strip", onkeydown: stepAlongStrip}, numbers.map((value, i) => {
        const tip = `#${instances[i]}: ${formatValue(value, unit)} ` +
            (unit === "ns" || value === null ? "" : unit);

        return html("span", {
            tabindex: i ? -1 : 0, role: "img", "aria-label": tip, "data-tip": tip,
            class: value === null ? "blank" : value > mean ? "orange" : "blue",
            share: Math.min(Math.abs(value - mean) / reach || 0, 1) ** 0.6,
        });
    }));
}

function heatAxis(instances) {
    const step = 2 ** Math.max(0, Math.ceil(Math.log2(instances.length / 8)));
    const labels = instances.map((instance, i) => i % step === 0 &&
        svg("text", {x: `${100 * i / instances.length}%`, y: 12}, String(instance)));

    return html("tr", null, html("td"),
        html("td", null, svg("svg", {class: "axis", "aria-hidden": "true"}, labels)));
}

function heatRow(series) {
    return html("tr", null,
        html("th", {scope: "row", "data-tip": series.tip}, series.label),
        html("td", {class: "wide"}, heatStrip(series)),
        numberCell(formatShort(Math.min(...series.known))),
        numberCell(formatShort(Math.max(...series.known))),
        html("td", {class: "dim"}, series.unit));
}

// Each of `list` has a `label`, a `unit`, `instances` and their `numbers`, and perhaps a `tip`.
function heatCard(title, list) {
    const all = list.map((series) =>
        ({...series, known: series.numbers.filter((value) => value !== null)}));
    const busy = all.filter(({known}) => known.some(Boolean));
    const idle = all.filter(({known}) => known.length && !known.some(Boolean));
    const rows = busy.map((series, i) => [
        String(series.instances) !== String(busy[i - 1]?.instances) && heatAxis(series.instances),
        heatRow(series),
    ]);

    return rows.length && card(title,
        html("p", {class: "legend"},
            html("span", {class: "blue"}, html("i"), "below the row's mean"),
            html("span", {class: "orange"}, html("i"), "above it"),
            html("span", {class: "dim"}, "The stronger the colour, the further from the mean.")),
        html("div", {class: "heat"}, plainTable(["Metric", "", ">Least", ">Most", "Unit"], rows)),
        idle.length && html("p", {class: "dim caption"},
            `Zero throughout: ${idle.map(({label}) => label).join("; ")}`));
}

function heatCards({metrics, values}) {
    const seriesOf = (metric) => metric.cells.map(({name, unit}, cell) => ({
        label: metric.cells.length > 1 ? `${metric.name}: ${name}` : metric.name,
        tip: describeMetric(metric), unit, instances: metric.instances,
        numbers: metric.instances.map((instance, row) => values.get(metric, cell, row)),
    })).slice(metric.sparse ? 1 : 0);
    const cardOf = (panel) =>
        heatCard(panel[0].panel, panel.filter(({instances}) => instances).flatMap(seriesOf));
    const cards = values && metrics.panels.map(cardOf).filter(Boolean);

    // Tables by core have over a hundred columns between them.
    return cards?.length && metrics.list.some(({sparse}) => sparse)
        ? html("details", {class: "card"}, html("summary", null, "Heat maps of every figure by core"), cards)
        : cards;
}
