// The metrics: finding their values in a kernel's detail, and the card that lists them by panel.
/* global html, formatNumber, formatValue, bar, numberCell, plainTable, matcher */
/* exported groupBy, instanceTable, indexMetrics, Values, describeMetric, formatReading,
   panelsCard */
"use strict";

function groupBy(items, keyOf) {
    const groups = new Map();

    for (const item of items)
        groups.get(keyOf(item))?.push(item) ?? groups.set(keyOf(item), [item]);
    return [...groups.values()];
}

// Notes where each metric's numbers are in a detail's `cells` and `flags`.
function indexMetrics(list) {
    let [cell, row] = [0, 0];

    for (const metric of list) {
        const [panelId, tableId] = metric.id.split(".");

        Object.assign(metric, {firstCell: cell, firstRow: row, panelId,
            tableId: `${panelId}.${tableId}`,
            cells: metric.cells.map(([key, name, unit]) => ({key, name, unit}))});
        row += metric.instances?.length ?? 1;
        cell += (metric.instances?.length ?? 1) * metric.cells.length;
    }
    return {list, byKey: new Map(list.map((metric) => [metric.key, metric]).reverse()),
        panels: groupBy(list, (metric) => metric.panelId)};
}

// `row` counts a repeated metric's instances, and `cell` is an index into the metric's `cells`.
class Values {
    constructor({cells, flags}, flagNames) {
        Object.assign(this, {cells, flags, flagNames});
    }

    get(metric, cell = 0, row = 0) {
        return this.cells[metric.firstCell + row * metric.cells.length + cell];
    }

    flagged(metric, name, row = 0) {
        return Boolean(this.flags[metric.firstRow + row] & 1 << this.flagNames.indexOf(name));
    }

    // The cells that have a value in some row. A sparse metric's first only repeats another.
    columns(metric) {
        const known = (cell) =>
            (metric.instances ?? [0]).some((instance, row) => this.get(metric, cell, row) !== null);

        return metric.cells.map((each, cell) => ({...each, cell}))
            .filter(({key, cell}) => key !== "peak" && (cell || !metric.sparse) && known(cell));
    }

    collected(metric) {
        return this.columns(metric).length > 0 ||
            !["not_collected", "not_on_chip"].some((name) => this.flagged(metric, name));
    }

    // Why a value is blank, or what to know about it.
    remark(metric, row = 0) {
        const missing = metric.missing.join(", ");

        return Object.entries({
            out_of_range: `Impossible, and not used for advice. Likely cause: ${metric.cause}.`,
            not_collected: missing ? `Not collected: it needs ${missing}.` : "Not collected.",
            not_on_chip: "This chip cannot measure it.",
            unknown_spec: `The specification lacks ${missing}; use --specs-correction.`,
            undefined: "No value: a divisor is zero, or a cell is empty.",
            cross_pass: "Its counters come from different runs of the application.",
        }).find(([name]) => this.flagged(metric, name, row))?.[1];
    }
}

function describeMetric(metric) {
    return [metric.about, metric.formula ? `${metric.key} = ${metric.formula}` : metric.key]
        .filter(Boolean).join("\n\n");
}

// A metric's main value, and its unit.
function formatReading(metric, values) {
    const {unit} = metric.cells[0];
    const value = values.get(metric);

    return formatValue(value, unit) +
        (value === null || unit === "ns" ? "" : unit === "%" ? unit : ` ${unit}`);
}

function valueCells(metric, columns, values, row) {
    const impossible = values.flagged(metric, "out_of_range", row);
    const isShare = metric.cells[0].unit === "%";
    const remark = values.remark(metric, row);
    const mark = impossible ? "!" : values.flagged(metric, "cross_pass", row) ? "~" : null;

    return [columns.map(({key}) => {
        const cell = metric.cells.findIndex((each) => each.key === key);
        const value = values.get(metric, cell, row);

        if (cell < 0 || (key === "peak" && isShare && value === 100))
            return numberCell(null);
        if (key === "pct_of_peak")
            return numberCell(value !== null && bar(value, impossible ? "red" : "blue"));
        if (metric.sparse && key === "active_pct" && value !== null && !impossible)
            return numberCell(html("span", {class: "gauge"},
                html("span", {class: "bar orange", share: value / 100}),
                html("span", null, formatNumber(value))));
        return numberCell(formatValue(value, metric.cells[cell].unit), {
            class: impossible ? "red toned" : ["min", "max", "peak"].includes(key) ? "dim" : "",
            "data-tip": (value === null || mark) && remark,
        });
    }), html("td", {class: impossible ? "red toned" : "dim", "data-tip": mark && remark}, mark)];
}

// One launch has no spread.
function columnsOf(metrics, {kernel}) {
    const spread = ["min", "max", "q1", "median", "q3"];
    const cells = metrics.flatMap((metric) =>
        metric.cells.filter(({key}, i) => !i || kernel.count > 1 || !spread.includes(key)));

    return groupBy(cells, ({key}) => key).map(([cell]) => cell);
}

function metricRows(metrics, view) {
    const columns = columnsOf(metrics, view);
    const unitOf = ({cells: [{unit}]}) => unit === "ns" ? "" : unit;

    return plainTable(["Id", "Metric", ...columns.map(({name}) => `>${name}`), "", "Unit"],
        metrics.map((metric) => html("tr", {id: `metric-${metric.id}`},
            html("td", {class: "dim id"}, metric.id),
            html("th", {scope: "row", tabindex: 0, "data-tip":
                [describeMetric(metric), view.values.remark(metric)].filter(Boolean).join("\n\n")},
            metric.name),
            valueCells(metric, columns, view.values, 0),
            html("td", {class: "dim unit"}, unitOf(metric)))));
}

// Empty columns are left out, and so are a sparse metric's empty rows.
function instanceTable(metric, values) {
    const columns = values.columns(metric);
    const rows = [...metric.instances.keys()].filter((row) =>
        !metric.sparse || columns.some(({cell}) => values.get(metric, cell, row) !== null));
    const headings = columns.map(({name, unit}) =>
        `>${name}${unit && unit !== "ns" ? ` (${unit})` : ""}`);

    return rows.length && plainTable([">#", ...headings, ""], rows.map((row) => html("tr", null,
        numberCell(metric.instances[row], {class: "dim"}),
        valueCells(metric, columns, values, row))));
}

// These can run to thousands of rows, so they are made when opened.
function instanceRows(metric, {values}) {
    const FEW = 16;
    const details = html("details", {open: metric.sparse && metric.instances.length <= FEW && "",
        ontoggle: () => details.lastChild.replaceChildren(instanceTable(metric, values) || "")},
    html("summary", {"data-tip": describeMetric(metric)},
        `${metric.name}: ${formatNumber(metric.instances.length)} rows`),
    html("div", {class: "instances"}));

    return details;
}

function metricTable(metrics, view) {
    const NAMED = 6;
    const shown = metrics.filter((metric) => view.values.collected(metric));
    const lacking = metrics.filter((metric) => !shown.includes(metric) &&
        view.values.flagged(metric, "not_collected"));
    const needs = [...new Set(lacking.flatMap((metric) => metric.missing))];
    const single = shown.filter((metric) => !metric.instances);

    return html("section", null,
        html("h3", null, `${metrics[0].tableId} ${metrics[0].table}`),
        single.length && metricRows(single, view),
        shown.filter((metric) => metric.instances).map((metric) => instanceRows(metric, view)),
        (lacking.length || !shown.length) && html("p",
            {class: "dim caption", "data-tip": lacking.map(({name}) => name).join(", ") || null},
            shown.length ? `${lacking.length} more not collected` : "Not collected",
            needs.length && `; needs ${needs.slice(0, NAMED).join(", ")}`,
            needs.length > NAMED && ` and ${needs.length - NAMED} more`));
}

function deviceTable(run) {
    return html("section", null, html("h3", null, "1 System Info"),
        plainTable(["Field", "Value"], Object.entries(run.device)
            .filter(([, value]) => value !== null)
            .map(([name, value]) => html("tr", null, html("th", {scope: "row", class: "dim"}, name),
                html("td", {class: "wraps"}, String(value))))));
}

// It keeps its panel and its search while kernels come and go.
function panelsCard(metrics, run) {
    const DEVICE = [];
    const search = html("input", {type: "search", placeholder: "Search metrics",
        "aria-label": "Search metrics", oninput: draw});
    const tabs = new Map([DEVICE, ...metrics.panels].map((panel) => [panel,
        html("button", {type: "button", onclick: () => open(panel)},
            html("span", {class: "dim"}, panel[0]?.panelId ?? "1"),
            panel[0]?.panel ?? "System Info")]));
    const body = html("div");
    let chosen = metrics.panels[0] ?? DEVICE;
    let view = null;

    function tables() {
        const matches = matcher(search.value);
        const found = !search.value ? chosen : metrics.list.filter((metric) =>
            matches(`${metric.id} ${metric.key} ${metric.name} ${metric.table}`));

        if (found === DEVICE)
            return [deviceTable(run)];
        if (!view.values || !found.length)
            return [html("p", {class: "dim"},
                view.values ? "No metric matches." : "Its metrics are left out of this page.")];
        return groupBy(found, (metric) => metric.tableId).map((table) => metricTable(table, view));
    }

    function draw() {
        for (const [panel, tab] of tabs) {
            tab.ariaPressed = panel === chosen && !search.value;
            tab.classList.toggle("dim",
                panel !== DEVICE && !panel.some((metric) => view.values?.collected(metric)));
        }
        body.replaceChildren(...tables());
    }

    function open(panel) {
        [chosen, search.value] = [panel, ""];
        draw();
    }

    return {
        element: html("section", {class: "card"},
            html("div", {class: "toolbar"}, html("h2", null, "Metrics"), search),
            html("div", {class: "panels"},
                html("nav", {"aria-label": "Panels"}, [...tabs.values()]), body)),
        show(next) {
            view = next;
            draw();
        },
        reveal(metric) {
            open(metrics.panels.find((panel) => panel.includes(metric)));

            const row = document.getElementById(`metric-${metric.id}`);
            (row ?? body).scrollIntoView({block: "center"});
            row?.querySelector("th").focus({preventScroll: true});
        },
    };
}
