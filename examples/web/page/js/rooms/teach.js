// Teach: a new layer learns whenever the examples change, and then answers for each picture.

import { byId, counted } from "../dom.js";
import { drawLines, drawMap } from "../drawing/charts.js";
import { drawDoubt, drawGuesses, drawVerdict } from "../drawing/guesses.js";
import { decodePicture, save } from "../files.js";
import { refresh } from "../frames.js";
import { complain, guarded } from "../messages.js";
import { models } from "../models.js";
import { ask } from "../network.js";
import "./class_list.js";
import { lesson, restoreLesson } from "./lesson.js";

const status = byId("teach-status");
const saveButton = byId("save-model");
let fingerprints = new WeakMap(); // by example, from the present classifier
let taught = null; // the `slots` of the worker's taught model, and the map's `moveRing`
let version = 0; // counts changes, so that work on an older lesson is dropped
let timer;

function forget(why) {
    taught = null;
    status.textContent = why;
    for (const id of ["loss-chart", "loss-text", "example-map", "taught-guesses", "taught-doubt"]) {
        byId(id).replaceChildren();
    }
    drawVerdict("teach", null);
}

function drawLoss(losses) {
    const [top, last] = [Math.max(...losses), losses.at(-1)];
    const change = `from ${losses[0].toFixed(2)} to ${last.toFixed(3)}`;
    byId("loss-text").textContent = change;
    drawLines(byId("loss-chart"), [{ values: losses, className: "lead" }], {
        steps: losses.length,
        top,
        topText: top.toFixed(2),
        description: `The loss goes ${change}`,
    });
}

async function learn() {
    const mine = version;
    const known = fingerprints;
    const classes = lesson.classes.filter(({ examples }) => examples.length > 0);
    if (!models.classifier) return forget("Learning needs a classifier.");
    if (classes.length < 2) return forget("It learns as soon as two classes have an example.");

    const all = classes.flatMap(({ examples }, label) => examples.map((one) => ({ one, label })));
    for (const [done, { one }] of all.entries()) {
        if (known.has(one)) continue;
        status.textContent = `Looking at example ${done + 1} of ${all.length}…`;
        const { fingerprint } = await ask("embed", { picture: await decodePicture(one.png) });
        known.set(one, fingerprint);
        if (mine !== version) return;
    }
    taught = null;
    const { losses, places } = await ask("teach", {
        classes: classes.map(({ name }) => name),
        examples: all.map(({ one, label }) => ({ fingerprint: known.get(one), label })),
    });
    if (mine !== version) return;

    drawLoss(losses);
    byId("example-map").replaceChildren();
    const marks = all.map(({ one }, n) => ({ ...one, place: places?.slice(2 * n, 2 * n + 2) }));
    taught = {
        slots: classes.map(({ slot }) => slot),
        moveRing: places && drawMap(byId("example-map"), marks),
    };
    status.textContent = `Learned ${classes.length} classes from ${counted(all.length, "example")}.`;
    saveButton.disabled = false;
    refresh();
}

/** It waits for a pause in the changes, and for the room to be open. */
function learnSoon() {
    ++version;
    saveButton.disabled = true;
    clearTimeout(timer);
    if (document.body.dataset.open !== "teach") return;
    timer = setTimeout(() => learn().catch(complain), 400);
}

export function enter() {
    if (saveButton.disabled) learnSoon();
}

export async function show(picture) {
    const asked = taught;
    if (!asked) return;
    const { guesses, doubt, place } = await ask("tryTaught", { picture });
    if (asked !== taught) return;
    const list = byId("taught-guesses");
    drawGuesses(
        list,
        guesses.toSorted((a, b) => a.index - b.index),
    );
    for (const row of list.children) row.className = `slot-${taught.slots[row.dataset.index]}`;
    drawDoubt(byId("taught-doubt"), doubt);
    drawVerdict("teach", guesses[0], doubt);
    taught.moveRing?.(place);
}

saveButton.onclick = guarded(async () =>
    save((await ask("taughtFile")).bytes, "taught.safetensors"),
);
lesson.addEventListener("change", learnSoon);
models.addEventListener("classifier", () => {
    fingerprints = new WeakMap();
    learnSoon();
});
restoreLesson();
