// Hands pictures to the open room: a still when something has changed, and the camera's frames as
// fast as the room can take them. Only one is ever on its way, so none queue up.

import { complain } from "./messages.js";
import { source } from "./source.js";

const shortestFrame = 1000 / 30; // a camera has nothing new sooner
let viewer = null;
let stale = false;
let running = false;

const nextPaint = () => new Promise(requestAnimationFrame); // never, while the tab is hidden

async function run() {
    running = true;
    while (stale || source.isLive()) {
        await nextPaint();
        stale = false;
        const pause = new Promise((resolve) => setTimeout(resolve, shortestFrame - 8));
        try {
            const picture = await source.grab();
            if (picture) await viewer(picture);
        } catch (error) {
            if (!stale) complain(error); // or else, a model may have changed under it
        }
        await pause;
    }
    running = false;
}

/** Has the present picture looked at again. */
export function refresh() {
    stale = true;
    if (viewer && !running) run();
}

export function sendFramesTo(show) {
    viewer = show;
    refresh();
}

source.addEventListener("change", refresh);
