// The page's line to the worker.

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
const waiting = new Map();
let lastId = 0;
let failure = null;

worker.onmessage = ({ data: { id, progress, answer } }) => {
    const { resolve, reject, onProgress } = waiting.get(id);
    if (progress) return onProgress(progress);
    waiting.delete(id);
    if (answer.error) reject(new Error(answer.error));
    else resolve(answer);
};

worker.onerror = () => {
    failure = new Error("the network could not be started: reload, or try a newer browser");
    for (const { reject } of waiting.values()) reject(failure);
    waiting.clear();
};

/** Asks for a job of bindings/jobs.hpp. The answer also says how many `milliseconds` it took. */
export function ask(job, request = {}, onProgress = () => {}) {
    if (failure) return Promise.reject(failure);
    return new Promise((resolve, reject) => {
        waiting.set(++lastId, { resolve, reject, onProgress });
        worker.postMessage({ id: lastId, job, request });
    });
}
