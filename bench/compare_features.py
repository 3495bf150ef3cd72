"""Every other feature on a tenth of its usual input, on that, and on ten times as much.

Ten times the input should take at most ten times the time and the memory.
"""

import json
import math
import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from support import data_sets
from support.feature_peers import PEERS
from support.networks import kept, untrained
from support.photos import photo
from support.places import GLASSNET, SAMPLE_PHOTO, WORK, bench_program, output_of
from support.timing import Measured, milliseconds, print_table, run_measured

HEADER = ["", "ms: a tenth", "usual", "ten times", "growth", "MB: usual", "ten times"]
TENTHS = 1, 10, 100


def growth(name: str, runs: list[Measured]) -> list[str]:
    times = [f"{run.ms:.3g}" if run.ms < 100 else f"{run.ms:,.0f}" for run in runs]
    memory = [f"{run.megabytes:.0f}" for run in runs[1:]]
    return [name, *times, f"{runs[2].ms / runs[1].ms:.1f}x", *memory]


def library_rows() -> list[list[str]]:
    program, rows = bench_program("features"), []
    os.environ["FEATURE_PHOTO"] = str(SAMPLE_PHOTO)
    for usual in output_of(program, "--benchmark_list_tests").split()[1::3]:
        name, runs = usual.partition("/")[0], []
        for tenths in TENTHS:
            options = [f"--benchmark_filter=^{name}/{tenths}$", "--benchmark_min_time=0.02"]
            run = run_measured(program, "--benchmark_format=json", *options)
            runs.append(run._replace(ms=json.loads(run.output)["benchmarks"][0]["real_time"]))
        beside = ""
        if name in PEERS:
            peer, job = PEERS[name]
            first = milliseconds(job)
            theirs = first if first > 100 else milliseconds(job, 9)
            beside = f"{peer}, {theirs:.3g} ({theirs / runs[1].ms:.2f}x)"
        rows.append([*growth(name, runs), beside])
    return rows


def sized_photo(pixels: int) -> Path:
    height = round(math.sqrt(pixels * 3 / 4))
    return photo(WORK / f"photo-{pixels}.jpg", height * 4 // 3, height)


def with_labels(classes: int) -> list[object]:
    names = "".join(f"class {c}\n" for c in range(classes))
    labels = kept(f"labels-{classes}.txt", lambda to: to.write_text(names))
    return [untrained("mobilenetv2_100", classes), "--labels", labels, "--like", "mobilenet_v2"]


def command_rows(scratch: Path) -> list[list[str]]:
    def row(name: str, usual: int, words: Callable[[int], list], refusal: str = "") -> list[str]:
        sizes = [usual * tenths // 10 for tenths in TENTHS]
        runs = [run_measured(GLASSNET, *words(size), refusal=refusal) for size in sizes]
        return growth(name.format(f"{usual:,}"), runs)

    def out(name: str, size: int) -> list[object]:
        return ["-o", scratch / f"{size}-{name}"]

    def one_epoch(data: Path) -> list[object]:
        return ["train", data, "--epochs", 1, "--size", 128, "-o", scratch / data.name]

    def reading(layout: Callable[[int], Path]) -> Callable[[int], list]:
        """Boxes are read before the model, so with the wrong kind the command stops there."""
        return lambda n: ["evaluate", layout(n), "--model", "mobilenet_v2"]

    photos, pixels = data_sets.class_folders, 640 * 480
    taught, detector = ["--model", scratch / "600-taught"], ["--model", scratch / "yolo-3"]
    fool = ["fool", "--target", "toaster"]
    return [
        row("embed, {} photos", 60, lambda n: ["embed", photos(n), "--json"]),
        row("teach, {} photos", 60, lambda n: ["teach", photos(n), *out("taught", n)]),
        row("evaluate, {} photos", 60, lambda n: ["evaluate", photos(n), *taught]),
        row("An epoch at 128x128, {} photos", 60, lambda n: one_epoch(photos(n))),
        row("The same with boxes, {} photos", 30, lambda n: one_epoch(data_sets.yolo(n))),
        row("evaluate that, {} photos", 60, lambda n: ["evaluate", data_sets.voc(n), *detector]),
        row("explain, {} pixels", pixels, lambda n: ["explain", sized_photo(n), *out("page", n)]),
        row("fool, {} pixels", pixels, lambda n: [*fool, sized_photo(n), *out("fooled.png", n)]),
        row("convert, {} classes", 1000, lambda n: ["convert", *with_labels(n), *out("model", n)]),
        row("Reading COCO, {} photos", 2000, reading(data_sets.coco), "is a classifier"),
        row("Reading VOC, {} photos", 2000, reading(data_sets.voc), "is a classifier"),
        row("Reading YOLO, {} photos", 2000, reading(data_sets.yolo), "is a classifier"),
    ]


print_table(
    "The library on one thread; bench/features.cpp states the usual sizes. Memory is the whole\n"
    "program's peak, inputs included. In brackets, the peer's time over ours.",
    [*HEADER, "A peer at the usual size, ms"],
    library_rows(),
)
with tempfile.TemporaryDirectory() as folder:
    rows = command_rows(Path(folder))
print_table("The command on all cores, fp32, one run each. The usual size is named.", HEADER, rows)
