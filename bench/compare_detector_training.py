"""Training a detector on raccoon_voc with default settings, beside torchvision's recipe.

glassnet's whole command is timed. Of torchvision's 30 epochs, TORCH_EPOCHS (3) are run, and the
rest count as the fastest of those. Its start-up, decoding and validation are not timed.
"""

import itertools
import json
import os
import sys
import tempfile

from support.places import DATA, GLASSNET, ROOT, TIMM, TORCH_PYTHON, output_of
from support.timing import interleave, milliseconds, print_comparison, print_table

THREADS = 2
FOLDER = DATA / "raccoon_voc"
seeds = itertools.count()
accuracy: list[list[str]] = []


def ours() -> float:
    seed = next(seeds)
    with tempfile.TemporaryDirectory() as scratch:
        model = f"{scratch}/model.safetensors"
        options = ["-o", model, "--seed", seed, "--threads", THREADS]
        taken = milliseconds(lambda: output_of(GLASSNET, "train", FOLDER, *options))
        figures = json.loads(output_of(GLASSNET, "evaluate", FOLDER, "--model", model, "--json"))
    accuracy.append([str(seed), f"{figures['map']:.3f}", f"{figures['map50']:.3f}"])
    return taken


def theirs() -> float:
    # PyTorch is faster when the allocator keeps its memory.
    tuned = ["env", "MALLOC_TRIM_THRESHOLD_=100000000000", "MALLOC_MMAP_MAX_=0", TORCH_PYTHON]
    script, weights = ROOT / "bench/support/detector_with_torch.py", TIMM / "model.safetensors"
    epochs = os.environ.get("TORCH_EPOCHS", 3)
    run = json.loads(output_of(*tuned, script, weights, THREADS, FOLDER, epochs))
    untimed = run["epochs"] - len(run["seconds"])
    return 1000 * float(sum(run["seconds"]) + untimed * min(run["seconds"]))


if not FOLDER.is_dir():
    print(f"\nSkipped training a detector: {FOLDER} is missing.")
    sys.exit()
output_of(GLASSNET, "fetch", "mobilenet_v2")
print_comparison(
    f"Training SSDLite from the ImageNet backbone, by own recipes, fp32, {THREADS} threads.",
    {FOLDER.name: interleave({"glassnet": ours, "torchvision": theirs}, rounds=3)},
)
print_table("glassnet's models, on the validation pictures.", ["Seed", "mAP", "mAP50"], accuracy)
