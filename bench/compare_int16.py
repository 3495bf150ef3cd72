"""int16's answers beside fp32's, on published models and on three that glassnet makes.

Nothing is timed. Those three are trained briefly on the first run, and kept.
"""

import json
import sys
from pathlib import Path

from support.networks import PERSON_GRAPH, person_detector
from support.places import DATA, GLASSNET, WORK, output_of
from support.timing import print_table

FLOWERS, RACCOONS = DATA / "flowers", DATA / "raccoon_voc"
PHOTOS = [DATA / name for name in ("imagenet", "coco", "photos")] + [FLOWERS, RACCOONS]
if not all(path.exists() for path in [*PHOTOS, PERSON_GRAPH]):
    print(f"\nint16's answers are left out: they need the public data sets in {DATA}.")
    sys.exit()


def own(name: str, *command: object) -> Path:
    model = WORK / "own" / f"{name}.safetensors"
    if not model.exists():
        model.parent.mkdir(exist_ok=True)
        output_of(GLASSNET, *command, "-o", model)
    return model


def both_ways(*command: object) -> list[list[dict]]:
    outputs = (output_of(GLASSNET, *command, "--json", "--precision", p) for p in ("fp32", "int16"))
    return [[json.loads(line) for line in output.splitlines()] for output in outputs]


def top_classes(model: Path | str, folders: list[Path]) -> list[str]:
    fp32, int16 = both_ways("classify", *folders, "--top", 1, "--model", model)
    pairs = [(a["classes"][0], b["classes"][0]) for a, b in zip(fp32, int16, strict=True)]
    same = sum(a["index"] == b["index"] for a, b in pairs)
    moved = max(abs(a["score"] - b["score"]) for a, b in pairs)
    return [f"{same} of {len(pairs)} ({same / len(pairs):.2%})", f"{moved:.4f}"]


def mean_ap(model: Path, data: Path) -> list[str]:
    fp32, int16 = (lines[0]["map"] for lines in both_ways("evaluate", data, "--model", model))
    return [f"{fp32:.4f}", f"{int16:.4f}", f"{int16 - fp32:+.4f}"]


taught = own("taught", "teach", FLOWERS)
fine_tuned = own("fine_tuned", "train", FLOWERS, "--epochs", 3)
detector = own("detector", "train", RACCOONS, "--epochs", 8)
print_table(
    "Classifiers in int16.",
    ["", "fp32's top class", "Largest change in the top score"],
    [
        ["timm's, on five sets of photos", *top_classes("mobilenet_v2", PHOTOS)],
        ["Taught on the flowers", *top_classes(taught, [FLOWERS])],
        ["Fine-tuned on the flowers", *top_classes(fine_tuned, [FLOWERS])],
    ],
)
print_table(
    "Detectors' mAP.",
    ["", "fp32", "int16", "Change"],
    [
        ["The person detector, on COCO photos", *mean_ap(person_detector(), DATA / "coco")],
        ["Trained on the raccoons, on those held out", *mean_ap(detector, RACCOONS / "val")],
    ],
)
