"""Each peer at its best fp32 settings. A function returns one pass over an input that it keeps."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnxruntime
import openvino
from ai_edge_litert.interpreter import Interpreter

Pass = Callable[[], np.ndarray]


def onnx_runtime_pass(model: Path, pictures: np.ndarray, threads: int) -> Pass:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_ALL
    session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    inputs = {session.get_inputs()[0].name: pictures}
    return lambda: session.run(None, inputs)[0]


def openvino_pass(model: Path, pictures: np.ndarray, threads: int) -> Pass:
    settings = {
        "INFERENCE_PRECISION_HINT": "f32",  # or it takes bfloat16 where it can
        "PERFORMANCE_HINT": "LATENCY",
        "INFERENCE_NUM_THREADS": threads,
        "ENABLE_HYPER_THREADING": True,  # or two threads become one on a small virtual machine
        "ENABLE_CPU_PINNING": False,  # or the rivals that follow are held to its cores
    }
    request = openvino.Core().compile_model(model, "CPU", settings).create_infer_request()
    request.get_input_tensor().data[:] = pictures
    return lambda: request.infer(share_outputs=True)[0]


def litert_pass(model: Path, pictures: np.ndarray, threads: int) -> Pass:
    interpreter = Interpreter(str(model), num_threads=threads)  # XNNPACK is its default
    interpreter.allocate_tensors()
    interpreter.set_tensor(interpreter.get_input_details()[0]["index"], pictures)
    output = interpreter.get_output_details()[0]["index"]

    def run() -> np.ndarray:
        interpreter.invoke()
        return interpreter.get_tensor(output)

    return run
