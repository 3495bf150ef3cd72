// Keeps the classes and their examples in the browser, in IndexedDB. An example is stored as a PNG
// and not as a fingerprint, so it serves whichever classifier is loaded later.
//
//   classes    { slot, name }        a slot is from 0 to 3, and gives the class its colour
//   examples   { id, slot, png }

import { complain } from "../messages.js";

function finished(request) {
    return new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    });
}

async function open() {
    // Two copies of the page on one host keep separate examples.
    const request = indexedDB.open(`glassnet ${new URL(".", location).pathname}`, 1);
    request.onupgradeneeded = () => {
        request.result.createObjectStore("classes", { keyPath: "slot" });
        request.result.createObjectStore("examples", { keyPath: "id" });
    };
    return finished(request);
}

function warn() {
    complain(new Error("This browser is not keeping the examples, so a reload will lose some."));
}

const database = open();

/** If the browser refuses, the room goes on from memory. */
async function inStore(name, mode, action) {
    try {
        const transaction = (await database).transaction(name, mode);
        transaction.onabort = warn;
        return await finished(action(transaction.objectStore(name)));
    } catch {
        warn();
        return [];
    }
}

export const readAll = (name) => inStore(name, "readonly", (store) => store.getAll());
export const put = (name, record) => inStore(name, "readwrite", (store) => store.put(record));
export const erase = (name, key) => inStore(name, "readwrite", (store) => store.delete(key));
