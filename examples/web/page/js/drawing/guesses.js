// Guesses as bars, and the answer as a label on the picture.

import { byId, element, percent } from "../dom.js";

const doubts = {
    unfamiliar: "Unsure: it is unlike all the examples.",
    low_score: "Unsure: no score is high enough.",
};

function newBar() {
    const parts = ["label", "score", "bar"].map((className) => element("span", { className }));
    return element("li", {}, ...parts);
}

/** The rows are kept from frame to frame, so that the bars can glide. */
export function drawGuesses(list, guesses) {
    while (list.children.length > guesses.length) list.lastChild.remove();
    guesses.forEach(({ index, label, score }, place) => {
        const row = list.children[place] ?? list.appendChild(newBar());
        row.dataset.index = index;
        row.style.setProperty("--score", score);
        row.querySelector(".label").textContent = label;
        row.querySelector(".score").textContent = percent(score);
    });
}

export function drawDoubt(paragraph, doubt) {
    paragraph.textContent = doubts[doubt] ?? "";
}

/** An answer that arrives after its room was left is not shown. */
export function drawVerdict(room, guess, doubt) {
    if (document.body.dataset.open !== room) return;
    const verdict = byId("verdict");
    verdict.hidden = !guess;
    if (!guess) return;
    const words = doubt ? ["unsure"] : [guess.label, element("span", {}, percent(guess.score))];
    verdict.replaceChildren(element("b", {}, words[0]), ...words.slice(1));
}
