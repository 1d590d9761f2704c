// Heat maps of the metrics that repeat for each channel, block or core, a panel at a time.
/* global html, svg, formatShort, formatTime, formatValue, numberCell, plainTable, describeMetric */
/* exported heatCard */
"use strict";

let heatPanel = null; // the reader's choice, which outlasts a change of kernel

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

function heatAxis({instances, heading}) {
    const step = 2 ** Math.max(0, Math.ceil(Math.log2(instances.length / 8)));
    const labels = instances.map((instance, i) => i % step === 0 &&
        svg("text", {x: `${100 * i / instances.length}%`, y: 12}, instance));

    return html("tr", {class: "heading"}, html("th", {scope: "row"}, heading),
        html("td", null, svg("svg", {class: "axis", "aria-hidden": "true"}, labels)));
}

function heatRow(series) {
    const format = series.unit === "ns" ? formatTime : formatShort;

    return html("tr", null,
        html("th", {scope: "row", "data-tip": series.tip}, series.label),
        html("td", {class: "wide"}, heatStrip(series)),
        numberCell(format(Math.min(...series.known))),
        numberCell(format(Math.max(...series.known))),
        html("td", {class: "dim"}, series.unit !== "ns" && series.unit));
}

// A series for each column. A sparse metric has many, so its name goes above them.
function heatSeries(metric, values) {
    return values.columns(metric).map(({cell, name, unit}) => {
        const numbers = metric.instances.map((instance, row) => values.get(metric, cell, row));

        return {
            heading: metric.sparse ? metric.name : "",
            label: metric.sparse ? name
                : metric.cells.length > 1 ? `${metric.name}: ${name}` : metric.name,
            tip: describeMetric(metric), instances: metric.instances, unit, numbers,
            known: numbers.filter((value) => value !== null),
        };
    });
}

function heatMap(all) {
    const busy = all.filter(({known}) => known.some(Boolean));
    const idle = all.filter((series) => !busy.includes(series));
    const axisOf = (series) => series && `${series.heading} ${series.instances}`;
    const rows = busy.map((series, i) =>
        [axisOf(series) !== axisOf(busy[i - 1]) && heatAxis(series), heatRow(series)]);

    return html("div", {class: "heat"},
        plainTable(["Metric", "", ">Least", ">Most", "Unit"], rows),
        idle.length && html("p", {class: "dim caption"}, "Zero throughout: ",
            idle.map(({heading, label}) => (heading && `${heading}: `) + label).join("; ")));
}

function heatCard({metrics, values}) {
    const maps = (values ? metrics.panels : []).map((panel) => ({
        panel, series: panel.filter(({instances}) => instances?.length > 1)
            .flatMap((metric) => heatSeries(metric, values)),
    })).filter(({series}) => series.some(({known}) => known.length > 1 && known.some(Boolean)));
    const body = html("div");
    const tabs = maps.map((map) => html("button", {type: "button", onclick: () => {
        heatPanel = map.panel;
        draw(map);
    }}, map.panel[0].panel));

    function draw(chosen) {
        tabs.forEach((tab, i) => tab.ariaPressed = maps[i] === chosen);
        body.replaceChildren(heatMap(chosen.series));
    }

    if (!maps.length)
        return null;
    draw(maps.find(({panel}) => panel === heatPanel) ?? maps[0]);
    return html("section", {class: "card"},
        html("div", {class: "toolbar"},
            html("h2", null, maps.length > 1 ? "Heat maps" : maps[0].panel[0].panel),
            maps.length > 1 && tabs),
        html("p", {class: "legend"},
            html("span", {class: "blue"}, html("i"), "below the row's mean"),
            html("span", {class: "orange"}, html("i"), "above it"),
            html("span", {class: "dim"}, "The stronger the colour, the further from the mean.")),
        body);
}
