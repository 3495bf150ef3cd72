"""Writes values/format_1_answers.json: what the stored models say about one picture.

This is a reader in NumPy that follows docs/formats.md and shares no code with glassnet.
"""

import json
import math
import struct
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

values = Path(__file__).parent / "values"
STAGES = [(1, 1), (2, 2), (3, 2), (4, 2), (3, 1), (3, 2), (1, 1)]  # blocks, the first's stride


class Model:
    def __init__(self, name: str) -> None:
        data = (values / "format_1" / name).read_bytes()
        start = 8 + struct.unpack("<Q", data[:8])[0]
        header = json.loads(data[8:start])
        self.text = header.pop("__metadata__")
        assert (self.text["format"], self.text["format_version"]) == ("glassnet", "1")
        self.tensors = {}
        for key, entry in header.items():
            begin, end = entry["data_offsets"]
            numbers = np.frombuffer(data[start + begin : start + end], "<f4")
            self.tensors[key] = numbers.reshape(entry["shape"]).astype(float)

    def item(self, key: str) -> Any:
        return json.loads(self.text[key])

    def dense(self, name: str, x: np.ndarray) -> np.ndarray:
        return x @ self.tensors[f"{name}.weight"].T + self.tensors[f"{name}.bias"]

    def norm(self, name: str, x: np.ndarray, epsilon: float) -> np.ndarray:
        parts = ["gamma", "beta", "running_mean", "running_variance"]
        gamma, beta, mean, variance = (self.tensors[f"{name}.{part}"] for part in parts)
        return (x - mean) / np.sqrt(variance + epsilon) * gamma + beta

    def unit(self, name: str, x: np.ndarray, stride: int = 1) -> np.ndarray:
        x = convolve(x, self.tensors[f"{name}.conv.weight"], stride, self.text["padding"])
        x = self.norm(f"{name}.norm", x, self.item("epsilon"))
        return x if name.endswith("project") else x.clip(0, 6)

    def preprocess(self, picture: Image.Image) -> np.ndarray:
        """For a square input and a picture that lies on its long side."""
        steps = self.item("preprocessing")
        assert (steps["central_fraction"], steps["rounding"]) == (1, "torchvision")
        method = Image.Resampling[steps["resize"].removeprefix("pillow_").upper()]
        size, side = steps["width"], steps["short_side"]
        w, h = (side * picture.width // picture.height, side) if side else (size, size)
        left, top = round((w - size) / 2), round((h - size) / 2)
        pixels = np.asarray(picture.resize((w, h), method))[top : top + size, left : left + size]
        return (pixels / 255 - steps["mean"]) / steps["deviation"]

    def backbone(self, picture: Image.Image) -> list[np.ndarray]:
        """Block 13's expansion, and the last map."""
        x = self.unit("backbone.stem", self.preprocess(picture), 2)
        strides = [first if i == 0 else 1 for count, first in STAGES for i in range(count)]
        wide = []
        for b, stride in enumerate(strides):
            name = f"backbone.blocks.{b}"
            wide.append(self.unit(f"{name}.expand", x) if b > 0 else x)
            y = self.unit(f"{name}.project", self.unit(f"{name}.depthwise", wide[b], stride))
            x = x + y if stride == 1 and x.shape == y.shape else y
        return [wide[13], self.unit("backbone.last", x)]


def convolve(x: np.ndarray, weight: np.ndarray, stride: int, padding: str) -> np.ndarray:
    if weight.ndim == 2:
        return x @ weight.T
    zeros = [2 if padding == "symmetric" else (n - 1) // stride * stride + 3 - n for n in x.shape]
    x = np.pad(x, [(z // 2, z - z // 2) for z in zeros[:2]] + [(0, 0)])
    windows = np.lib.stride_tricks.sliding_window_view(x, (3, 3), (0, 1))[::stride, ::stride]
    return np.einsum("yxcij,oijc->yxo" if weight.ndim == 4 else "yxcij,cij->yxc", windows, weight)


def classify(model: Model, picture: Image.Image) -> dict[str, Any]:
    fingerprint = model.backbone(picture)[1].mean((0, 1))
    answer: dict[str, Any] = {"labels": model.item("labels")}
    if model.text.get("head") == "softmax_layer":
        fingerprint /= np.linalg.norm(fingerprint)
        nearest = (model.tensors["examples.fingerprints"] @ fingerprint).max()
        answer["familiar"] = bool(nearest >= model.item("familiar_from"))
    odds = np.exp(model.dense("classifier", fingerprint) / float(model.text.get("temperature", 1)))
    return answer | {"scores": (odds / odds.sum()).tolist()}


def best_box(model: Model, picture: Image.Image) -> dict[str, Any]:
    """For a square input and one class."""
    maps = model.backbone(picture)
    for e in range(4):
        x = model.unit(f"extras.{e}.depthwise", model.unit(f"extras.{e}.reduce", maps[-1]), 2)
        maps.append(model.unit(f"extras.{e}.expand", x))
    anchors, found = model.item("anchors"), []
    for k, (x, shapes) in enumerate(zip(maps, anchors["levels"], strict=True)):
        cells = len(x)
        codes, logits = (
            model.dense(f"{head}.dense", model.unit(f"{head}.depthwise", x))
            for head in [f"box_heads.{k}", f"class_heads.{k}"]
        )
        for row, column, s in np.ndindex(cells, cells, len(shapes)):
            scale, root = shapes[s][0], math.sqrt(shapes[s][1])
            ty, tx, th, tw = codes[row, column, 4 * s : 4 * s + 4] / anchors["code_scales"]
            size = np.array([scale * root, scale / root])
            centre = np.array([column + 0.5, row + 0.5]) / cells + size * [tx, ty]
            half = size * np.exp([tw, th]) / 2
            low, high = ((centre + sign * half).clip(0, 1) * picture.size for sign in [-1, 1])
            score = 1 / (1 + math.exp(-logits[row, column, 2 * s + 1]))
            found.append((score, [*low, *(high - low)]))
    return dict(zip(["score", "box"], max(found), strict=True))


def sequential(model: Model) -> list[float]:
    ramp = np.arange(72).reshape(4, 6, 3) / 36 - 1
    x = convolve(ramp, model.tensors["0.weight"], 2, "same") + model.tensors["0.bias"]
    return model.dense("4", model.norm("1", x, 1e-5).clip(0).mean((0, 1))).tolist()


blue = Image.open(values / "format_1/pictures/val/blue/6.png").convert("RGB")
green = Image.new("RGB", blue.size, (0, 255, 0))
answers = {
    "classifier": classify(Model("classifier.safetensors"), blue),
    "taught": classify(Model("taught.safetensors"), blue),
    "taught_on_green": classify(Model("taught.safetensors"), green),
    "detector": best_box(Model("detector.safetensors"), blue),
    "sequential": sequential(Model("sequential.safetensors")),
}
(values / "format_1_answers.json").write_text(json.dumps(answers, ensure_ascii=False) + "\n")
