"""What a second thread gains, and what too many threads or a busy core cost. On two cores."""

import os
import statistics
import subprocess
from functools import partial

from support.networks import Network, main_networks
from support.passes import OURS, our_turn
from support.timing import Measure, interleave, median_ratio, print_table

CORES = sorted(os.sched_getaffinity(0))[:2]
os.sched_setaffinity(0, CORES)


def beside_a_busy_core(turn: Measure) -> float:
    with subprocess.Popen(["sh", "-c", "while :; do :; done"]) as rival:
        try:
            os.sched_setaffinity(rival.pid, CORES[:1])
            return turn()
        finally:
            rival.kill()


def gains(network: Network, precision: str) -> dict[str, str]:
    one, two, eight = (partial(our_turn, network, threads, precision) for threads in (1, 2, 8))
    rivals: dict[str, Measure] = {"1": one, "2 threads": two, "8 threads": eight}
    rivals["2 threads, one core busy"] = partial(beside_a_busy_core, two)
    times = interleave(rivals, rounds=5, pause=0)
    alone = times.pop("1")
    ratios = {name: f"{median_ratio(alone, turns):.2f}x" for name, turns in times.items()}
    return {"": f"{network.title}, {precision}", "ms": f"{statistics.median(alone):.2f}", **ratios}


rows = [gains(network, precision) for network in main_networks() for precision in OURS.values()]
print_table(
    "One picture: the time on one thread, and the speed of more beside it.",
    list(rows[0]),
    [list(row.values()) for row in rows],
)
