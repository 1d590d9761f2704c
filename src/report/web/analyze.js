// The page of `analyze`: the kernel table, and below it everything about the chosen kernel.
/* global html, readData, formatNumber, formatTime, counted, describeDevice, unpack, bar,
   verdictBadge, KernelTable, kernelName, indexMetrics, Values, panelsCard, heatCard,
   rooflineCard, chartCard, findingsCard, verdictCard, timeCard, detailCards, labelKernels,
   hotspotsCard, ranksCard */
"use strict";

function kernelColumns(run) {
    const column = (heading, field, show, more) => ({
        heading, value: (kernel) => kernel[field],
        show: (kernel) => kernel[field] !== undefined && show(kernel[field], kernel), ...more,
    });
    const columns = [
        column("#", "id", String, {text: "dim number", about: "Its number for -k"}),
        column("Kernel", "name", (name, kernel) =>
            kernel.whole ? html("strong", null, name) : kernelName(kernel),
        {text: "wide", value: (kernel) => kernel.label.toLowerCase()}),
        ...[["Operator", "operator"], ["Type", "op_type"]]
            .filter(([, field]) => run.kernels.some((kernel) => kernel[field]))
            .map(([heading, field]) => column(heading, field, String,
                {text: "nowrap", value: (kernel) => kernel[field] ?? ""})),
        column("Launches", "count", formatNumber),
        column("Median", "median_ns", formatTime, {about: "The time of the median launch"}),
        column("Total", "total_ns", formatTime),
        column("Share of time", "pct", (pct) => bar(pct, "dim")),
    ];

    return !run.kernels[0].bound ? columns : [...columns,
        column("Compute", "compute_pct", (pct) => bar(pct, "orange"),
            {about: "The load of the busiest pipe, as a share of its peak"}),
        column("Memory", "memory_pct", (pct) => bar(pct, "blue"),
            {about: "The load of the busiest level of memory, as a share of its peak"}),
        column("Limited by", "bound", (bound, kernel) => verdictBadge(kernel), {text: "nowrap"}),
        column("Findings", "finding_count", (count) => count ? formatNumber(count) : ""),
    ];
}

function omissions(run) {
    const listed = run.kernels.length < run.kernel_count
        ? `the table has the ${formatNumber(run.kernels.length)} longest kernels, and ` : "";

    return run.details.length < run.kernel_count && html("p", {class: "note blue"},
        `To keep this page small, ${listed}the ${formatNumber(run.details.length)} longest have ` +
        "details. For others, run kernscope again with -k or --per-kernel.");
}

// What the cards are drawn from. `detail` is absent for a kernel that the page has only a row for.
function drawChoice(page, kernel, detail) {
    const values = detail && new Values(detail, page.run.flag_names);
    const view = {...page, kernel, detail, values};
    const row = (...cards) => html("div", {class: "columns"}, cards);

    page.title.textContent = kernel.whole ? kernel.name : `#${kernel.id}  ${kernel.name}`;
    page.title.dataset.tip = kernel.name.slice(0, 1500);
    page.cards.replaceChildren(
        row(findingsCard(view), kernel.whole ? timeCard(view) : verdictCard(view)),
        row(rooflineCard(view), chartCard(view)),
        html("div", null, ranksCard(view), hotspotsCard(view), detailCards(view),
            heatCard(view)));
    page.panels.show(view);
}

async function start() {
    const run = readData("data");
    const overall = await unpack(run.overall);

    labelKernels(run.kernels);

    const whole = {name: "All kernels", whole: true, count: run.dispatch_count,
        total_ns: run.total_ns, finding_count: overall.finding_count, detail: overall};
    const metrics = indexMetrics(overall.metrics);
    const page = {
        run, metrics, kernels: new Map(run.kernels.map((kernel) => [kernel.id, kernel])),
        title: html("h2", {class: "mono", "aria-live": "polite"}), cards: html("div"),
        panels: panelsCard(metrics, run), choose: (kernel) => table.choose(kernel),
    };
    const table = new KernelTable({
        columns: kernelColumns(run), items: run.kernels, total: run.kernel_count,
        whole: run.kernel_count > 1 && whole,
        textOf: (kernel) => ["name", "operator", "op_type", "bound", "limiter"]
            .map((field) => kernel[field] ?? "").join(" "),
        async onChoose(kernel) {
            const detail = kernel.detail ?? (kernel.packed && await unpack(kernel.packed));

            if (kernel !== table.chosen)
                return;
            drawChoice(page, kernel, detail);
            if (kernel !== linked())
                location.replace(kernel.whole ? "#all" : `#kernel=${kernel.id}`);
        },
    });
    const linked = () => page.kernels.get(Number(/^#kernel=(\d+)$/.exec(location.hash)?.[1])) ??
        (table.whole || run.kernels[0]);

    run.details.forEach((packed, i) => run.kernels[i].packed = packed);
    document.querySelector(".titles p").textContent = [
        describeDevice(run),
        `${counted(run.dispatch_count, "launch", "launches")} of ` +
            counted(run.kernel_count, "kernel"),
        run.ranks && counted(run.ranks.length, "rank"),
        run.total_ns && `${formatTime(run.total_ns)} in all`,
    ].filter(Boolean).join(" · ");
    document.querySelector("main").append(html("div", null,
        run.notes.map((note) => html("p", {class: "note"}, note)), omissions(run),
        table.element, table.stepper(page.title), page.cards, page.panels.element));
    addEventListener("keydown", (event) => table.onPageKey(event));
    addEventListener("hashchange", () => linked() !== table.chosen && table.choose(linked()));
    table.choose(linked());
}

start();
