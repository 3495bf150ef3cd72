"""The two MNIST examples beside PyTorch on the same recipes, with a new seed each round."""

import itertools
import re

from support.places import DATA, DEV_CACHE, GLASSNET, KEEP_MEMORY, ROOT, TORCH_PYTHON, output_of
from support.timing import Measure, interleave, print_comparison, print_table

BUILD, MNIST = GLASSNET.parent, DEV_CACHE / "mnist"
RECIPES = ["dense", "cnn"]
accuracies: dict[tuple[str, str], list[float]] = {}
parameters: dict[str, float] = {}


def figure(pattern: str, text: str) -> float:
    return float(re.findall(pattern, text)[0])


def rival(name: str, recipe: str, threads: int, *command: object) -> Measure:
    seeds = itertools.count(100 * threads)

    def turn() -> float:
        text = output_of(*command, MNIST, next(seeds), threads)
        count = figure(r"(\d+) parameters", text)
        assert count == parameters.setdefault(recipe, count), "the networks differ"
        accuracies.setdefault((recipe, name), []).append(figure(r"accuracy ([\d.]+)", text))
        return 1000 * figure(r"trained in ([\d.]+)", text)

    return turn


def compare(recipe: str, threads: int) -> dict[str, list[float]]:
    tuned = ["env", *KEEP_MEMORY, TORCH_PYTHON]
    commands: dict[str, list[object]] = {
        "glassnet": [BUILD / "examples" / f"05_mnist_{recipe}"],
        "PyTorch": [*tuned, ROOT / "bench/support/mnist_with_torch.py", recipe],
    }
    rivals = {name: rival(name, recipe, threads, *words) for name, words in commands.items()}
    return interleave(rivals, rounds=3)


local = DATA / "mnist"
output_of(ROOT / "tools/mnist", MNIST, *([local] if local.is_dir() else []))
output_of("cmake", "--build", BUILD, "--target", *(f"example-05_mnist_{r}" for r in RECIPES))
print_comparison(
    "Training on MNIST, from the first batch to the last, fp32.",
    {
        f"{recipe}, {threads} thread{'s' * (threads > 1)}": compare(recipe, threads)
        for recipe in RECIPES
        for threads in (1, 2)
    },
)
print_table(
    "Accuracy on the 10,000 test digits, in per cent.",
    ["", "Seeds", "Lowest", "Highest"],
    [
        [", ".join(key), str(len(found)), f"{min(found):.2f}", f"{max(found):.2f}"]
        for key, found in accuracies.items()
    ],
)
