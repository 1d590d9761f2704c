// The page of `compare`: the runs, the checks, each kernel's time, and the chosen one's metrics.
/* global html, readData, formatShort, formatTime, formatValue, formatChange, formatNumber, counted,
   describeDevice, unpack, card, numberCell, plainTable, verdictBadge, matcher, KernelTable,
   kernelName, briefName, labelKernels */
"use strict";

const OUTCOME_TONES = {passed: "green", undecided: "yellow", failed: "red"};

// The numbers are those of write_change in compare/html.c.
function readChange(numbers, measures) {
    const side = ([value, min, max, impossible]) => ({value, min, max, impossible});
    const [pct, size, withinSpread, standsOut] = numbers.slice(9);

    return {
        measure: measures[numbers[0]], sides: [side(numbers.slice(1)), side(numbers.slice(5))],
        pct, size, withinSpread, standsOut,
    };
}

// A bar that grows left or right from its middle, then the figure.
function changeGauge(text, size, rises, tone) {
    return html("span", {class: `gauge change ${tone}`},
        html("span", {class: `swing ${rises ? "up" : "down"}`, share: Math.max(size, 0)}),
        html("span", {class: "toned"}, text));
}

function describeChange(base, now, pct) {
    if (base === null || now === null)
        return formatChange(null);
    return pct === 0 ? "same" : pct === null ? "from 0" : formatChange(pct);
}

function runCard(label, run, change) {
    return card(label,
        html("p", {class: "mono"}, run.path),
        html("p", {class: "figure"}, formatTime(run.total_ns), " ",
            change ? html("span", {class: `badge ${change > 0 ? "red" : "green"}`},
                formatChange(change)) : null),
        html("p", {class: "dim"}, describeDevice(run), " · ",
            counted(run.dispatch_count, "launch", "launches"), " of ",
            counted(run.kernel_count, "kernel")),
        run.notes.map((note) => html("p", {class: "note"}, note)));
}

function checkNote(check) {
    const unlisted = check.failed + check.undecided - check.kernels.length;
    const title = [html("strong", {class: "toned"}, check.outcome.toUpperCase()), " ",
        html("code", null, check.check),
        `: ${check.failed} failed, ${check.undecided} undecided, ${check.passed} passed`];
    const attributes = {class: `note ${OUTCOME_TONES[check.outcome]}`};

    if (!check.kernels.length)
        return html("p", attributes, title);
    return html("details", {...attributes, open: check.kernels.length <= 5 && ""},
        html("summary", null, title),
        html("ul", null,
            check.kernels.map((kernel) => html("li", null, html("code", null, kernel.name), ": ",
                kernel.reason)),
            unlisted && html("li", null, `and ${formatNumber(unlisted)} more`)));
}

function pairName(pair) {
    return pair.new?.name ? `${pair.name} → ${pair.new.name}` : pair.name;
}

function timeChange(pair) {
    if (pair.whole)
        return null;
    if (!pair.base || !pair.new)
        return html("span", {class: "badge yellow"}, `only in ${pair.base ? "base" : "new"}`);

    const text = describeChange(pair.base.median_ns, pair.new.median_ns, pair.change_pct);
    const noise = pair.within_spread && pair.change;
    return changeGauge(noise ? `~ ${text}` : text, pair.size, pair.change > 0,
        noise || !pair.change ? "dim" : pair.change > 0 ? "red" : "green");
}

function pairColumns() {
    const times = (side, heading) => [{
        heading, about: "The median launch",
        value: (pair) => pair[side]?.median_ns,
        show: (pair) => pair[side] && formatTime(pair[side].median_ns),
    }, {
        heading: "Range", about: "The shortest and the longest launch", text: "dim nowrap",
        value: (pair) => pair[side] && pair[side].max_ns - pair[side].min_ns,
        show: ({[side]: kernel}) => kernel?.min_ns < kernel?.max_ns &&
            `${formatTime(kernel.min_ns)} – ${formatTime(kernel.max_ns)}`,
    }];
    const both = (base, now, same) => base && now && !same ? [base, " → ", now] : base || now;

    return [{
        heading: "Kernel", text: "wide", value: (pair) => pair.label.toLowerCase(),
        show: (pair) => pair.whole ? html("strong", null, pair.name) : kernelName(pair),
    }, ...times("base", "Base"), ...times("new", "New"), {
        heading: "Change", value: (pair) => pair.change_pct, show: timeChange,
        about: "Of the median time. ~ marks a change within the spread across launches.",
    }, {
        heading: "Launches", value: (pair) => (pair.new ?? pair.base).count,
        show: ({base, new: now}) => both(base && formatNumber(base.count),
            now && formatNumber(now.count), base?.count === now?.count),
    }, {
        heading: "Verdict", text: "nowrap", value: (pair) => (pair.new ?? pair.base).bound,
        show: ({base, new: now}) => both(verdictBadge(base), verdictBadge(now),
            base?.bound === now?.bound && base?.limiter === now?.limiter),
    }];
}

function changeRow({measure, sides, pct, size, withinSpread, standsOut}) {
    const [base, now] = sides;
    const alike = measure.units[0] === measure.units[1];
    const text = alike ? describeChange(base.value, now.value, pct) : "units differ";
    const cells = sides.map((side, i) => {
        const end = measure.units[i] === "ns" ? formatTime : formatShort;

        return [
            numberCell([side.impossible && "! ", formatValue(side.value, measure.units[i])],
                side.impossible ? {class: "red toned", "data-tip": "An impossible value"} : null),
            html("td", {class: "dim nowrap"},
                side.min < side.max && `${end(side.min)} – ${end(side.max)}`),
        ];
    });

    return html("tr", null,
        html("th", {scope: "row", tabindex: 0,
            "data-tip": [measure.about, measure.key].filter(Boolean).join("\n")},
            measure.name, html("span", {class: "dim aside"}, measure.table)),
        cells,
        numberCell(changeGauge(withinSpread && pct ? `~ ${text}` : text, size,
            now.value > base.value, standsOut ? "blue" : "dim")),
        html("td", {class: "dim nowrap"}, alike ? measure.units[0] : measure.units.join(" → ")));
}

// Its `show(changes)` takes null for a kernel whose metrics the page lacks.
function metricsCard() {
    const search = html("input", {type: "search", placeholder: "Search metrics",
        "aria-label": "Search metrics", oninput: draw});
    const all = html("button", {type: "button", "aria-pressed": "false", onclick: () => {
        all.ariaPressed = all.ariaPressed !== "true";
        draw();
    }}, "Show all");
    const body = html("div");
    let changes = [];

    function draw() {
        const matches = matcher(search.value);
        const everything = search.value || all.ariaPressed === "true" ||
            changes?.every((change) => change.size < 0);
        const rows = changes?.filter(({measure, standsOut}) => (everything || standsOut) &&
            matches(`${measure.name} ${measure.key} ${measure.table}`)).map(changeRow);

        body.replaceChildren(rows?.length
            ? plainTable(["Metric", ">Base", "Range", ">New", "Range", ">Change", "Unit"], rows)
            : html("p", {class: "dim"},
                !changes ? "To keep this page small, its metrics are left out. Name the kernel " +
                    "with -k, or add --per-kernel."
                : everything ? "No metric matches."
                : "No metric changed notably."));
    }

    return {
        element: html("section", {class: "card"}, html("div", {class: "toolbar"},
            html("h2", null, "Metrics, largest changes first"), all, search), body),
        show(chosen) {
            changes = chosen;
            draw();
        },
    };
}

function showComparison(comparison, place) {
    labelKernels(comparison.kernels);
    for (const pair of comparison.kernels)
        if (pair.new?.name && briefName(pair.new.name) !== pair.label)
            pair.label += ` → ${briefName(pair.new.name)}`;

    const whole = {name: "All kernels", whole: true, packed: comparison.overall};
    const title = html("h2", {class: "mono", "aria-live": "polite"});
    const metrics = metricsCard();
    const table = new KernelTable({
        columns: pairColumns(), items: comparison.kernels, total: comparison.pair_count,
        whole: comparison.pair_count > 1 && whole, textOf: pairName,
        async onChoose(pair) {
            const detail = pair.packed && await unpack(pair.packed);

            if (pair !== table.chosen)
                return;
            title.textContent = pairName(pair);
            metrics.show(detail?.changes.map((each) => readChange(each, comparison.measures)));
        },
    });

    comparison.details.forEach((packed, i) => comparison.kernels[i].packed = packed);
    place.replaceChildren(
        html("div", {class: "columns"}, runCard("Base", comparison.base),
            runCard("New", comparison.new, comparison.total_change_pct)),
        ...comparison.checks.map(checkNote), table.element, table.stepper(title), metrics.element);
    document.onkeydown = (event) => table.onPageKey(event);
    table.choose(comparison.matched_kernels ? comparison.kernels[0] : whole);
}

function start() {
    const {comparisons} = readData("data");
    const place = html("div");
    const chooser = html("select",
        {onchange: () => showComparison(comparisons[chooser.selectedIndex], place)},
        comparisons.map(({new: run}) =>
            html("option", null, `${run.path}: ${describeDevice(run)}`)));

    document.querySelector("main").append(
        html("p", {class: "toolbar", hidden: comparisons.length === 1 && ""},
            html("label", null, "Compare the base with ", chooser)), place);
    showComparison(comparisons[0], place);
}

start();
