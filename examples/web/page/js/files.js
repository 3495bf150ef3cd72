// Files in and out: choosing, dropping, decoding, downloading and saving.

import { element, setSize } from "./dom.js";

const longestSide = 2048;

export function chooseFiles(options) {
    return new Promise((resolve) => {
        const input = element("input", { type: "file", ...options });
        input.onchange = () => resolve([...input.files]);
        input.oncancel = () => resolve([]);
        input.click();
    });
}

/** Calls `take` with the files that are dropped or pasted anywhere on the page. */
export function onDrop(take) {
    const carriesFiles = (event) => event.dataTransfer.types.includes("Files");
    const highlight = (on) => document.body.classList.toggle("dropping", on);
    addEventListener("dragover", (event) => {
        if (!carriesFiles(event)) return;
        event.preventDefault();
        highlight(true);
    });
    addEventListener("dragleave", () => highlight(false));
    addEventListener("drop", (event) => {
        if (!carriesFiles(event)) return;
        event.preventDefault();
        highlight(false);
        take([...event.dataTransfer.files]);
    });
    addEventListener("paste", ({ clipboardData: { files } }) => files.length && take([...files]));
}

/** The pixels of a bitmap or a video frame, on white where it is transparent. */
export function pixelsOf(source, width, height) {
    const canvas = element("canvas");
    const scale = Math.min(1, longestSide / Math.max(width, height));
    setSize(canvas, ...[width, height].map((side) => Math.max(1, Math.round(side * scale))));
    const context = canvas.getContext("2d", { willReadFrequently: true });
    context.fillStyle = "white";
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.imageSmoothingQuality = "high";
    context.drawImage(source, 0, 0, canvas.width, canvas.height);
    return context.getImageData(0, 0, canvas.width, canvas.height);
}

/** Upright, and with its colour profile ignored, as the command reads it. */
export async function decodePicture(file) {
    const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" }).catch(() => {
        throw new Error(`${file.name}: this browser cannot read it as a picture.`);
    });
    const picture = pixelsOf(bitmap, bitmap.width, bitmap.height);
    bitmap.close();
    return picture;
}

/** A file of this site, or null if it has none. `total` is 0 if the host does not state it. */
export async function download(path, onProgress = () => {}) {
    const response = await fetch(path);
    if (response.status === 404) return null;
    if (!response.ok) throw new Error(`${path}: the server answered ${response.status}`);
    const { headers } = response;
    const total = headers.has("Content-Encoding") ? 0 : Number(headers.get("Content-Length"));
    const reader = response.body.getReader();
    const pieces = [];
    for (let done = 0; ; ) {
        const { value } = await reader.read();
        if (!value) return new File(pieces, path.split("/").pop());
        pieces.push(value);
        done += value.length;
        onProgress(done, total);
    }
}

export function save(bytes, name) {
    const href = URL.createObjectURL(new Blob([bytes]));
    element("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
