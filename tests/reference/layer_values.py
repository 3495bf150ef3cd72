"""What layers_torch.py and layers_tensorflow.py share: the windows to try, and the file's form."""

import itertools
import json
from pathlib import Path

import numpy as np

KERNELS = [(1, 1), (2, 2), (3, 3), (5, 2), (4, 5)]
STRIDES = [1, 2, 3]
PICTURES = [(1, 5, 6, 2), (2, 6, 5, 2)]  # odd and even, both ways


def window_cases():
    """Whole numbers, so that results are exact, and so that maxima tie."""
    random = np.random.default_rng(1)
    for kernel, stride, shape in itertools.product(KERNELS, STRIDES, PICTURES):
        shapes = {"x": shape, "weight": (2, *kernel, 2), "bias": (2,), "kernels": (2, *kernel)}
        tensors = {name: random.integers(-4, 5, s).astype(float) for name, s in shapes.items()}
        yield kernel, stride, tensors


def as_json(tensor):
    array = np.atleast_1d(np.asarray(tensor, dtype=float))
    values = [int(v) if v.is_integer() else v for v in array.ravel().tolist()]
    return {"shape": array.shape, "values": values}


def write(name, cases):
    """Writes a list of cases, each a dictionary of tensors, one to a line."""
    lines = [
        json.dumps({key: as_json(tensor) for key, tensor in case.items()}, separators=(",", ":"))
        for case in cases
    ]
    path = Path(__file__).parent / "values" / f"{name}.json"
    path.write_text("[\n" + ",\n".join(lines) + "\n]\n")
