"""The work of `explain` and `fool` beside PyTorch's, without start-up and files."""

import json
import subprocess
from functools import partial

from support.places import GLASSNET, KEEP_MEMORY, ROOT, SAMPLE_PHOTO, TIMM, TORCH_PYTHON, WORK
from support.timing import interleave, print_comparison

TARGET = 859  # toaster


def report_of(*command: object) -> dict:
    """A short attack may not fool the model, and then exits with 1, but its time still counts."""
    words = [str(word) for word in command]
    return json.loads(subprocess.run(words, check=False, stdout=subprocess.PIPE).stdout)


def turn(*command: object) -> float:
    return 1000 * float(report_of(*command)["seconds"])


def compare(job: str, steps: int, threads: int) -> dict[str, list[float]]:
    ours = [GLASSNET, "explain", SAMPLE_PHOTO, "-o", WORK / "explained"]
    if job != "explain":
        ours = [GLASSNET, "fool", SAMPLE_PHOTO, "-o", WORK / "fooled.png"]
        ours += ["--method", job, "--target", str(TARGET)]
    ours += ["--steps", str(steps), "--threads", str(threads), "--json"]
    if job == "iterated":
        steps = report_of(*ours)["steps"]  # it stops once it has succeeded
    script, weights = ROOT / "bench/support/explain_with_torch.py", TIMM / "model.safetensors"
    theirs = ["env", *KEEP_MEMORY, TORCH_PYTHON, script, job, weights, threads, SAMPLE_PHOTO]
    rivals = {"glassnet": partial(turn, *ours), "PyTorch": partial(turn, *theirs, TARGET, steps)}
    return interleave(rivals, rounds=3)


jobs = {"explain": 60, "iterated": 100, "patch": 200}
print_comparison(
    f"Looking inside MobileNetV2 with {SAMPLE_PHOTO.name}, fp32, 2 threads; the patch takes "
    f"{jobs['patch']} steps.",
    {job: compare(job, steps, threads=2) for job, steps in jobs.items()},
)
