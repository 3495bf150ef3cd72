// A detector's boxes, laid over the picture.

import { byId, element, percent } from "../dom.js";

export function drawBoxes(detections, { width, height }) {
    const boxes = detections.map(({ label, score, box }) => {
        const outline = element("div", {}, element("span", {}, `${label} ${percent(score)}`));
        Object.assign(outline.style, {
            left: percent(box.x / width),
            top: percent(box.y / height),
            width: percent(box.w / width),
            height: percent(box.h / height),
        });
        return outline;
    });
    byId("boxes").replaceChildren(...boxes.reverse()); // the best on top
}
