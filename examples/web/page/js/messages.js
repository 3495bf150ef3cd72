// The one place where the page says that something went wrong.

import { byId } from "./dom.js";

const box = byId("message");

export function complain(error) {
    box.hidden = false;
    box.querySelector("p").textContent = error.message;
}

export function dismiss() {
    box.hidden = true;
}

/** An event handler that shows its own error, in place of an earlier one. */
export function guarded(action) {
    return async (...details) => {
        dismiss();
        try {
            await action(...details);
        } catch (error) {
            complain(error);
        }
    };
}

box.querySelector("button").onclick = dismiss;
addEventListener("keydown", (event) => event.key === "Escape" && dismiss());
