"""The first answer: all of `glassnet classify` beside a Python script on ONNX Runtime."""

import json
from functools import partial
from pathlib import Path

from support.networks import classifier
from support.photos import photo
from support.places import GLASSNET, ROOT, RUNTIMES_PYTHON, WORK, output_of
from support.timing import (
    interleave,
    milliseconds,
    print_comparison,
    print_table,
    run_measured,
    threads_text,
)

SCRIPT = ROOT / "bench/support/classify_with_onnx_runtime.py"
MODEL = classifier().file("onnx")
memory: list[list[str]] = []


def compare(case: str, path: Path, threads: int) -> dict[str, list[float]]:
    commands = {
        "glassnet": [GLASSNET, "classify", path, "--json", "--threads", threads],
        "Pillow and ONNX Runtime": [RUNTIMES_PYTHON, SCRIPT, MODEL, threads, path],
    }
    ours, theirs = (run_measured(*words) for words in commands.values())
    assert json.loads(ours.output)["classes"][0]["index"] == int(theirs.output), "answers differ"
    memory.append([case, f"{ours.megabytes:.0f}", f"{theirs.megabytes:.0f}"])
    runs = {name: partial(output_of, *words) for name, words in commands.items()}
    return interleave({name: partial(milliseconds, run) for name, run in runs.items()}, 5, pause=0)


photos = {
    "a 640x480 JPEG": photo(WORK / "small.jpg", 640, 480),
    "a 4000x3000 JPEG": photo(WORK / "large.jpg", 4000, 3000),
}
cases = {f"{name}, {threads_text(n)}": (path, n) for name, path in photos.items() for n in (1, 2)}
print_comparison(
    "The whole command, from its start to its answer, fp32.",
    {case: compare(case, *job) for case, job in cases.items()},
)
print_table("Peak resident memory, in MB.", ["", "glassnet", "Pillow and ONNX Runtime"], memory)
