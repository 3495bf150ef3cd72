// Line charts and the map of examples. Places are percentages, so that both fit any width.

import { element, percent } from "../dom.js";

function svg(tag, attributes, ...children) {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...children);
    return made;
}

/** Each line has `values`, one a step, and a `className`. The axes run from 0. */
export function drawLines(chart, lines, { steps, top, topText, description }) {
    const curves = lines.map(({ values, className }) => {
        const points = Array.from(values, (value, step) => [step / steps, 1 - value / top]);
        return svg("polyline", { class: className, points: points.join(" ") });
    });
    const frame = { viewBox: "0 0 1 1", preserveAspectRatio: "none" };
    chart.replaceChildren(
        svg("svg", { ...frame, role: "img", "aria-label": description }, ...curves),
        element("span", { className: "top" }, topText),
        element("span", { className: "zero" }, "0"),
        element("span", { className: "end" }, `step ${steps}`),
    );
}

/**
 * Each example has a `place`, [x, y], and a `slot`, which picks its mark. Returns a function that
 * moves the ring to a place, or to the edge if that lies outside.
 */
export function drawMap(chart, examples) {
    const axes = [3, 2].map((length, axis) => {
        const all = examples.map(({ place }) => place[axis]);
        return { length, low: Math.min(...all), high: Math.max(...all) };
    });
    // Both axes have one scale, so that distances on the map can be trusted.
    const unit =
        1.1 * Math.max(...axes.map(({ length, low, high }) => (high - low) / length), 1e-6);
    const put = (mark, place) => {
        [mark.style.left, mark.style.bottom] = axes.map(({ length, low, high }, axis) => {
            const share = 0.5 + (place[axis] - (low + high) / 2) / (unit * length);
            return percent(Math.min(Math.max(share, 0), 1));
        });
        return mark;
    };
    const marks = examples.map(({ place, slot }) =>
        put(element("span", { className: `mark slot-${slot}` }), place),
    );
    const ring = element("span", { className: "ring", hidden: true });
    const ariaLabel = `A map of ${examples.length} examples`;
    chart.replaceChildren(element("div", { role: "img", ariaLabel }, ...marks, ring));
    return (place) => {
        put(ring, place).hidden = false;
    };
}
