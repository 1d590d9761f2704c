// What only some collectors record: each block's time, and the vendor's own advice and roofline.
/* global html, svg, formatNumber, formatTime, formatShare, formatShort, formatRate, counted, bar,
   card, numberCell, plainTable, groupBy, rooflinePlot, LEVEL_TONES, instanceTable,
   describeMetric */
/* exported detailCards */
"use strict";

function blocksCard({blocks, count}) {
    const LISTED = 64;
    const times = blocks.map((block) => block.duration_ns);
    const [least, most] = [Math.min, Math.max]
        .map((pick) => times.reduce((a, b) => pick(a, b), times[0]));
    const tone = (block) => block.underloaded ? "yellow" : "blue";
    const tip = (block) => `Block ${block.id}: ${formatTime(block.duration_ns)}` +
        (block.underloaded ? ", underloaded" : "");
    const underloaded = blocks.filter((block) => block.underloaded).length;

    return blocks.length && card("Blocks",
        html("p", {class: "dim"}, `${counted(blocks.length, "block")}, from ${formatTime(least)} ` +
            `to ${formatTime(most)}${count > 1 ? ", each the mean of its launches" : ""}. `,
        underloaded && html("span", {class: "yellow toned"},
            `${formatNumber(underloaded)} underloaded, at under 80% of the longest.`)),
        blocks.length <= LISTED
            ? html("div", {class: "blocks"}, blocks.map((block) => html("div",
                {"data-tip": tip(block)},
                html("span", {class: "dim"}, String(block.id)),
                html("span", {class: `bar ${tone(block)}`, share: block.duration_ns / most}),
                html("span", null, formatTime(block.duration_ns)))))
            : svg("svg", {class: "times tall", viewBox: `0 0 ${blocks.length} 1`,
                preserveAspectRatio: "none", role: "img", "aria-label": "Each block's time"},
            blocks.map((block, i) => svg("rect", {class: tone(block), "data-tip": tip(block), x: i,
                width: 1, y: 1 - block.duration_ns / most, height: block.duration_ns / most}))));
}

function vendorAdviceCard({vendor_advice: advice}) {
    return advice.length && card("The vendor's own advice",
        html("p", {class: "dim"},
            "As the profiler wrote it in the file. These are not kernscope's findings."),
        html("ul", {class: "vendor"}, advice.map(({topic, text}) =>
            html("li", null, html("span", {class: "dim"}, `${topic}: `), text))));
}

// The points of one chart share their work, so they are one kernel under many sloping roofs.
function vendorChart(points, kernel) {
    const levels = points.map((point, index) => ({index, name: point.path, value: point.peak_gbs,
        unit: "GB/s", tone: LEVEL_TONES[index % LEVEL_TONES.length]}));
    const [{work, gops, peak_gops: peak}] = points;
    const plotted = {...kernel, gflops: gops, intensities: points.map((point) => point.intensity)};
    const roofs = [{name: work.replace(/\(.*?\)/g, ""), value: peak, unit: "GOP/s"}];

    return html("div", {class: "columns"},
        gops > 0 && peak > 0 &&
            rooflinePlot({kernel: plotted, choose() {}}, levels, roofs, [plotted]),
        html("div", null,
            html("p", {class: "dim caption"},
                `${formatRate(gops, "GOP/s")} of ${formatRate(peak, "GOP/s")}: ${work}`),
            plainTable(["Path", ">Ops per byte", ">Roof", ">Share of roof"],
                points.map((point, i) => html("tr", null,
                    html("th", {scope: "row", class: `${levels[i].tone} toned`}, point.path),
                    numberCell(formatShort(point.intensity)),
                    numberCell(formatRate(point.peak_gbs, "GB/s")),
                    numberCell(bar(point.pct_of_roof, "blue"),
                        {"data-tip": `In the file: ${formatShare(point.vendor_pct_of_roof)}`}))))));
}

function vendorRooflineCard(kernel) {
    const charts = groupBy(kernel.vendor_roofline?.points ?? [], (point) => point.chart);
    const body = html("div");
    const tabs = charts.map((points, i) =>
        html("button", {type: "button", onclick: () => open(i)}, points[0].chart));

    function open(chosen) {
        tabs.forEach((tab, i) => tab.ariaPressed = i === chosen);
        body.replaceChildren(...groupBy(charts[chosen], (point) => point.work)
            .map((points) => vendorChart(points, kernel)));
    }

    if (!charts.length)
        return null;
    open(0);

    const {dispatch, rank} = kernel.vendor_roofline;
    return card(`The vendor's roofline, from launch ${dispatch}` +
        (rank === undefined ? "" : ` of rank ${rank}`),
        html("div", {class: "chips"}, tabs), body);
}

// The tables by core that the catalog marks for the summary.
function headlineCard({metrics, values}) {
    const marked = metrics.list.filter((metric) => metric.headline);
    const sections = marked.map((metric) => {
        const table = instanceTable(metric, values);

        return table && [html("h3", {"data-tip": describeMetric(metric)}, metric.name),
            html("div", {class: "instances full"}, table)];
    }).filter(Boolean);

    return sections.length && card(marked[0].panel, sections);
}

function detailCards(view) {
    const kernel = view.detail?.kernel;

    return kernel?.blocks && [
        html("div", {class: "columns"}, blocksCard(kernel), vendorAdviceCard(kernel)),
        headlineCard(view),
        vendorRooflineCard(kernel),
    ];
}
