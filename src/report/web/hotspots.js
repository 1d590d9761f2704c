// The card of a kernel's hottest instructions and source lines.
/* global html, formatNumber, formatShare, bar, card, numberCell, plainTable */
/* exported hotspotsCard */
"use strict";

function stallReasons(spot, most) {
    return Object.entries(spot.stall_reasons).filter(([, weight]) => weight).slice(0, most)
        .map(([reason, weight]) => `${reason} ${formatShare(100 * weight / spot.weight)}`)
        .join(", ");
}

function sourceLabel({source, inlined}) {
    return source && html("span", {class: "mono nowrap", "data-tip": inlined ?? source},
        source.split("/").at(-1));
}

function spotCode(spot) {
    const address = (place) => place.address !== null && place.address !== undefined &&
        html("span", {class: "dim"}, `0x${place.address.toString(16)} `);
    const cause = spot.waits_for;

    return html("td", {class: "mono"}, address(spot), spot.instruction ?? spot.text,
        spot.pipe && html("span", {class: "aside dim"}, spot.pipe),
        cause && html("div", null, html("span", {class: "badge blue"}, "waits for"), " ",
            address(cause), cause.instruction, " ", sourceLabel(cause)));
}

function spotTable(spots, heading, unit) {
    const figures = [...new Set(spots.flatMap((spot) => Object.keys(spot.figures)))]
        .filter((name) => name !== "issued" && name !== "stalled");
    const numberHeading = (name) => `>${name.charAt(0).toUpperCase()}${name.slice(1)}`;
    const stalls = spots.some((spot) => stallReasons(spot, 1));

    return plainTable(
        ["Share", numberHeading(unit), heading, "Line", ...stalls ? ["Stalled on"] : [],
            ...figures.map(numberHeading)],
        spots.map((spot) => html("tr", null,
            html("td", null, bar(spot.pct, "orange")), numberCell(formatNumber(spot.weight)),
            spotCode(spot), html("td", null, sourceLabel(spot)),
            stalls && html("td", {"data-tip": stallReasons(spot, Infinity) || null},
                stallReasons(spot, 2)),
            figures.map((name) => numberCell(formatNumber(spot.figures[name]))))));
}

// For the whole run, the detail has those of the hottest kernel.
function hotspotsCard({kernel, detail}) {
    const SHOWN = 12;

    if (!detail?.hotspots)
        return null;

    const {method, unit, kernels: [hot]} = detail.hotspots;
    const list = (spots, heading, title) => spots.length > 0 && [
        html("h3", null, title),
        spotTable(spots.slice(0, SHOWN), heading, unit),
        spots.length > SHOWN && html("details", null,
            html("summary", null, `The next ${spots.length - SHOWN}`),
            spotTable(spots.slice(SHOWN), heading, unit)),
    ];

    return card("Hot spots",
        html("p", {class: "dim"}, kernel.whole && `Of ${hot.name.slice(0, 200)}: `,
            `${formatNumber(hot.weight)} ${unit}, by ${method}. `,
            stallReasons(hot, 1) && `Stalled on ${stallReasons(hot, 5)}.`),
        list(hot.instructions, "Instruction", "By instruction"),
        list(hot.lines, "Source", "By line"));
}
