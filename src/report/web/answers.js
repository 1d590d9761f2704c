// The cards that answer "what limits it, and what should I change?"
/* global html, svg, formatNumber, formatTime, formatShare, counted, bar, card, BOUND_TONES,
   verdictBadge, kernelName, describeMetric, formatReading */
/* exported findingsCard, verdictCard, timeCard, timeBars */
"use strict";

const BOUND_MEANINGS = {
    memory: "A level of memory sets its pace. Move fewer bytes through that level.",
    compute: "A pipe sets its pace. Give it less to do, or use a faster one.",
    latency: "No unit is near its peak, so it spends its time waiting.",
    launch: "It is so short that starting it costs about as much as running it.",
    unknown: "The profile lacks what a verdict needs.",
};

// Text in which `backticks` mark code.
function withCode(text) {
    return text.split("`").map((part, i) => i % 2 ? html("code", null, part) : part);
}

function evidenceChip(key, {metrics, values, panels}) {
    const metric = metrics.byKey.get(key);

    return metric && html("button",
        {type: "button", class: "chip", "data-tip": describeMetric(metric),
            onclick: () => panels.reveal(metric)},
        html("span", {class: "dim"}, metric.name), " ", formatReading(metric, values));
}

function findingItem(finding, view) {
    const kernel = view.kernels.get(finding.kernel);
    const saving = finding.max_saving_ns !== null && html("span",
        {class: "badge green", tabindex: 0, "data-tip": "An upper bound, over all its launches: " +
            `${formatShare(finding.max_saving_pct)} of this kernel's time`},
        `saves up to ${formatTime(finding.max_saving_ns)}`);

    return html("li", null,
        view.kernel.whole && html("button",
            {type: "button", class: "subject", disabled: !kernel && "",
                onclick: () => view.choose(kernel)},
            html("span", {class: "dim"}, `#${finding.kernel}`), kernel && kernelName(kernel)),
        html("div", {class: "lead"}, html("strong", null, withCode(finding.message)), saving),
        finding.advice && html("p", null, withCode(finding.advice)),
        !view.kernel.whole && html("div", {class: "chips"},
            finding.evidence.map((key) => evidenceChip(key, view))));
}

// The best finding of each rule comes first, and then its repeats on other kernels.
function findingsCard(view) {
    const FIRST = 4;
    const {kernel, detail} = view;
    const all = detail?.findings ?? [];
    const repeats = all.filter((finding) =>
        all.find(({rule}) => rule === finding.rule) !== finding);
    const items = [...all.filter((finding) => !repeats.includes(finding)), ...repeats]
        .map((finding) => findingItem(finding, view));
    const list = (some, start) => html("ol", {class: "findings", start}, some);
    const none = !detail
        ? `Its details are left out of this page. Run kernscope again with -k ${kernel.id}.`
        : "No rule found anything to fix in what was collected.";
    const element = card(kernel.whole ? "What to fix first" : "Findings",
        items.length ? list(items.slice(0, FIRST)) : html("p", {class: "dim"}, none),
        items.length > FIRST && html("details", null,
            html("summary", {class: "dim"}, `${items.length - FIRST} more`,
                kernel.finding_count > items.length &&
                    `, of ${formatNumber(kernel.finding_count)} in all`),
            list(items.slice(FIRST), FIRST + 1)));

    element.classList.add("major");
    return element;
}

function meters(rows) {
    return html("div", {class: "meters"}, rows.map(({label, pct, tone, tip}) =>
        html("div", {tabindex: tip && 0, "data-tip": tip}, html("span", null, label),
            bar(pct, tone))));
}

// Thin bars from zero, one for each `{ns, tip}`.
function timeBars(label, items) {
    const most = Math.max(...items.map((item) => item.ns));
    const slots = Math.max(items.length, 24);

    return most > 0 && [
        html("p", {class: "dim caption"}, label),
        svg("svg", {class: "times", viewBox: `0 0 ${slots} 1`, preserveAspectRatio: "none",
            role: "img", "aria-label": label},
        items.map(({ns, tip}, i) => svg("rect",
            {x: i, width: 0.8, y: 1 - ns / most, height: ns / most, "data-tip": tip}))),
    ];
}

function launchTimes({kernel, launches}) {
    const some = launches.length < kernel.count ? `${launches.length} of its ` : "";

    return launches.length > 1 && timeBars(
        `${some}${counted(kernel.count, "launch", "launches")}, in order: ` +
            `${formatTime(kernel.min_ns)} to ${formatTime(kernel.max_ns)}`,
        launches.map(([id, ns]) => ({ns, tip: `Launch ${id}: ${formatTime(ns)}`})));
}

function verdictCard({run, kernel, detail}) {
    const loads = detail?.kernel.loads ?? {};
    const units = run.units.filter((unit) => unit.key in loads)
        .sort((a, b) => (loads[b.key] ?? -1) - (loads[a.key] ?? -1));
    const unmeasured = units.filter((unit) => loads[unit.key] === null);

    return card(["Limited by ", verdictBadge(kernel)],
        html("p", null, BOUND_MEANINGS[kernel.bound]),
        meters(units.filter((unit) => !unmeasured.includes(unit)).map((unit) => ({
            label: unit.name, pct: loads[unit.key], tone: BOUND_TONES[unit.side], tip: unit.about,
        }))),
        unmeasured.length && html("p", {class: "dim caption"},
            `Not measured: ${unmeasured.map((unit) => unit.name).join(", ")}`),
        detail && launchTimes(detail));
}

function timeCard({detail}) {
    return detail.shares.length && card("Share of time, by what limits it",
        html("div", {class: "meters long"}, detail.shares.map((share) =>
            html("div", {tabindex: 0, "data-tip": BOUND_MEANINGS[share.bound]},
                html("span", null, verdictBadge(share),
                    html("span", {class: "dim aside"}, counted(share.kernels, "kernel"))),
                bar(share.pct, BOUND_TONES[share.bound] ?? "dim")))));
}
