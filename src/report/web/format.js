// Numbers as people read them, and the small pieces that both reports build from them.
/* global html */
/* exported formatNumber, formatShort, formatTime, formatRate, formatValue, formatShare,
   formatChange, counted, describeDevice, unpack, bar, card, numberCell, plainTable, verdictBadge,
   BOUND_TONES, matcher, slimCard */
"use strict";

const ABSENT = "–";
const BOUND_TONES = {memory: "blue", compute: "orange", latency: "purple", launch: "teal"};

const formats = {
    whole: new Intl.NumberFormat("en", {maximumFractionDigits: 0}),
    fixed: new Intl.NumberFormat("en", {minimumFractionDigits: 2, maximumFractionDigits: 2}),
    three: new Intl.NumberFormat("en", {maximumSignificantDigits: 3}),
};

function isKnown(value) {
    return value !== null && value !== undefined;
}

function formatNumber(value) {
    const size = Math.abs(value);

    if (!isKnown(value))
        return ABSENT;
    if (size >= 1000 || Number.isInteger(value))
        return formats.whole.format(value);
    return size >= 0.1 ? formats.fixed.format(value) : formatShort(value);
}

// Three significant digits, and a suffix from a hundred thousand up.
function formatShort(value) {
    const size = Math.abs(value);

    if (!isKnown(value))
        return ABSENT;
    if (size && (size < 1e-4 || size >= 1e17))
        return value.toExponential(1);
    if (size < 1e5)
        return (size < 100 ? formats.three : formats.whole).format(value);

    const power = Math.floor(Math.log10(size.toPrecision(3)) / 3);
    return formats.three.format(value / 1000 ** power) + " kMGTP"[power];
}

function formatTime(ns) {
    const [scale, unit] = [[1e9, "s"], [1e6, "ms"], [1e3, "µs"]].find(([least]) => ns >= least) ??
        [1, "ns"];

    return isKnown(ns) ? `${formatNumber(ns / scale)} ${unit}` : ABSENT;
}

// A rate in giga-somethings, which becomes tera-somethings when large.
function formatRate(value, unit) {
    return value >= 1e4 && unit.startsWith("G") ? `${formatShort(value / 1000)} T${unit.slice(1)}`
        : `${formatShort(value)} ${unit}`;
}

function formatValue(value, unit) {
    return unit === "ns" ? formatTime(value) : formatNumber(value);
}

function formatShare(pct) {
    if (!isKnown(pct))
        return ABSENT;
    return pct > 0 && pct < 0.1 ? "<0.1%" : `${pct.toFixed(pct < 9.95 && pct ? 1 : 0)}%`;
}

function formatChange(pct) {
    return isKnown(pct) ? `${pct < 0 ? "−" : "+"}${formatShort(Math.abs(pct))}%` : ABSENT;
}

function counted(count, one, many = `${one}s`) {
    return `${formatNumber(count)} ${count === 1 ? one : many}`;
}

function describeDevice(run) {
    return run.model && run.model !== run.arch ? `${run.model} (${run.arch})` : run.arch;
}

// A test of whether some text has every word of a search.
function matcher(search) {
    const words = search.toLowerCase().split(/\s+/);

    return (text) => words.every((word) => text.toLowerCase().includes(word));
}

// The reverse of ks_packer_end.
function unpack(base64) {
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

    return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip")))
        .json();
}

function bar(pct, tone) {
    return html("span", {class: "gauge"},
        html("span", {class: `bar ${tone} ${isKnown(pct) ? "" : "blank"}`, share: pct / 100}),
        html("span", {class: isKnown(pct) ? null : "dim"}, formatShare(pct)));
}

function card(title, ...children) {
    return html("section", {class: "card"}, html("h2", null, title), children);
}

// One line in place of a card that has nothing to show.
function slimCard(title, reason) {
    return html("section", {class: "card slim"}, html("h2", null, title),
        html("p", {class: "dim"}, reason));
}

function numberCell(content, attributes) {
    return html("td", {...attributes, class: `number ${attributes?.class ?? ""}`}, content);
}

// A heading that starts with ">" is over numbers.
function plainTable(headings, rows) {
    const cells = headings.map((heading) => html("th",
        {scope: "col", class: heading.startsWith(">") && "number"}, heading.replace(/^>/, "")));

    return html("div", {class: "scrolls"},
        html("table", null, html("thead", null, html("tr", null, cells)),
            html("tbody", null, rows)));
}

function verdictBadge(kernel) {
    return kernel?.bound && html("span", {class: `badge ${BOUND_TONES[kernel.bound] ?? "dim"}`},
        kernel.bound, kernel.limiter && ` · ${kernel.limiter}`);
}
