"""SSDLite beside LiteRT, what decoding adds, and the speed on a video."""

import json
import shutil
import statistics
import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np
from support.places import DATA, GLASSNET, RUNTIMES_PYTHON, WORK, made_by, output_of
from support.runtimes import litert_pass
from support.timing import glassnet_bench, interleave, milliseconds, print_comparison, print_table

RUNS = 20
GRAPH = DATA / "checkpoints/person_ssdlite/frozen_inference_graph.pb"
VIDEO = DATA / "video/car-detection.mp4"
MODEL = WORK / "person_ssdlite.safetensors"


def decoding_share() -> None:
    output_of("cmake", "--build", GLASSNET.parent, "--target", "bench-detection")
    report = output_of(
        GLASSNET.parent / "bench/detection",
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


def beside_litert(litert_model: Path, threads: int) -> dict[str, list[float]]:
    def glassnet_turn() -> float:
        return glassnet_bench("--model", MODEL, "--threads", threads, "--runs", RUNS)["median_ms"]

    picture = np.random.default_rng(0).uniform(-1, 1, (1, 300, 300, 3)).astype(np.float32)
    run = litert_pass(litert_model, picture, threads)
    return interleave({"glassnet": glassnet_turn, "LiteRT": partial(milliseconds, run, RUNS, 3)})


def frames_a_second(threads: int) -> float:
    """The whole pipe, from the video file to the last line of output."""
    ffmpeg = ["ffmpeg", "-v", "error", "-i", str(VIDEO), "-f", "image2pipe", "-c:v", "ppm", "-"]
    detect = [str(GLASSNET), "detect", "-", "--model", str(MODEL), "--threads", str(threads)]
    lines: list[bytes] = []

    def pipe() -> None:
        with subprocess.Popen(ffmpeg, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as frames:
            lines.extend(subprocess.check_output(detect, stdin=frames.stdout).splitlines())

    seconds = milliseconds(pipe) / 1000
    return len(lines) / seconds


decoding_share()
if not (GRAPH.exists() and VIDEO.exists() and shutil.which("ffmpeg")):
    print(f"\nThe rest is left out: it needs ffmpeg, {GRAPH} and {VIDEO}.")
    sys.exit()

(WORK / "person.txt").write_text("person\n")
output_of(GLASSNET, "convert", GRAPH, "-o", MODEL, "--labels", WORK / "person.txt")
tflite = made_by(RUNTIMES_PYTHON, "export_litert_detector.py", "person_ssdlite.tflite", GRAPH)
print_comparison(
    "The person SSDLite's network, one 300x300 picture, fp32, without decoding.",
    {"1 thread": beside_litert(tflite, 1), "2 threads": beside_litert(tflite, 2)},
)
speeds = interleave({str(count): partial(frames_a_second, count) for count in (1, 2)}, rounds=3)
print_table(
    f"ffmpeg piping {VIDEO.name} into `glassnet detect -`; ffmpeg's own threads come on top.",
    ["Threads", "Median frames a second"],
    [[threads, f"{statistics.median(turns):.0f}"] for threads, turns in speeds.items()],
)
