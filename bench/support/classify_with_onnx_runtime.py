"""Usage: classify_with_onnx_runtime.py MODEL THREADS PICTURE. Prints the picture's top class."""

import sys
from pathlib import Path

import onnxruntime
from pillow_input import pillow_input

options = onnxruntime.SessionOptions()
options.intra_op_num_threads = int(sys.argv[2])
session = onnxruntime.InferenceSession(sys.argv[1], options, providers=["CPUExecutionProvider"])
pictures = pillow_input(Path(sys.argv[3])).transpose(0, 3, 1, 2)
print(session.run(None, {"input": pictures})[0].argmax())
