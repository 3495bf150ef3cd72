// The classes and their examples, and every change that can be made to them.

import { element, paint } from "../dom.js";
import { ask } from "../network.js";
import { erase, put, readAll } from "./store.js";

export const fewestClasses = 2;
export const mostClasses = 4;
const mostExamples = 100;
const keptSide = 256; // the short side to which the classifier itself shrinks a picture

/** A class has a `slot`, a `name` and `examples`. A "change" event follows every change. */
export const lesson = Object.assign(new EventTarget(), { classes: [] });

const changed = () => lesson.dispatchEvent(new Event("change"));
const isTaken = (name) => lesson.classes.some((group) => group.name === name);

export function addClass() {
    let slot = 0;
    while (lesson.classes.some((group) => group.slot === slot)) ++slot;
    let number = slot + 1;
    while (isTaken(`Class ${number}`)) ++number;
    const group = { slot, name: `Class ${number}` };
    put("classes", group);
    lesson.classes.push({ ...group, examples: [] });
    lesson.classes.sort((a, b) => a.slot - b.slot);
    changed();
}

export function removeClass(group) {
    removeExamples(group, group.examples);
    erase("classes", group.slot);
    lesson.classes = lesson.classes.filter((other) => other !== group);
    changed();
}

export function rename(group, text) {
    const name = text.trim();
    if (name === group.name) return;
    if (!name) throw new Error("A class needs a name.");
    if (isTaken(name)) throw new Error(`There is already a class named “${name}”.`);
    group.name = name;
    put("classes", { slot: group.slot, name });
    changed();
}

export async function addExample(group, original) {
    const { picture } = await ask("shrink", { picture: original, side: keptSide });
    const canvas = element("canvas");
    paint(canvas, picture);
    const png = await new Promise((resolve) => canvas.toBlob(resolve));
    if (!lesson.classes.includes(group)) return;
    if (group.examples.length >= mostExamples) {
        throw new Error(`“${group.name}” is full: a class takes ${mostExamples} examples.`);
    }
    const example = { id: `${Date.now()} ${Math.random()}`, slot: group.slot, png };
    group.examples.push(example);
    await put("examples", example);
    changed();
}

export function removeExamples(group, unwanted) {
    for (const { id } of unwanted) erase("examples", id);
    group.examples = group.examples.filter((example) => !unwanted.includes(example));
    changed();
}

export async function restoreLesson() {
    const [classes, examples] = await Promise.all([readAll("classes"), readAll("examples")]);
    lesson.classes = classes.map((group) => ({
        ...group,
        examples: examples.filter(({ slot }) => slot === group.slot),
    }));
    while (lesson.classes.length < fewestClasses) addClass();
    changed();
}
