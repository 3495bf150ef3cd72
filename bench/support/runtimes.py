"""Each peer at its best settings."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import ncnn
import numpy as np
import onnxruntime
import openvino
from ai_edge_litert.interpreter import Interpreter


class Runtime(NamedTuple):
    put: Callable[[np.ndarray], object]  # takes [1, height, width, 3]
    run: Callable[[], np.ndarray]  # one pass over what was put last


def into_planes(planes: np.ndarray) -> Callable[[np.ndarray], None]:
    return lambda pictures: np.copyto(planes, pictures[0].transpose(2, 0, 1))


def litert(model: Path, threads: int, _size: tuple[int, ...]) -> Runtime:
    interpreter = Interpreter(str(model), num_threads=threads)  # XNNPACK is its default
    interpreter.allocate_tensors()
    output = interpreter.get_output_details()[0]["index"]

    def run() -> np.ndarray:
        interpreter.invoke()
        return interpreter.get_tensor(output)

    first = interpreter.get_input_details()[0]["index"]
    return Runtime(partial(interpreter.set_tensor, first), run)


def onnx_runtime(model: Path, threads: int, size: tuple[int, ...]) -> Runtime:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_ALL
    session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    inputs = {"input": np.zeros((1, 3, *size), np.float32)}
    return Runtime(into_planes(inputs["input"]), lambda: session.run(None, inputs)[0])


def open_vino(precision: str, model: Path, threads: int, _size: tuple[int, ...]) -> Runtime:
    settings = {
        "INFERENCE_PRECISION_HINT": precision,  # or it takes bfloat16 where it can
        "PERFORMANCE_HINT": "LATENCY",
        "INFERENCE_NUM_THREADS": threads,
        "ENABLE_HYPER_THREADING": True,  # or two threads become one on a small virtual machine
        "ENABLE_CPU_PINNING": False,  # or the rivals that follow are held to its cores
    }
    request = openvino.Core().compile_model(model, "CPU", settings).create_infer_request()
    planes = request.get_input_tensor().data
    return Runtime(into_planes(planes), lambda: request.infer(share_outputs=True)[0])


def ncnn_net(model: Path, threads: int, size: tuple[int, ...]) -> Runtime:
    net, picture = ncnn.Net(), ncnn.Mat(size[1], size[0], 3)
    net.opt.num_threads = threads
    for option in "fp16_packed", "fp16_storage", "fp16_arithmetic", "bf16_packed", "bf16_storage":
        setattr(net.opt, f"use_{option}", False)
    assert net.load_param(str(model / "param")) == 0 and net.load_model(str(model / "bin")) == 0

    def run() -> np.ndarray:
        with net.create_extractor() as extractor:
            extractor.input("in0", picture)
            return np.array(extractor.extract("out0")[1])

    return Runtime(into_planes(picture.numpy()), run)


class Peer(NamedTuple):
    name: str
    file_kind: str
    load: Callable[[Path, int, tuple[int, ...]], Runtime]  # the file, threads, (height, width)
    tolerance: float = 1e-3  # for Network.distance


OPENVINO = Peer("OpenVINO", "onnx", partial(open_vino, "f32"))
FP32_PEERS = [
    Peer("LiteRT", "tflite", litert),
    Peer("ONNX Runtime", "onnx", onnx_runtime),
    OPENVINO,
    Peer("ncnn", "ncnn", ncnn_net),
]


def narrow_peers() -> list[Peer]:
    """Those that give up some precision, as our int16 does."""
    peers = [Peer("LiteRT, int8", "int8.tflite", litert, 1)]
    if "BF16" in openvino.Core().get_property("CPU", "OPTIMIZATION_CAPABILITIES"):
        return [*peers, Peer("OpenVINO, bfloat16", "onnx", partial(open_vino, "bf16"), 0.3)]
    print("\nOpenVINO's bfloat16 is left out: this CPU has no instructions for it.")
    return peers
