// The list of classes in Teach: a name, buttons and a strip of examples for each.

import { byId, counted, element } from "../dom.js";
import { chooseFiles, decodePicture } from "../files.js";
import { guarded } from "../messages.js";
import { source } from "../source.js";
import * as edit from "./lesson.js";

const { lesson } = edit;
const rows = new Map(); // by class; they are kept, so that the focus stays where it is
const thumbnails = new Map(); // by example

/** A press adds the present picture. With the camera on, it goes on while the button is held. */
function addOnPress(button, group) {
    let pending = 0;
    let timer;
    const add = guarded(async () => {
        const picture = await source.grab();
        if (!picture) return;
        ++pending;
        await edit.addExample(group, picture).finally(() => --pending);
    });
    const mayRepeat = () => source.isLive() && pending === 0;
    const release = () => clearInterval(timer);
    button.onclick = add;
    button.onpointerdown = () => {
        release();
        timer = setInterval(() => mayRepeat() && add(), 250);
    };
    button.onpointerup = button.onpointerleave = button.onpointercancel = release;
    button.onkeydown = (event) => {
        if (event.repeat && event.key === "Enter" && !mayRepeat()) event.preventDefault();
    };
    button.oncontextmenu = (event) => event.preventDefault(); // a long touch would open it
}

/** A bad file is named, and the rest are added. */
async function addPhotos(group) {
    const unread = [];
    for (const file of await chooseFiles({ accept: "image/*", multiple: true })) {
        const picture = await decodePicture(file).catch(() => void unread.push(file.name));
        if (picture) await edit.addExample(group, picture);
    }
    if (unread.length) throw new Error(`Left out, as they cannot be read: ${unread.join(", ")}.`);
}

function newRow(group) {
    const row = byId("class-template").content.firstElementChild.cloneNode(true);
    row.classList.add(`slot-${group.slot}`);
    const name = row.querySelector(".name");
    name.value = group.name;
    name.onchange = guarded(() => {
        try {
            edit.rename(group, name.value);
        } finally {
            name.value = group.name;
        }
    });
    addOnPress(row.querySelector(".add"), group);
    row.querySelector(".add-photos").onclick = guarded(() => addPhotos(group));
    row.querySelector(".clear").onclick = () => {
        const count = group.examples.length;
        if (count === 0) {
            edit.removeClass(group);
            byId("add-class").focus();
        } else if (confirm(`Remove ${counted(count, "example")} from “${group.name}”?`)) {
            edit.removeExamples(group, group.examples);
            name.focus();
        }
    };
    return row;
}

function newThumbnail(group, example) {
    const picture = element("img", { src: URL.createObjectURL(example.png), alt: "" });
    const button = element("button", { type: "button", title: "Remove this example" }, picture);
    button.onclick = () => {
        const next = button.nextSibling ?? button.previousSibling;
        edit.removeExamples(group, [example]);
        (next ?? rows.get(group).querySelector(".add")).focus();
    };
    // The strip is one stop for Tab, and the arrows move along it.
    button.onkeydown = ({ key }) => {
        if (key === "ArrowLeft") button.previousSibling?.focus();
        if (key === "ArrowRight") button.nextSibling?.focus();
    };
    return button;
}

function drawRow(group, row) {
    const count = group.examples.length;
    row.ariaLabel = `${group.name}, ${counted(count, "example")}`;
    row.querySelector(".count").textContent = count;
    const clear = row.querySelector(".clear");
    clear.textContent = count > 0 ? "Clear" : "Remove";
    clear.disabled = count === 0 && lesson.classes.length <= edit.fewestClasses;

    const strip = row.querySelector(".examples");
    for (const example of group.examples.filter((one) => !thumbnails.has(one))) {
        thumbnails.set(example, newThumbnail(group, example));
        strip.prepend(thumbnails.get(example));
    }
    for (const button of strip.children) button.tabIndex = button.previousSibling ? -1 : 0;
}

function draw() {
    const examples = new Set(lesson.classes.flatMap((group) => group.examples));
    for (const [example, button] of thumbnails) {
        if (examples.has(example)) continue;
        URL.revokeObjectURL(button.firstChild.src);
        button.remove();
        thumbnails.delete(example);
    }
    for (const [group, row] of rows) {
        if (lesson.classes.includes(group)) continue;
        row.remove();
        rows.delete(group);
    }
    const list = byId("classes");
    lesson.classes.forEach((group, place) => {
        if (!rows.has(group)) {
            rows.set(group, list.insertBefore(newRow(group), list.children[place] ?? null));
        }
        drawRow(group, rows.get(group));
    });
    byId("add-class").hidden = lesson.classes.length >= edit.mostClasses;
}

lesson.addEventListener("change", draw);
byId("add-class").onclick = () => {
    edit.addClass();
    [...rows.values()].pop().querySelector(".name").select();
};
