// The card that only a job has: how time spreads over its ranks.
/* global html, formatNumber, formatTime, formatShare, counted, card, plainTable, numberCell,
   timeBars */
/* exported ranksCard */
"use strict";

function describeStraggler({run, kernels, choose}) {
    const {straggler} = run;
    const culprit = kernels.get(straggler?.kernel);

    return html("p", null, !straggler ? "No rank lags behind the others." : [
        html("strong", null, `The straggler is rank ${straggler.rank}: `),
        `${formatTime(straggler.total_ns)}, ${formatShare(straggler.excess_pct)} above the ` +
            "median of the others. ",
        culprit && html("button", {type: "button", class: "chip", onclick: () => choose(culprit)},
            `It loses ${formatTime(straggler.kernel_excess_ns)} in #${culprit.id}`),
    ]);
}

function spreadTable(spread) {
    return plainTable(["Time in a rank", ">Time", ">Rank"], [
        ["Least", spread.min_ns, String(spread.fastest_rank)],
        [`Mean of ${counted(spread.ranks, "rank")}`, spread.mean_ns, ""],
        [`Most, ${formatShare(spread.imbalance_pct)} over the mean`, spread.max_ns,
            String(spread.slowest_rank)],
    ].map(([label, ns, rank]) =>
        html("tr", null, html("td", null, label), numberCell(formatTime(ns)), numberCell(rank))));
}

function ranksCard(view) {
    const {run, kernel, detail} = view;
    const spread = detail?.kernel?.spread;
    const overall = kernel.whole || run.kernel_count === 1;

    return run.ranks?.length > 1 && (overall || spread?.ranks) && card("Across the ranks",
        overall && describeStraggler(view),
        overall && timeBars(`The time of each of ${formatNumber(run.ranks.length)} ranks`,
            run.ranks.map(({rank, total_ns: ns}) =>
                ({ns: ns ?? 0, tip: `Rank ${rank}: ${formatTime(ns)}`}))),
        spread?.ranks && spreadTable(spread));
}
