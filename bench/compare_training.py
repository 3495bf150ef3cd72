"""A MobileNetV2 training step, its memory, and a whole epoch from files, beside PyTorch."""

import json
import statistics
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from support.photos import photo
from support.places import DATA, GLASSNET, KEEP_MEMORY, ROOT, TIMM, TORCH_PYTHON, WORK, output_of
from support.timing import Measure, interleave, print_comparison, print_table, run_measured

THREADS = 2
megabytes: dict[str, list[float]] = {}


def torch_command(job: str, *more: object, settings: Sequence[str] = KEEP_MEMORY) -> list[object]:
    script, weights = ROOT / "bench/support/train_with_torch.py", TIMM / "model.safetensors"
    return ["env", *settings, TORCH_PYTHON, script, job, weights, THREADS, *more]


def step(name: str, command: Sequence[object]) -> float:
    """Also notes the most memory that the process held."""
    run = run_measured(*command)
    megabytes.setdefault(name, []).append(run.megabytes)
    return float(json.loads(run.output)["median_ms"])


def our_epoch(folder: Path) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        options = ["-o", f"{scratch}/model.safetensors", "--epochs", 2, "--threads", THREADS]
        lines = output_of(GLASSNET, "train", folder, "--json", *options).splitlines()
    return 1000 * float(json.loads(lines[1])["seconds"])


def torch_epoch(folder: Path, workers: int) -> float:
    return float(json.loads(output_of(*torch_command("epoch", folder, workers)))["median_ms"])


def compare_epochs(folder: Path) -> dict[str, list[float]]:
    rivals: dict[str, Measure] = {
        "glassnet": partial(our_epoch, folder),
        "PyTorch": partial(torch_epoch, folder, 0),
        f"PyTorch, {THREADS} loaders": partial(torch_epoch, folder, THREADS),
    }
    return interleave(rivals, rounds=3)


def large_photos() -> Path:
    for split, count in ("train", 16), ("val", 4):
        for label in "ab":
            for i in range(count):
                photo(WORK / "large" / split / label / f"{i}.jpg", 4000, 3000)
    return WORK / "large"


steps = {
    "glassnet": [GLASSNET, "bench", "--train", "--json", "--runs", 3, "--threads", THREADS],
    "PyTorch": torch_command("step"),
    "PyTorch, usual allocator": torch_command("step", settings=[]),
}
times = interleave({name: partial(step, name, words) for name, words in steps.items()}, rounds=5)
print_comparison(
    f"A training step: batch 32, 224x224, batch statistics, SGD, fp32, {THREADS} threads.",
    {"MobileNetV2": times},
)
print_table(
    "The process's peak resident memory during those steps, in MB.",
    list(steps),
    [[f"{statistics.median(megabytes[name]):.0f}" for name in steps]],
)

folders = {"32 + 8 photos of 12 megapixels": large_photos()}
if (DATA / "flowers").is_dir():
    folders["flowers, 200 + 150 photos"] = DATA / "flowers"
print_comparison(
    f"The second epoch of fine-tuning from files, with validation, fp32, {THREADS} threads.",
    {name: compare_epochs(folder) for name, folder in folders.items()},
)
