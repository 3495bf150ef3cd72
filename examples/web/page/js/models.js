// Which classifier and detector the worker holds: the site's own, or those that a user drops in.

import { byId, element } from "./dom.js";
import { download } from "./files.js";
import { ask } from "./network.js";

/** Each is null, or has `labels`. A "classifier" or "detector" event follows every change. */
export const models = Object.assign(new EventTarget(), { classifier: null, detector: null });

const largestFile = 500e6;
const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

export async function loadModel(file, title = file.name) {
    if (file.size > largestFile) throw new Error(`${file.name}: a model may have at most 500 MB.`);
    const model = await ask("load", { name: file.name, bytes: await file.arrayBuffer() });
    models[model.kind] = model;
    byId(`${model.kind}-name`).textContent = title;
    byId(`${model.kind}-status`).replaceChildren();
    models.dispatchEvent(new Event(model.kind));
}

/** Whatever goes wrong is said in the place where the progress was. */
export async function loadSiteModel(kind, title) {
    const status = byId(`${kind}-status`);
    const bar = element("progress", { ariaLabel: `Downloading the ${kind}` });
    const amount = element("span", { ariaHidden: "true" });
    let problem = `This site has no ${kind}.`;
    try {
        if (models[kind]) return;
        status.replaceChildren(element("span", {}, `Downloading the ${kind}`), amount, bar);
        const file = await download(`models/${kind}.safetensors`, (done, total) => {
            amount.textContent = `${megabytes(done)}${total ? ` of ${megabytes(total)}` : ""} MB`;
            if (total) bar.value = done / total;
        });
        if (file && !models[kind]) await loadModel(file, title); // a user's own comes first
        if (file) problem = `The site’s ${kind} is a model of another kind.`;
    } catch (error) {
        problem = `The ${kind} could not be loaded (${error.message}).`;
    }
    if (!models[kind]) status.textContent = `${problem} You can drop in one of your own.`;
}
