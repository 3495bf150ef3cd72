"""What decoding adds to SSDLite, and the speed on a video."""

import json
import shutil
import statistics
import subprocess
import sys
from functools import partial

from support.networks import PERSON_GRAPH, person_detector
from support.places import DATA, GLASSNET, bench_program, output_of
from support.timing import interleave, milliseconds, print_table

VIDEO = DATA / "video/car-detection.mp4"


def decoding_share() -> None:
    report = output_of(
        bench_program("detection"),
        "--benchmark_format=json",
        "--benchmark_repetitions=7",
        "--benchmark_min_time=0.1",
        "--benchmark_enable_random_interleaving=true",
    )
    medians = {
        run["run_name"]: run["real_time"]
        for run in json.loads(report)["benchmarks"]
        if run.get("aggregate_name") == "median"
    }
    rows = [[name, f"{ms:.2f}", f"{ms / medians['network']:.1%}"] for name, ms in medians.items()]
    print_table(
        "SSDLite with 90 classes on a made-up picture of 40 objects, fp32, one thread.",
        ["", "Median milliseconds", "Share of the network's time"],
        sorted(rows, reverse=True),
    )


def frames_a_second(threads: int) -> float:
    """The whole pipe, from the video file to the last line of output."""
    ffmpeg = ["ffmpeg", "-v", "error", "-i", str(VIDEO), "-f", "image2pipe", "-c:v", "ppm", "-"]
    model = str(person_detector())
    detect = [str(GLASSNET), "detect", "-", "--model", model, "--threads", str(threads)]
    lines: list[bytes] = []

    def pipe() -> None:
        with subprocess.Popen(ffmpeg, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as frames:
            lines.extend(subprocess.check_output(detect, stdin=frames.stdout).splitlines())

    seconds = milliseconds(pipe) / 1000
    return len(lines) / seconds


decoding_share()
if not (PERSON_GRAPH.exists() and VIDEO.exists() and shutil.which("ffmpeg")):
    print(f"\nThe rest is left out: it needs ffmpeg, {PERSON_GRAPH} and {VIDEO}.")
    sys.exit()

speeds = interleave({str(count): partial(frames_a_second, count) for count in (1, 2)}, rounds=3)
print_table(
    f"ffmpeg piping {VIDEO.name} into `glassnet detect -`; ffmpeg's own threads come on top.",
    ["Threads", "Median frames a second"],
    [[threads, f"{statistics.median(turns):.0f}"] for threads, turns in speeds.items()],
)
