"""`glassnet classify` from file to answer, beside a Python script on Pillow and ONNX Runtime."""

import json
from functools import partial
from pathlib import Path

from support import places
from support.photos import photo
from support.places import GLASSNET, RUNTIMES_PYTHON, WORK, onnx_model, output_of
from support.timing import interleave, milliseconds, print_comparison


def folder() -> Path:
    """Photos of about ImageNet's usual size."""
    for i in range(100):
        photo(WORK / "folder" / f"{i:03}.jpg", 450 + i, 375)
    return WORK / "folder"


def compare(path: Path, threads: int) -> dict[str, list[float]]:
    script = places.ROOT / "bench/support/classify_with_onnx_runtime.py"
    ours = partial(output_of, GLASSNET, "classify", path, "--json", "--threads", threads)
    theirs = partial(output_of, RUNTIMES_PYTHON, script, onnx_model(), threads, path)
    answers = [json.loads(line)["classes"][0]["index"] for line in ours().splitlines()]
    assert answers == [int(line) for line in theirs().splitlines()], "the answers differ"
    rivals = {"glassnet": ours, "Pillow and ONNX Runtime": theirs}
    return interleave({name: partial(milliseconds, run) for name, run in rivals.items()}, rounds=5)


inputs = {
    "a 640x480 JPEG": photo(WORK / "small.jpg", 640, 480),
    "a 4000x3000 JPEG": photo(WORK / "large.jpg", 4000, 3000),
    "100 JPEGs of about 500x375": folder(),
}
print_comparison(
    "The whole command, from its start to its last answer, fp32.",
    {
        f"{name}, {threads} thread{'s' * (threads > 1)}": compare(path, threads)
        for name, path in inputs.items()
        for threads in (1, 2)
    },
)
