"""pycocotools' twelve figures and per-class AP, for tests/detect/evaluation.cpp.

Usage: generate_torch_coco.py DATA_DIR TIMM_DIR OUT_DIR

A case is a text file: the pictures, each with its truths and detections, and then the figures.
"""

import contextlib
import io
import json
import random
import sys
from pathlib import Path
from typing import Any

from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

Record = dict[str, Any]


def random_box(draw: random.Random) -> list[float]:
    """On a coarse grid, so that IoUs tie, meet the limits exactly, and areas hit 32^2 and 96^2."""
    sides = [8, 16, 32, 32, 40, 64, 96, 96, 160]
    return [8 * draw.randrange(12), 8 * draw.randrange(12), *draw.choices(sides, k=2)]


def synthetic_set(draw: random.Random) -> Record:
    annotations: list[Record] = []
    pictures = range(draw.randint(1, 12))
    for picture in pictures:
        for _ in range(draw.choice([0, 1, 3, 20])):
            box = random_box(draw)
            annotations.append(
                {
                    "id": len(annotations) + 1,
                    "image_id": picture,
                    "category_id": draw.choice([1, 1, 2, 7]),
                    "bbox": box,
                    "area": box[2] * box[3] * draw.choice([1, 1, 0.5]),
                    "iscrowd": int(draw.random() < 0.15),
                }
            )
    return {
        "images": [{"id": picture} for picture in pictures],
        "categories": [{"id": category} for category in (1, 2, 7, 9)],
        "annotations": annotations,
    }


def detections_for(data: Record, draw: random.Random) -> list[Record]:
    """Good, loose, repeated, misnamed and baseless boxes, with many equal scores."""
    categories = [category["id"] for category in data["categories"]]
    found: list[Record] = []

    def add(picture: int, category: int, box: list[float]) -> None:
        score = draw.randrange(1, 256) / 256
        found.append({"image_id": picture, "category_id": category, "bbox": box, "score": score})

    for truth in data["annotations"]:
        for _ in range(draw.choice([0, 1, 1, 2, 4])):
            x, y, w, h = truth["bbox"]
            shift, stretch = draw.choice([0, 0, 0.125, 0.25]), draw.choice([1, 1, 0.9, 0.75, 0.5])
            category = truth["category_id"] if draw.random() < 0.9 else draw.choice(categories)
            add(truth["image_id"], category, [x + shift * w, y, w, h * stretch])
    for image in data["images"]:
        for _ in range(draw.choice([1, 1, 3, 3, 3, 200])):
            add(image["id"], draw.choice([1, 1, draw.choice(categories)]), random_box(draw))
    draw.shuffle(found)
    return found


def write_case(path: Path, data: Record, found: list[Record]) -> None:
    with contextlib.redirect_stdout(io.StringIO()):
        coco = COCO()
        coco.dataset = {"info": {}, **data}
        coco.createIndex()
        evaluation = COCOeval(coco, coco.loadRes([dict(one) for one in found]), "bbox")
        evaluation.evaluate()
        evaluation.accumulate()
        evaluation.summarize()

    rows: list[list[Any]] = [[len(data["images"])]]
    for picture in evaluation.params.imgIds:
        truths = coco.imgToAnns[picture]
        own = [one for one in found if one["image_id"] == picture]
        rows.append([len(truths), len(own)])
        rows += [[t["category_id"], *t["bbox"], t["iscrowd"], t["area"]] for t in truths]
        rows += [[d["category_id"], *d["bbox"], d["score"]] for d in own]
    rows.append(list(evaluation.stats))
    for k, category in enumerate(evaluation.params.catIds):
        precision = evaluation.eval["precision"][:, :, k, 0, -1]
        if precision.min() >= 0:
            rows.append([category, precision.mean(), *precision[0]])
    path.write_text("".join(" ".join(map(str, row)) + "\n" for row in rows))


def main() -> None:
    data_folder, _, out = map(Path, sys.argv[1:])
    folder = out / "coco_evaluation"
    folder.mkdir(parents=True, exist_ok=True)
    for seed in range(20):
        draw = random.Random(seed)
        data = synthetic_set(draw)
        write_case(folder / f"synthetic_{seed}.txt", data, detections_for(data, draw))
    annotations = data_folder / "coco/annotations/instances_val2017.json"
    if annotations.exists():
        data = json.loads(annotations.read_text(encoding="utf-8"))
        write_case(folder / "val2017.txt", data, detections_for(data, random.Random(0)))


if __name__ == "__main__":
    main()
