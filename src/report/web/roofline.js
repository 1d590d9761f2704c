// The roofline, on logarithmic axes: a sloping roof for each level of memory, a flat one for each
// precision, and a point for each kernel at each level.
/* global html, svg, formatNumber, formatShort, formatRate, formatShare, counted, card,
   slimCard */
/* exported rooflineCard, rooflinePlot, LEVEL_TONES */
"use strict";

const PLOT = {width: 660, height: 400, left: 48, right: 10, top: 10, bottom: 36, kernels: 500};
const [LINE, LETTER] = [13, 6.4]; // the height and width that text takes
const LEVEL_TONES = ["blue", "green", "purple", "red", "yellow", "teal"];

// The reader's choices, which outlast a change of kernel.
const rooflineChoices = {hidden: new Set(), allPrecisions: false};

// Whole decades that take in all of `values`, mapped onto `from` to `to`.
function logScale(values, from, to) {
    const low = Math.floor(Math.log10(Math.min(...values)) - 0.05);
    const high = Math.max(Math.log10(Math.max(...values)) + 0.4, low + 2);
    const scale = (value) => from + (to - from) * (Math.log10(value) - low) / (high - low);
    const step = Math.ceil((high - low) / 10);

    return Object.assign(scale, {
        least: 10 ** low, most: 10 ** high,
        ticks: Array.from({length: (high - low) / step + 1}, (_, i) => 10 ** (low + i * step)),
    });
}

function rooflineAxes(x, y) {
    const [left, right, top, bottom] = [x(x.least), x(x.most), y(y.most), y(y.least)];

    return svg("g", {class: "axes"},
        x.ticks.map((tick) => [svg("path", {d: `M${x(tick)} ${top}V${bottom}`}),
            svg("text", {x: x(tick), y: bottom + 15, "text-anchor": "middle"}, formatShort(tick))]),
        y.ticks.map((tick) => [svg("path", {d: `M${left} ${y(tick)}H${right}`}),
            svg("text", {x: left - 5, y: y(tick) + 4, "text-anchor": "end"}, formatShort(tick))]),
        svg("text", {x: (left + right) / 2, y: PLOT.height - 3, "text-anchor": "middle"},
            "Arithmetic intensity (FLOPs per byte)"),
        svg("text", {x: left + 6, y: top + 12}, "GFLOP/s"));
}

function describeRoof(roof) {
    const source = roof.source === "measured" ? "measured" : "from the specification";
    const doubt = `. That is above the specification's ${formatRate(roof.specified, roof.unit)}, ` +
        "so one of them is wrong.";

    return `${roof.name}: ${formatRate(roof.value, roof.unit)}, ${source}` +
        (roof.above_specification ? doubt : "");
}

// Roofs of the same height share a label, which the first of them carries.
function roofLabel(roof, all) {
    const alike = all.filter(({value}) => value === roof.value);

    return alike[0] === roof && `${alike.map(({name}) => name).join(", ")} ` +
        formatRate(roof.value, roof.unit) + (roof.above_specification ? " !" : "");
}

function roofLine(roof, tone, d) {
    return svg("path", {d, "data-tip": describeRoof(roof),
        class: `roof ${tone} ${roof.source === "measured" ? "" : "specified"}`});
}

// Labels move left, out of each other's way.
function flatRoofs(precisions, widest, x, y) {
    let [lastY, end] = [-Infinity, 0];

    return precisions.filter((roof) => roofLabel(roof, precisions)).map((roof) => {
        const [label, height] = [roofLabel(roof, precisions), y(roof.value)];
        const start = Math.max(x.least, roof.value / widest);
        const right = height - lastY < LINE ? end - LINE : x(x.most) - 2;

        [lastY, end] = [height, right - LETTER * label.length];
        return [
            roofLine(roof, "orange", `M${x(start)} ${height}H${x(x.most)}`),
            svg("text", {x: right, y: height - 4, class: "label orange", "text-anchor": "end",
                "data-tip": describeRoof(roof)}, label),
        ];
    });
}

// Labels move up the slope, out of each other's way.
function slopedRoofs(levels, highest, x, y) {
    let [last, end] = [Infinity, 0];

    return [...levels].sort((a, b) => b.value - a.value).map((level) => {
        const ends = [Math.max(x.least, y.least / level.value), highest / level.value];
        const [[x1, y1], [x2, y2]] = ends.map((at) => [x(at), y(at * level.value)]);
        const degrees = Math.atan2(y2 - y1, x2 - x1) * 180 / Math.PI;
        const label = roofLabel(level, levels);
        const start = LINE + (y(level.value) - y(last) < 1.3 * LINE ? end : 0);

        if (label)
            [last, end] = [level.value, start + LETTER * label.length];
        return x1 < x2 && [
            roofLine(level, level.tone, `M${x1} ${y1}L${x2} ${y2}`),
            svg("text", {class: `label ${level.tone}`, x: start, y: -4,
                transform: `translate(${x1} ${y1}) rotate(${degrees})`,
                "data-tip": describeRoof(level)}, label),
        ];
    });
}

// Points of one kernel often coincide, so each level has its own size of ring when chosen.
function kernelPoints(kernel, levels, {kernel: chosen, choose}, x, y) {
    const own = levels.filter((level) => kernel.intensities[level.index] > 0);
    const across = own.map((level) => x(kernel.intensities[level.index]));
    const state = kernel === chosen ? "chosen" : chosen.whole ? "" : "faint";

    return svg("g", {class: `points ${state}`, onclick: () => choose(kernel)},
        own.length && svg("path",
            {d: `M${Math.min(...across)} ${y(kernel.gflops)}H${Math.max(...across)}`}),
        own.map((level, i) => {
            const beneath = across.slice(i + 1).filter((at) => Math.abs(at - across[i]) < 4).length;
            const radius = kernel === chosen ? 6 : 3 + 4 * Math.sqrt((kernel.pct ?? 0) / 100);

            return svg("circle", {
                class: level.tone, cx: across[i], cy: y(kernel.gflops), r: radius + 2.5 * beneath,
                tabindex: kernel === chosen && 0,
                "data-tip": `#${kernel.id} ${kernel.name.slice(0, 200)}\n` +
                    `${formatRate(kernel.gflops, "GFLOP/s")} at ` +
                    `${formatShort(kernel.intensities[level.index])} FLOPs per ${level.name} byte`,
            });
        }));
}

function rooflinePlot(view, levels, precisions, kernels) {
    const roofed = levels.filter((level) => level.value > 0);
    const rates = [...kernels.map(({gflops}) => gflops), ...precisions.map(({value}) => value)];
    const highest = precisions[0]?.value ?? Math.max(...rates);
    const intensities = kernels.flatMap((kernel) =>
        levels.map(({index}) => kernel.intensities[index]));
    const x = logScale([1, ...intensities.filter((value) => value > 0),
        ...roofed.map((level) => 10 * highest / level.value)], PLOT.left, PLOT.width - PLOT.right);
    const y = logScale([...rates, highest / 100], PLOT.height - PLOT.bottom, PLOT.top);

    return svg("svg", {class: "roofline", viewBox: `0 0 ${PLOT.width} ${PLOT.height}`,
        role: "group", "aria-label": "Roofline"},
    rooflineAxes(x, y),
    slopedRoofs(roofed, highest, x, y),
    flatRoofs(precisions, Math.max(...roofed.map(({value}) => value), 0) || Infinity, x, y),
    kernels.map((kernel) => kernelPoints(kernel, levels, view, x, y)));
}

// Those that the run's kernels mostly use, unless the reader asks for all.
function shownPrecisions({run, detail}) {
    const all = run.roofline.precisions.filter(({value}) => value > 0)
        .sort((a, b) => b.value - a.value);
    const own = detail?.kernel?.roofline?.precision;
    const some = all.filter((roof) => roof.used || roof.key === own);

    return rooflineChoices.allPrecisions || !some.length ? all : some;
}

function unplotted(kernels) {
    const NAMED = 3;
    const idle = kernels.filter(({gflops}) => gflops === 0);
    const names = idle.slice(0, NAMED).map(({id, label}) => `#${id} ${label.slice(0, 50)}`);

    if (idle.length > NAMED)
        names.push(`and ${counted(idle.length - NAMED, "other")}`);
    return idle.length && `Not plotted, for want of FLOPs: ${names.join(", ")}.`;
}

function rooflineCaption({run, kernel, detail}, roofs) {
    const point = detail?.kernel?.roofline;
    const roof = [...run.roofline.levels, ...run.roofline.precisions]
        .find(({key}) => key === point?.roof);
    const sources = new Set(roofs.map(({source}) => source));

    return [
        kernel.gflops > 0 && formatRate(kernel.gflops, "GFLOP/s") +
            (roof ? `: ${formatShare(point.pct_of_roof)} of the ${roof.name} roof.` : "."),
        kernel.gflops === 0 && "This kernel has no FLOPs, so it is not plotted.",
        kernel.gflops === null && "This kernel's FLOPs were not counted.",
        kernel.whole && unplotted(run.kernels),
        run.kernels.filter(({gflops}) => gflops > 0).length > PLOT.kernels &&
            `Only the ${formatNumber(PLOT.kernels)} longest and the chosen one are drawn.`,
        sources.has("measured") && "Solid roofs were measured.",
        sources.has("specification") && "Dashed roofs come from the specification.",
    ].filter(Boolean).join(" ");
}

function rooflineCard(view) {
    const {run, kernel} = view;
    const plotted = (each) => each.gflops > 0;

    if (!run.roofline)
        return null;
    if (run.kernels.every(({gflops}) => gflops === null))
        return slimCard("Roofline", "The profile has no count of floating-point operations.");

    const levels = run.roofline.levels
        .map((level, index) => ({...level, index, tone: LEVEL_TONES[index % LEVEL_TONES.length]}))
        .filter((level) => level.value > 0 || level.used);
    const kernels = [...run.kernels.filter((each) => plotted(each) && each !== kernel)
        .slice(0, PLOT.kernels), ...[kernel].filter(plotted)];
    const plot = html("div");
    const draw = () => {
        const precisions = shownPrecisions(view);
        const shown = levels.filter(({key}) => !rooflineChoices.hidden.has(key));
        const roofs = [...shown, ...precisions];

        plot.replaceChildren(html("div", null,
            (kernels.length || precisions.length) && rooflinePlot(view, shown, precisions, kernels),
            html("p", {class: "dim caption"}, rooflineCaption(view, roofs))));
    };
    const toggle = (attributes, pressed, change, ...label) => html("button",
        {...attributes, type: "button", "aria-pressed": String(pressed), onclick: (event) => {
            event.currentTarget.ariaPressed = pressed = !pressed;
            change(pressed);
            draw();
        }}, label);

    draw();
    return card("Roofline",
        html("div", {class: "legend"}, levels.map((level) => toggle(
            {class: level.tone, "data-tip": level.value > 0 && describeRoof(level)},
            !rooflineChoices.hidden.has(level.key),
            (on) => rooflineChoices.hidden[on ? "delete" : "add"](level.key),
            html("i"), level.name)),
        toggle({class: "orange"}, rooflineChoices.allPrecisions,
            (on) => rooflineChoices.allPrecisions = on, html("i"), "All precisions")),
        plot,
        [...run.roofline.levels, ...run.roofline.precisions]
            .filter((roof) => roof.above_specification)
            .map((roof) => html("p", {class: "note"}, describeRoof(roof))));
}
