"""One pass of MobileNetV2 beside the production runtimes, all with timm's weights."""

from functools import partial

import numpy as np
from support.places import litert_model, onnx_model
from support.runtimes import litert_pass, onnx_runtime_pass, openvino_pass
from support.timing import Measure, glassnet_bench, interleave, milliseconds, print_comparison

RUNS = 30


def glassnet_turn(threads: int, precision: str) -> float:
    options = ["--threads", threads, "--runs", RUNS, "--precision", precision]
    return glassnet_bench(*options)["median_ms"]


def compare(threads: int) -> dict[str, list[float]]:
    channels_last = np.random.default_rng(0).standard_normal((1, 224, 224, 3), np.float32)
    channels_first = np.ascontiguousarray(channels_last.transpose(0, 3, 1, 2))
    peers = {
        "ONNX Runtime": onnx_runtime_pass(onnx_model(), channels_first, threads),
        "OpenVINO": openvino_pass(onnx_model(), channels_first, threads),
        "LiteRT": litert_pass(litert_model(), channels_last, threads),
    }
    rivals: dict[str, Measure] = {
        "glassnet": partial(glassnet_turn, threads, "fp32"),
        "glassnet, int16": partial(glassnet_turn, threads, "int16"),
    }
    for name, run in peers.items():
        np.testing.assert_allclose(run(), peers["ONNX Runtime"](), atol=1e-3, err_msg=name)
        rivals[name] = partial(milliseconds, run, RUNS, warm_up=3)
    return interleave(rivals)


print_comparison(
    f"MobileNetV2 1.0, one 224x224 picture, {glassnet_bench('--runs', 1)['isa']}, "
    "fp32 unless stated.",
    {"1 thread": compare(1), "2 threads": compare(2)},
)
