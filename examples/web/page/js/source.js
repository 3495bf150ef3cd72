// Where the picture comes from: the camera, or a still photo.

import { byId, paint } from "./dom.js";
import { decodePicture, download, pixelsOf } from "./files.js";
import { complain } from "./messages.js";

const video = byId("video");
const cameraButton = byId("use-camera");
let still = null;
let latestChoice = 0; // so that a slow choice does not undo a later one

const cameraProblems = {
    NotAllowedError: "The camera was refused. You can allow it in the browser’s site settings.",
    NotFoundError: "No camera was found.",
    NotReadableError: "The camera could not be started. Another program may be using it.",
};

/** It sends a "change" event when it has a new still, or the camera starts. */
export const source = Object.assign(new EventTarget(), {
    /** Holds the picture that `grab` gave last. */
    canvas: byId("still"),

    isLive: () => !video.hidden,

    /** The present picture, or null before there is one. */
    async grab() {
        if (!source.isLive()) return still;
        const picture = (await copiedFrame().catch(() => null)) ?? drawnFrame();
        if (!source.isLive()) return still; // the camera was turned off meanwhile
        paint(source.canvas, picture);
        return picture;
    },
});

const drawnFrame = () => pixelsOf(video, video.videoWidth, video.videoHeight);

/**
 * Chromium keeps a copy of every frame that is drawn on a canvas, up to a gigabyte, so this way
 * comes first. It fails, or gives null, if the browser cannot hand a frame over as upright RGBA.
 */
async function copiedFrame() {
    const frame = new VideoFrame(video);
    try {
        const picture = new ImageData(video.videoWidth, video.videoHeight);
        const rgba = { format: "RGBA" };
        const upright = !frame.rotation && !frame.flip && frame.visibleRect.width === picture.width;
        if (!upright || frame.allocationSize(rgba) !== picture.data.length) return null;
        await frame.copyTo(picture.data, rgba);
        return picture;
    } finally {
        frame.close();
    }
}

function fit(width, height) {
    byId("frame").style.setProperty("--shape", width / height);
}

function setLive(live) {
    video.hidden = !live;
    source.canvas.hidden = live;
    cameraButton.ariaPressed = String(live);
    source.dispatchEvent(new Event("change"));
}

function showStill(picture) {
    for (const track of video.srcObject?.getTracks() ?? []) track.stop();
    video.srcObject = null;
    still = picture;
    paint(source.canvas, picture);
    fit(picture.width, picture.height);
    setLive(false);
}

/** `file` may be a promise of one. */
export async function showPhoto(file) {
    const choice = ++latestChoice;
    const picture = await decodePicture(await file);
    if (choice === latestChoice) showStill(picture);
}

export function showSample(path) {
    return showPhoto(download(path).then((file) => file ?? new File([], path)));
}

async function startCamera() {
    if (!navigator.mediaDevices) {
        throw new Error("Browsers offer the camera only over HTTPS. Photos still work.");
    }
    const choice = ++latestChoice;
    const wanted = { video: { width: 640, height: 480, facingMode: "environment" } };
    const stream = await navigator.mediaDevices.getUserMedia(wanted).catch((error) => {
        const problem = cameraProblems[error.name] ?? `The camera failed (${error.message}).`;
        throw new Error(`${problem} Photos still work.`);
    });
    const [track] = stream.getTracks();
    if (choice !== latestChoice) return track.stop();
    track.onended = () => {
        showStill(drawnFrame());
        complain(new Error("The camera has stopped."));
    };
    for (const earlier of video.srcObject?.getTracks() ?? []) earlier.stop();
    video.srcObject = stream;
    await video.play();
    setLive(true);
}

/** Turning it off keeps its last frame. */
export function toggleCamera() {
    return source.isLive() ? showStill(drawnFrame()) : startCamera();
}

video.onresize = () => video.videoWidth && fit(video.videoWidth, video.videoHeight);
