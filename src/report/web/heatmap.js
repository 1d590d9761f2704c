// Heat maps of the metrics that repeat for each channel or block: one card for each panel of them.
/* global html, svg, formatShort, formatValue, card, numberCell, plainTable, describeMetric */
/* exported heatCards */
"use strict";

// Colour runs from zero to the row's largest value, so an even row is one solid colour.
function heatStrip(metric, cell, numbers, most) {
    const {unit} = metric.cells[cell];
    const focus = (box) => box?.focus({preventScroll: true});
    const onkeydown = (event) => {
        const next = {ArrowRight: event.target.nextSibling, ArrowLeft: event.target.previousSibling,
            Home: event.currentTarget.firstChild, End: event.currentTarget.lastChild}[event.key];

        if (next !== undefined)
            event.preventDefault();
        focus(next);
    };

    return html("div", {class: "strip", onkeydown}, numbers.map((value, i) => {
        const tip = `#${metric.instances[i]}: ${formatValue(value, unit)} ` +
            (unit === "ns" || value === null ? "" : unit);

        return html("span", {tabindex: i ? -1 : 0, role: "img", "aria-label": tip, "data-tip": tip,
            class: value === null && "blank", share: most > 0 ? Math.max(value, 0) / most : 0});
    }));
}

function heatAxis(instances) {
    const step = 2 ** Math.max(0, Math.ceil(Math.log2(instances.length / 8)));

    return svg("svg", {class: "axis", "aria-hidden": "true"}, instances.map((instance, i) =>
        i % step === 0 && svg("text", {x: `${100 * i / instances.length}%`, y: 12}, `${instance}`)));
}

function heatCard(panel, values) {
    const idle = [];
    const rows = [];
    let instances = [];

    for (const metric of panel.filter((each) => each.instances)) {
        metric.cells.forEach(({name, unit}, cell) => {
            const label = metric.cells.length > 1 ? `${metric.name}: ${name}` : metric.name;
            const numbers = metric.instances.map((instance, row) => values.get(metric, cell, row));
            const known = numbers.filter((value) => value !== null);
            const [least, most] = [Math.min(...known), Math.max(...known)];

            if (known.length && !least && !most)
                idle.push(label);
            if (!known.some(Boolean))
                return;
            if (String(instances) !== String(metric.instances))
                rows.push(html("tr", null, html("td"),
                    html("td", null, heatAxis(instances = metric.instances))));
            rows.push(html("tr", null,
                html("th", {scope: "row", "data-tip": describeMetric(metric)}, label),
                html("td", {class: "wide"}, heatStrip(metric, cell, numbers, most)),
                numberCell(formatShort(least)), numberCell(formatShort(most)),
                html("td", {class: "dim"}, unit)));
        });
    }
    return rows.length && card(
        [panel[0].panel, html("span", {class: "dim aside"},
            "Colour runs from zero to each row's largest value")],
        html("div", {class: "heat"}, plainTable(["Metric", "", ">Least", ">Most", "Unit"], rows)),
        idle.length && html("p", {class: "dim caption"}, `Zero throughout: ${idle.join("; ")}`));
}

function heatCards({metrics, values}) {
    return values && metrics.panels.map((panel) => heatCard(panel, values));
}
