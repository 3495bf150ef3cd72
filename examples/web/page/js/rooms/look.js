// Look: guesses, boxes and feature maps for each picture, and the time that they took.

import { byId, counted, describeSlider, element, paint } from "../dom.js";
import { drawBoxes } from "../drawing/boxes.js";
import { drawDoubt, drawGuesses, drawVerdict } from "../drawing/guesses.js";
import { refresh } from "../frames.js";
import { models } from "../models.js";
import { ask } from "../network.js";
import { source } from "../source.js";

const [find, minScore, depth] = ["find", "min-score", "depth"].map(byId);

// The channels on show. They stay the same from frame to frame, or the maps would flicker.
let chosen = { channels: [] };

// A model's first frame at a precision also packs its weights, so a second is asked for and timed.
let cold = true;

function goCold() {
    cold = true;
}

function chooseChannelsAnew() {
    chosen = { channels: [] };
}

async function showGuesses(request) {
    const { guesses, doubt, milliseconds } = await ask("classify", request);
    const heeded = models.classifier.taught ? doubt : undefined; // as in `glassnet classify`
    drawGuesses(byId("guesses"), guesses);
    drawDoubt(byId("look-doubt"), heeded);
    drawVerdict("look", guesses[0], heeded);
    return milliseconds;
}

async function showObjects(request) {
    const limit = { minScore: minScore.valueAsNumber / 100 };
    const { detections, milliseconds } = await ask("detect", { ...request, ...limit });
    drawBoxes(detections, request.picture);
    const names = [...new Set(detections.map(({ label }) => label))].join(", ");
    byId("found").textContent = names
        ? `${counted(detections.length, "object")}: ${names}`
        : "Nothing scores that high.";
    return milliseconds;
}

async function showMaps(request) {
    const choice = chosen;
    const answer = await ask("featureMaps", { ...request, ...choice, part: depth.valueAsNumber });
    choice.channels = answer.maps.map(({ channel }) => channel);

    const grid = byId("maps");
    while (grid.children.length > answer.maps.length) grid.lastChild.remove();
    answer.maps.forEach(({ channel, picture }, place) => {
        const figure =
            grid.children[place] ??
            grid.appendChild(element("figure", {}, element("canvas"), element("figcaption")));
        paint(figure.firstChild, picture);
        figure.lastChild.textContent = channel;
    });
    const { width, height } = answer.maps[0].picture;
    byId("map-size").textContent =
        `${answer.maps.length} of ${answer.depth} channels, each ${width} × ${height}`;

    const seen = byId("seen");
    const { x, y, w, h } = answer.window;
    seen.getContext("2d").drawImage(source.canvas, x, y, w, h, 0, 0, seen.width, seen.height);
    return answer.milliseconds;
}

export async function show(picture) {
    const request = { picture, precision: byId("precision").querySelector(":checked").value };
    const times = new Map();
    const wasCold = cold;
    cold = false;
    if (models.classifier) times.set("maps", await showMaps(request));
    if (models.detector && find.checked) times.set("boxes", await showObjects(request));
    else drawBoxes([], picture);
    if (models.classifier?.labels.length) times.set("guesses", await showGuesses(request));
    if (wasCold) return refresh();
    if (times.size === 0) return;

    const total = [...times.values()].reduce((sum, time) => sum + time);
    const shares = [...times].reverse().map(([name, time]) => `${name} ${time.toFixed(0)}`);
    byId("frame-time").replaceChildren(
        element("b", {}, `${total.toFixed(0)} ms a frame`),
        element("span", {}, shares.join(" · ")),
    );
}

function showDetectorControls() {
    find.disabled = !models.detector;
    byId("detector-controls").hidden = find.disabled || !find.checked;
}

describeSlider(minScore, (value) => `${value}%`);
const describeDepth = describeSlider(depth, (part) => models.classifier?.parts[part] ?? "");
depth.addEventListener("input", chooseChannelsAnew);
find.addEventListener("input", showDetectorControls);
for (const control of [find, minScore, depth, byId("precision")]) {
    control.addEventListener("input", refresh);
}

source.addEventListener("change", () => {
    chooseChannelsAnew();
    byId("boxes").replaceChildren();
});
byId("precision").addEventListener("input", goCold);
for (const kind of ["classifier", "detector"]) models.addEventListener(kind, goCold);
models.addEventListener("detector", showDetectorControls);
models.addEventListener("classifier", () => {
    chooseChannelsAnew();
    describeDepth();
    if (models.classifier.labels.length > 0) return;
    drawGuesses(byId("guesses"), []);
    drawVerdict("look", null);
    byId("look-doubt").textContent = "This model has no classes. You can teach it some.";
});
