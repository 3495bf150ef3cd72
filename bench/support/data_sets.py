"""Made-up data sets of any size. They are kept between runs."""

import json
import os
from collections.abc import Callable
from pathlib import Path

from .networks import kept
from .photos import photo
from .places import WORK

BOXES = [(40 * b, 30 * b, 100, 120) for b in range(7)]


def data_set(kind: str, count: int, add: Callable[[Path, int], Path | None]) -> Path:
    """`add` writes what belongs to one picture, and may name another place for it."""

    def make(folder: Path) -> None:
        folder.mkdir()
        for i in range(count):
            picture = add(folder, i) or folder / f"{i}.jpg"
            picture.parent.mkdir(exist_ok=True)
            os.link(photo(WORK / f"folder/{i % 100:03}.jpg", 450 + i % 100, 375), picture)

    return kept(f"{kind}-{count}", make)


def class_folders(count: int) -> Path:
    return data_set("classes", count, lambda folder, i: folder / f"class{i % 2}/{i}.jpg")


def yolo(count: int) -> Path:
    def add(folder: Path, i: int) -> None:
        (folder / "classes.txt").write_text("person\n")
        lines = (f"0 {(x + w / 2) / 450} {(y + h / 2) / 375} 0.2 0.3\n" for x, y, w, h in BOXES)
        (folder / f"{i}.txt").write_text("".join(lines))

    return data_set("yolo", count, add)


def voc(count: int) -> Path:
    objects = "".join(
        f"<object><name>person</name><bndbox><xmin>{x}</xmin><ymin>{y}</ymin>"
        f"<xmax>{x + w}</xmax><ymax>{y + h}</ymax></bndbox></object>"
        for x, y, w, h in BOXES
    )

    def add(folder: Path, i: int) -> None:
        text = f"<annotation><filename>{i}.jpg</filename>{objects}</annotation>"
        (folder / f"{i}.xml").write_text(text)

    return data_set("voc", count, add)


def coco(count: int) -> Path:
    def add(folder: Path, i: int) -> None:
        if i > 0:
            return
        objects = [(picture, box) for picture in range(count) for box in BOXES]
        lists = {
            "images": [{"id": n, "file_name": f"{n}.jpg"} for n in range(count)],
            "categories": [{"id": 1, "name": "person"}],
            "annotations": [
                {"id": n, "image_id": picture, "category_id": 1, "bbox": box}
                for n, (picture, box) in enumerate(objects)
            ],
        }
        (folder / "annotations.json").write_text(json.dumps(lists))

    return data_set("coco", count, add)
