"""Usage: classify_with_onnx_runtime.py MODEL THREADS PATH

`glassnet classify` as a careful Python user would write it. It prints each picture's top class.
"""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnxruntime
from PIL import Image, ImageOps

MEAN = np.array([0.485, 0.456, 0.406], np.float32)
DEVIATION = np.array([0.229, 0.224, 0.225], np.float32)

threads, path = int(sys.argv[2]), Path(sys.argv[3])
files = sorted(path.iterdir()) if path.is_dir() else [path]
options = onnxruntime.SessionOptions()
options.intra_op_num_threads = threads if len(files) == 1 else 1  # else pictures run side by side
session = onnxruntime.InferenceSession(sys.argv[1], options, providers=["CPUExecutionProvider"])


def top_class(file: Path) -> int:
    picture = Image.open(file)
    ImageOps.exif_transpose(picture, in_place=True)
    picture = picture if picture.mode == "RGB" else picture.convert("RGB")
    width, height = (256 * side // min(picture.size) for side in picture.size)
    left, top = round((width - 224) / 2), round((height - 224) / 2)
    picture = picture.resize((width, height), Image.Resampling.BICUBIC)
    pixels = np.asarray(picture.crop((left, top, left + 224, top + 224)), np.float32)
    pictures = ((pixels / 255 - MEAN) / DEVIATION).transpose(2, 0, 1)[None]
    return int(session.run(None, {"input": pictures})[0].argmax())


with ThreadPoolExecutor(threads) as pool:
    print(*pool.map(top_class, files), sep="\n")
