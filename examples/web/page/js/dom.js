// Small helpers for the page. Text only ever goes in as text, never as markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
}

export const percent = (score) => `${(100 * score).toFixed(1)}%`;

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Setting a size, even the same one, gives a canvas new memory. */
export function setSize(canvas, width, height) {
    if (canvas.width !== width || canvas.height !== height)
        Object.assign(canvas, { width, height });
}

export function paint(canvas, picture) {
    setSize(canvas, picture.width, picture.height);
    canvas.getContext("2d").putImageData(picture, 0, 0);
}

/** Keeps the text beside a slider up to date, for the eye and for screen readers. */
export function describeSlider(slider, describe) {
    const update = () => {
        slider.ariaValueText = describe(slider.valueAsNumber);
        byId(`${slider.id}-text`).textContent = slider.ariaValueText;
    };
    slider.addEventListener("input", update);
    update();
    return update;
}
