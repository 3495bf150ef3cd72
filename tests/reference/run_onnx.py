"""Checks each NAME.onnx of a folder, and runs it on the picture in NAME.input.

The outputs go to NAME.answers, a safetensors file, as "onnxruntime.OUTPUT" and "opencv.OUTPUT".
"""

import sys
from pathlib import Path

import cv2
import onnx
import onnxruntime
from safetensors.numpy import load_file, save_file

for path in Path(sys.argv[1]).glob("*.onnx"):
    onnx.checker.check_model(path, full_check=True)
    image = load_file(path.with_suffix(".input"))["image"].transpose(0, 3, 1, 2).copy()
    session = onnxruntime.InferenceSession(path)
    names = [output.name for output in session.get_outputs()]
    net = cv2.dnn.readNetFromONNX(str(path))
    net.setInput(image)
    runs = {"onnxruntime": session.run(names, {"image": image}), "opencv": net.forward(names)}
    answers = {
        f"{runtime}.{name}": value
        for runtime, values in runs.items()
        for name, value in zip(names, values, strict=True)
    }
    save_file(answers, path.with_suffix(".answers"))
