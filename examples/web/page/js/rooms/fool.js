// Fool: attacks the present picture, and shows the scores as they cross.

import { byId, counted, describeSlider, element, paint, percent } from "../dom.js";
import { drawLines } from "../drawing/charts.js";
import { drawVerdict } from "../drawing/guesses.js";
import { save } from "../files.js";
import { guarded } from "../messages.js";
import { models } from "../models.js";
import { ask } from "../network.js";
import { source } from "../source.js";

const mostSteps = 30;
const shortSide = 400; // a larger photo would only be slower
const [target, strength, status] = ["target", "strength", "attack-status"].map(byId);
let attacking = false;

function caption(id, heading, detail) {
    byId(`${id}-text`).replaceChildren(element("b", {}, heading), element("span", {}, detail));
}

function chosenTarget() {
    const { labels } = models.classifier;
    const name = target.value.trim();
    const index = labels.includes(name)
        ? labels.indexOf(name)
        : labels.findIndex((label) => label.toLowerCase() === name.toLowerCase());
    if (index < 0) throw new Error(`The model has no class “${name}”. Pick one from the list.`);
    return index;
}

/** Each step has the scores of the `first` answer and of the `target`, and the `best` guess. */
function drawSteps(steps) {
    const lines = [
        { className: "rival", key: "first" },
        { className: "lead", key: "target" },
    ].map(({ className, key }) => ({
        className,
        label: steps[0][key].label,
        values: steps.map((step) => step[key].score),
    }));
    drawLines(byId("attack-chart"), lines, {
        steps: Math.max(steps.length - 1, 1),
        top: 1,
        topText: "100%",
        description: `The scores of ${lines[0].label} and ${lines[1].label} at each step`,
    });
    const keys = lines.map(({ className, label }) => element("span", { className }, label));
    byId("attack-legend").replaceChildren(...keys);
    const { best } = steps.at(-1);
    status.textContent = `Step ${steps.length - 1}: ${best.label}, ${percent(best.score)}`;
}

function drawOutcome(picture, outcome) {
    const { before, after, steps, gain, largestChange } = outcome;
    paint(byId("before"), picture);
    paint(byId("change"), outcome.change);
    paint(byId("after"), outcome.picture);
    caption("before", before.label, percent(before.score));
    caption("change", `Change × ${gain}`, `at most ${largestChange} of 255`);
    caption("after", after.label, percent(after.score));

    status.textContent = outcome.fooled
        ? `Fooled in ${counted(steps, "step")}: it now answers “${after.label}”.`
        : `Not fooled in ${counted(steps, "step")}. Try more strength.`;
    byId("save-picture").disabled = false;
    byId("save-picture").onclick = () => save(outcome.png, "fooled.png");
    byId("outcome").scrollIntoView({ block: "nearest" });
}

async function attack() {
    const photo = await source.grab();
    if (attacking || !photo) return;
    const request = { target: chosenTarget(), limit: strength.valueAsNumber, steps: mostSteps };
    const steps = [];
    attacking = byId("start-attack").ariaDisabled = true;
    status.textContent = "Starting…";
    try {
        const { picture } = await ask("shrink", { picture: photo, side: shortSide });
        const [answer] = (await ask("classify", { picture, precision: "fp32" })).guesses;
        if (answer.index === request.target) {
            throw new Error(`It answers “${answer.label}” already. Pick another class.`);
        }
        const outcome = await ask("fool", { ...request, picture }, (step) => {
            steps.push(step);
            drawSteps(steps);
        });
        drawOutcome(picture, outcome);
    } catch (error) {
        status.textContent = "No attack was made.";
        throw error;
    } finally {
        attacking = byId("start-attack").ariaDisabled = false;
    }
}

export async function show(picture) {
    if (!models.classifier?.labels.length) return drawVerdict("fool", null);
    const { guesses } = await ask("classify", { picture, precision: "fp32" });
    drawVerdict("fool", guesses[0]);
}

describeSlider(strength, (limit) => `${limit} of 255`);
byId("attack").onsubmit = (event) => {
    event.preventDefault();
    guarded(attack)();
};
models.addEventListener("classifier", () => {
    const { labels } = models.classifier;
    byId("targets").replaceChildren(...labels.map((value) => element("option", { value })));
    target.value = labels.includes("toaster") ? "toaster" : (labels.at(-1) ?? "");
    byId("start-attack").disabled = labels.length < 2;
});
