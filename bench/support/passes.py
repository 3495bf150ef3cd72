"""One pass of a network, ours beside the peers'."""

import statistics
from collections.abc import Sequence
from functools import partial

from .networks import Network
from .runtimes import FP32_PEERS, Peer
from .timing import (
    Measure,
    glassnet_bench,
    interleave,
    median_ratio,
    milliseconds,
    print_comparison,
    print_table,
    threads_text,
)

RUNS = 15
OURS = {"glassnet": "fp32", "glassnet, int16": "int16"}


def our_turn(network: Network, threads: int, precision: str, runs: int = RUNS) -> float:
    options = ["--threads", threads, "--runs", runs, "--precision", precision]
    return glassnet_bench("--model", network.model, *options)["median_ms"]


def race(
    network: Network, peers: Sequence[Peer], threads: int, rounds: int
) -> dict[str, list[float]]:
    rivals: dict[str, Measure] = {
        name: partial(our_turn, network, threads, precision) for name, precision in OURS.items()
    }
    for peer in peers:
        runtime = peer.load(network.file(peer.file_kind), threads, network.input.shape[1:3])
        runtime.put(network.input)
        for _ in range(2):  # a pass must leave its input as it was
            distance = network.distance(runtime.run())
            assert distance < peer.tolerance, f"{network.title}: {peer.name} is off by {distance}"
        rivals[peer.name] = partial(milliseconds, runtime.run, RUNS, warm_up=3)
    return interleave(rivals, rounds)


def compare_passes(networks: Sequence[Network], peers: Sequence[Peer], rounds: int) -> None:
    cases = {
        f"{network.title}, {threads_text(threads)}": race(network, peers, threads, rounds)
        for network in networks
        for threads in (1, 2)
    }
    isa = glassnet_bench("--runs", 1)["isa"]
    print_comparison(f"One picture, {isa}, fp32 unless stated. Answers are checked.", cases)
    rows = []
    for case, times in cases.items():
        in_fp32 = [peer.name for peer in peers if peer in FP32_PEERS]
        best = min(in_fp32, key=lambda name: statistics.median(times[name]))  # noqa: B023
        rows.append([case, best, *(f"{median_ratio(times[best], times[o]):.2f}x" for o in OURS)])
    print_table("Our lead over the fastest fp32 peer.", ["", "That peer", *OURS.values()], rows)
