// What every page shares: building elements, the theme, and tooltips for `data-tip` attributes.
/* exported html, svg, readData */
"use strict";

// Attributes that are null or false are left out, `on...` ones are listeners, and `share` sets
// --share. Children may be nested in arrays, and strings among them are always text.
function fill(element, attributes, children) {
    for (const [name, value] of Object.entries(attributes ?? {})) {
        if (value === null || value === undefined || value === false)
            continue;
        if (name === "share")
            element.style.setProperty("--share", value);
        else if (name.startsWith("on"))
            element.addEventListener(name.slice(2), value);
        else
            element.setAttribute(name, value);
    }
    for (const child of children.flat(Infinity))
        if (child)
            element.append(child);
    return element;
}

function html(tag, attributes, ...children) {
    return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes, ...children) {
    return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function readData(id) {
    return JSON.parse(document.getElementById(id).textContent);
}

function startTheme() {
    const button = document.getElementById("theme");
    const system = matchMedia("(prefers-color-scheme: dark)");
    const choose = (dark) => {
        document.documentElement.dataset.theme = dark ? "dark" : "light";
        button.textContent = dark ? "Light theme" : "Dark theme";
    };

    choose(system.matches);
    system.addEventListener("change", () => choose(system.matches));
    button.addEventListener("click", () => {
        choose(document.documentElement.dataset.theme !== "dark");
    });
    button.hidden = false;
}

function startTips() {
    const GAP = 6;
    const tip = html("div", {id: "tip", role: "tooltip", hidden: ""});
    let owner = null;

    function show(target) {
        owner?.removeAttribute("aria-describedby");
        owner = target?.closest?.("[data-tip]");
        tip.hidden = !owner;
        if (!owner)
            return;
        owner.setAttribute("aria-describedby", tip.id);
        tip.textContent = owner.dataset.tip;
        tip.style.left = "0";

        const box = owner.getBoundingClientRect();
        const fitsBelow = box.bottom + tip.offsetHeight + GAP < innerHeight;
        const rightmost = document.documentElement.clientWidth - tip.offsetWidth - GAP;

        tip.style.left = `${Math.max(GAP, Math.min(box.left, rightmost))}px`;
        tip.style.top = `${fitsBelow ? box.bottom + GAP : box.top - tip.offsetHeight - GAP}px`;
    }

    document.body.append(tip);
    addEventListener("pointerover", (event) => show(event.target));
    addEventListener("focusin", (event) => show(event.target));
    addEventListener("focusout", () => show(null));
    addEventListener("keydown", (event) => event.key === "Escape" && show(null));
    addEventListener("scroll", () => show(owner?.matches(":focus-visible") ? owner : null), true);
}

startTheme();
startTips();
for (const element of document.querySelectorAll("[data-share]"))
    element.style.setProperty("--share", element.dataset.share);
