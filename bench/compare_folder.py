"""A folder of native-size photos: `glassnet classify` beside Pillow feeding the fastest fp32 peer.

The peer gets a warm process for each core, and JPEG drafts. Our time includes our start-up.
"""

import json
import multiprocessing
import os
import statistics
from functools import cache, partial
from multiprocessing.pool import Pool
from pathlib import Path

from support.networks import classifier
from support.photos import photo
from support.pillow_input import pillow_input
from support.places import DATA, GLASSNET, WORK, output_of
from support.runtimes import FP32_PEERS, Runtime
from support.timing import interleave, median_ratio, milliseconds, print_table, threads_text

CORES = sorted(os.sched_getaffinity(0))
NETWORK = classifier()
PEERS = {peer.name: (peer, NETWORK.file(peer.file_kind)) for peer in FP32_PEERS}
FILES = 3 * sorted(DATA.glob("imagenet/full_size/*"))
SOURCE = "ImageNet photos" if FILES else "copies of a sample photo, of about 500x375"
FILES = FILES or [photo(WORK / f"folder/{i:03}.jpg", 450 + i, 375) for i in range(100)]


@cache
def loaded(name: str) -> Runtime:
    peer, model = PEERS[name]
    return peer.load(model, 1, (224, 224))


def top_class(name: str, file: Path) -> int:
    loaded(name).put(pillow_input(file, draft=True))
    return int(loaded(name).run().argmax())


def our_classes(threads: int, precision: str) -> list[int]:
    options = ["--json", "--top", 1, "--threads", threads, "--precision", precision]
    lines = output_of(GLASSNET, "classify", *FILES, *options).splitlines()
    return [json.loads(line)["classes"][0]["index"] for line in lines]


def compare(pool: Pool, threads: int) -> list[str]:
    def their_classes(name: str, files: list[Path] = FILES) -> list[int]:
        return pool.map(partial(top_class, name), files, chunksize=2)

    trial = FILES[: 8 * threads]
    best = min(PEERS, key=lambda name: milliseconds(partial(their_classes, name, trial), 3, 1))
    runs = {
        "int16": partial(our_classes, threads, "int16"),
        "fp32": partial(our_classes, threads, "fp32"),
        best: partial(their_classes, best),
    }
    same = statistics.mean(a == b for a, b in zip(runs["int16"](), runs[best](), strict=True))
    assert same > 0.9, "the answers differ"
    times = interleave({name: partial(milliseconds, run) for name, run in runs.items()}, 3, pause=0)
    speeds = {name: 1000 * len(FILES) / statistics.median(turns) for name, turns in times.items()}
    ours = [f"{speeds[p]:.0f} ({median_ratio(times[best], times[p]):.2f}x)" for p in list(runs)[:2]]
    return [threads_text(threads), *ours, f"{speeds[best]:.0f}, {best}", f"{same:.0%}"]


rows = []
for count in 1, 2:
    os.sched_setaffinity(0, CORES[:count])
    with multiprocessing.get_context("fork").Pool(count) as workers:
        rows.append(compare(workers, count))
print_table(
    f"Pictures a second on {len(FILES)} {SOURCE}, with a core for each thread.",
    ["", "glassnet, int16", "glassnet, fp32", "Pillow and the fastest peer", "Same top class"],
    rows,
)
