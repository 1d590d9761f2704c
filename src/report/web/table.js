// The kernel table: sortable, searchable, and driven by mouse or keyboard. It makes rows as they
// are scrolled to, so thousands of kernels cost no more than a hundred.
/* global html, counted, formatNumber, matcher */
/* exported KernelTable, briefName, labelKernels, kernelName */
"use strict";

// Without `void` and the list of parameters.
function briefName(name) {
    let [end, depth] = [name.length, 0];

    if (name.endsWith(")")) {
        do
            depth += {")": 1, "(": -1}[name[--end]] ?? 0;
        while (depth && end);
    }
    return name.slice(0, end || name.length).replace(/^void /, "");
}

// Gives each kernel a `label`: its brief name, unless another kernel has that too.
function labelKernels(kernels) {
    const uses = new Map();

    for (const kernel of kernels) {
        kernel.label = briefName(kernel.name);
        uses.set(kernel.label, (uses.get(kernel.label) ?? 0) + 1);
    }
    for (const kernel of kernels.filter(({label}) => uses.get(label) > 1))
        kernel.label = kernel.name.replace(/^void /, "");
}

// Instances of a template often differ only in their arguments, so the end of a name stays in view.
function kernelName({name, label}) {
    const TAIL = 14;
    const letters = [...label];
    const cut = letters.length > 2 * TAIL ? letters.length - TAIL : letters.length;

    return html("span", {class: "name mono", "data-tip": name.slice(0, 1500)},
        html("span", null, letters.slice(0, cut).join("")),
        html("span", null, letters.slice(cut).join("")));
}

// `columns` have a `heading`, `show(item)`, `value(item)` to sort by, and perhaps `about` and
// `text`. `whole`, if any, is an item that stays on top. `onChoose(item)` hears of each choice.
class KernelTable {
    static STEP = 100;

    constructor({columns, items, whole, total, textOf, onChoose}) {
        Object.assign(this, {columns, items, whole, total, textOf, onChoose});
        this.rows = new Map();
        this.sorted = items;
        this.search = html("input", {
            type: "search", placeholder: "Search kernels  ( / )", "aria-label": "Search kernels",
            oninput: () => this.refresh(), onkeydown: (event) => this.onSearchKey(event),
        });
        this.count = html("span", {class: "dim", role: "status"});
        this.headings = columns.map((column) => html("th",
            {scope: "col", class: column.text ? null : "number"},
            html("button", {type: "button", "data-tip": column.about,
                onclick: () => this.sortBy(column)}, column.heading)));
        this.body = html("tbody", {onkeydown: (event) => this.onRowKey(event)});
        this.box = html("div", {class: "kernels", onscroll: () => this.onScroll()},
            html("table", {role: "grid", "aria-label": "Kernels"},
                html("thead", null, html("tr", null, this.headings)), this.body));
        this.element = html("section", {class: "card"},
            html("div", {class: "toolbar"}, html("h2", null, "Kernels"), this.count, this.search),
            this.box);
        this.refresh();
    }

    // Absent values go last either way.
    sortBy(column) {
        const heading = this.headings[this.columns.indexOf(column)];
        const rising = heading.ariaSort ? heading.ariaSort === "descending" : column.text;

        for (const each of this.headings)
            each.ariaSort = each !== heading ? null : rising ? "ascending" : "descending";
        this.sorted = [...this.items].sort((left, right) => {
            const [a, b] = [column.value(left) ?? null, column.value(right) ?? null];

            return (a === null) - (b === null) || ((a > b) - (a < b)) * (rising ? 1 : -1);
        });
        this.refresh();
    }

    refresh() {
        const matches = matcher(this.search.value);
        const found = this.sorted.filter((item) => matches(this.textOf(item)));

        this.listed = this.whole && !this.search.value ? [this.whole, ...found] : found;
        this.count.textContent =
            (found.length < this.total ? `${formatNumber(found.length)} of ` : "") +
            counted(this.total, "kernel");
        this.rows.clear();
        this.body.replaceChildren();
        this.box.scrollTop = 0;
        this.extend(KernelTable.STEP);
    }

    extend(count) {
        for (const item of this.listed.slice(this.rows.size, count)) {
            const cells = this.columns.map((column) =>
                html("td", {class: column.text ?? "number"}, column.show(item)));

            this.rows.set(item, html("tr", {onclick: () => this.choose(item)}, cells));
            this.body.append(this.rows.get(item));
        }
        this.mark();
    }

    // One row takes the Tab key: the chosen one, or else the first.
    mark() {
        const stop = this.rows.has(this.chosen) ? this.chosen : this.listed[0];

        for (const [item, row] of this.rows) {
            row.ariaSelected = item === this.chosen;
            row.tabIndex = item === stop ? 0 : -1;
        }
    }

    choose(item) {
        this.chosen = item;
        this.extend(this.listed.indexOf(item) + 2);
        this.reveal(this.rows.get(item));
        this.onChoose(item);
    }

    // Scrolls the table, and not the page.
    reveal(row) {
        if (!row)
            return;

        const highest = row.offsetTop - this.body.offsetTop;
        const lowest = row.offsetTop + row.offsetHeight - this.box.clientHeight;
        this.box.scrollTop = Math.max(lowest, Math.min(this.box.scrollTop, highest));
    }

    step(distance) {
        const place = this.listed.indexOf(this.chosen) + distance;
        const item = this.listed[Math.max(0, Math.min(place, this.listed.length - 1))];

        if (item)
            this.choose(item);
    }

    onScroll() {
        if (this.box.scrollTop + 2 * this.box.clientHeight > this.box.scrollHeight)
            this.extend(this.rows.size + KernelTable.STEP);
    }

    onRowKey(event) {
        const all = this.listed.length;
        const distance = {ArrowDown: 1, ArrowUp: -1, PageDown: 8, PageUp: -8, Home: -all, End: all,
            Enter: 0, " ": 0}[event.key];

        if (distance === undefined)
            return;
        event.preventDefault();
        this.step(distance);
        this.rows.get(this.chosen)?.focus({preventScroll: true});
    }

    onSearchKey(event) {
        if ((event.key !== "Enter" && event.key !== "ArrowDown") || !this.listed.length)
            return;
        event.preventDefault();
        this.choose(this.listed[0]);
        this.rows.get(this.chosen).focus({preventScroll: true});
    }

    // Keys that work anywhere on the page.
    onPageKey(event) {
        if (event.target.matches("input, select") || event.ctrlKey || event.metaKey || event.altKey)
            return;
        if (event.key === "/") {
            event.preventDefault();
            this.search.focus();
        } else if (event.key === "j" || event.key === "k") {
            this.step(event.key === "j" ? 1 : -1);
        }
    }

    // A bar that stays in view, for `title` to name the choice in.
    stepper(title) {
        const button = (label, tip, distance) => html("button",
            {type: "button", "aria-label": tip, "data-tip": tip,
                onclick: () => this.step(distance)}, label);

        return html("div", {class: "stepper"}, title,
            this.total > 1 &&
                [button("↑", "Previous kernel (k)", -1), button("↓", "Next kernel (j)", 1)]);
    }
}
