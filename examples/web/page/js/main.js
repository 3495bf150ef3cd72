// Starts the page: wires the picture's buttons, opens a room, and downloads the models.

import { byId } from "./dom.js";
import { chooseFiles, onDrop } from "./files.js";
import { refresh, sendFramesTo } from "./frames.js";
import { complain, guarded } from "./messages.js";
import { loadModel, loadSiteModel, models } from "./models.js";
import * as fool from "./rooms/fool.js";
import * as look from "./rooms/look.js";
import * as teach from "./rooms/teach.js";
import { showPhoto, showSample, toggleCamera } from "./source.js";

/** A room has `show(picture)`, and perhaps `enter()`. */
const rooms = new Map(Object.entries({ look, teach, fool }));

function openRoom() {
    const name = rooms.has(location.hash.slice(1)) ? location.hash.slice(1) : "look";
    document.body.dataset.open = name;
    for (const part of document.querySelectorAll("[data-room]")) {
        part.hidden = part.dataset.room !== name;
    }
    for (const link of document.querySelectorAll("nav a")) {
        link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
    }
    byId("verdict").hidden = true;
    rooms.get(name).enter?.();
    sendFramesTo(rooms.get(name).show);
}

// Other frameworks' models are among them, since the library can say what to do with those.
const modelName = /\.(safetensors|pth?|bin|onnx|pb|tflite)$/i;

async function openFiles(files) {
    for (const file of files) {
        await (modelName.test(file.name) ? loadModel(file) : showPhoto(file));
    }
}

byId("use-camera").onclick = guarded(toggleCamera);
byId("use-photo").onclick = guarded(async () =>
    openFiles(await chooseFiles({ accept: "image/*" })),
);
byId("use-model").onclick = guarded(async () => {
    for (const file of await chooseFiles({})) await loadModel(file);
});
const samples = document.querySelectorAll("[data-sample]");
for (const button of samples) button.onclick = guarded(() => showSample(button.dataset.sample));
onDrop(guarded(openFiles));

models.addEventListener("classifier", refresh);
models.addEventListener("detector", refresh);
addEventListener("hashchange", openRoom);
openRoom();
showSample(samples[0].dataset.sample).catch(complain);
await loadSiteModel("classifier", "MobileNetV2");
await loadSiteModel("detector", "SSDLite");
