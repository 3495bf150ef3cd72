"""Interleaved timing, and the table that shows it."""

import json
import os
import statistics
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from .places import GLASSNET, output_of

Measure = Callable[[], float]  # takes one turn, and returns its milliseconds


def milliseconds(action: Callable[[], object], runs: int = 1, warm_up: int = 0) -> float:
    """The median time of an action."""
    times = []
    for _ in range(warm_up + runs):
        start = time.perf_counter()
        action()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times[warm_up:])


class Measured(NamedTuple):
    output: str
    ms: float
    megabytes: float  # the most that was resident at once


def run_measured(*command: object, refusal: str = "") -> Measured:
    """Runs a command that succeeds, or else that stops with the words of `refusal`.

    GNU time stands between, because a child of this process would inherit its peak of memory.
    """
    words = ["time", "--format", "\n%M", *map(str, command)]
    start = time.perf_counter()
    done = subprocess.run(words, check=False, capture_output=True, text=True)
    ms = 1000 * (time.perf_counter() - start)
    assert refusal in done.stderr if refusal else done.returncode == 0, done.stderr
    return Measured(done.stdout, ms, int(done.stderr.split()[-1]) / 1024)


def glassnet_bench(*options: object) -> dict:
    return json.loads(output_of(GLASSNET, "bench", "--json", *options))


def interleave(
    rivals: Mapping[str, Measure], rounds: int = 7, pause: float = 0.1
) -> dict[str, list[float]]:
    """Gives each rival a turn in every round, so that all meet the same swings of the machine.

    The pause is for rivals in this process, whose threads spin for a while before they sleep.
    """
    names = list(rivals)
    times: dict[str, list[float]] = {name: [] for name in names}
    for number in range(int(os.environ.get("ROUNDS", rounds))):
        first = number % len(names)
        for name in names[first:] + names[:first]:
            time.sleep(pause)
            times[name].append(rivals[name]())
    return times


def median_ratio(times: Sequence[float], others: Sequence[float]) -> float:
    """Of turns in the same round."""
    return statistics.median(a / b for a, b in zip(times, others, strict=True))


def threads_text(threads: int) -> str:
    return "1 thread" if threads == 1 else f"{threads} threads"


def print_table(title: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    print(f"\n{title}\n")
    for row in [header, ["-" * width for width in widths], *rows]:
        print("| " + " | ".join(map(str.ljust, row, widths)) + " |", flush=True)


def print_comparison(title: str, cases: Mapping[str, Mapping[str, list[float]]]) -> None:
    """A row for each case and a column for each rival, of which the first is glassnet."""
    names = list(next(iter(cases.values())))
    rows = []
    for case, times in cases.items():
        ours = times[names[0]]
        row = [case, f"{statistics.median(ours):.2f}"]
        for name in names[1:]:
            ratio = median_ratio(times[name], ours)
            row.append(f"{statistics.median(times[name]):.2f} ({ratio:.2f}x)")
        rows.append(row)
    legend = "Median milliseconds; in brackets, the median ratio to glassnet within a round."
    print_table(f"{title}\n{legend}", ["", *names], rows)
