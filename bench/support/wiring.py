"""The network of a glassnet model file, told to another library one step at a time."""

import json
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Generic, TypeVar

import numpy as np
from safetensors import safe_open

Map = TypeVar("Map")  # that library's handle on a tensor
HALVING_BLOCKS = {1, 3, 6, 13}


class Wiring(ABC, Generic[Map]):
    def __init__(self, model: Path) -> None:
        with safe_open(model, "numpy") as file:
            self.about = file.metadata()
            self.weights = {name: file.get_tensor(name) for name in file.keys()}
        steps = json.loads(self.about["preprocessing"])
        self.height, self.width = steps["height"], steps["width"]
        self.pads_all_round = self.about["padding"] == "symmetric"

    @abstractmethod
    def convolve(self, x: Map, kernel: np.ndarray, bias: np.ndarray, stride: int) -> Map:
        """The kernel is [out, height, width, in]; a depthwise one has one input."""

    @abstractmethod
    def relu6(self, x: Map) -> Map: ...

    @abstractmethod
    def add(self, x: Map, y: Map) -> Map: ...

    @abstractmethod
    def classify(self, x: Map, weight: np.ndarray, bias: np.ndarray) -> Map:
        """The average pool and the dense layer."""

    @abstractmethod
    def join(self, maps: list[Map]) -> Map:
        """All their values in one row, each map with its channels last."""

    def network(self, x: Map) -> Map:
        """A classifier's logits; or a detector's, followed by its box codes."""
        x = self.layer(x, "backbone.stem", 2)
        for b in range(17):
            name, stride = f"backbone.blocks.{b}", 2 if b in HALVING_BLOCKS else 1
            wide = self.layer(x, f"{name}.expand") if b > 0 else x
            y = self.layer(self.layer(wide, f"{name}.depthwise", stride), f"{name}.project")
            out, middle = self.weights[f"{name}.project.conv.weight"].shape
            keeps_shape = stride == 1 and middle == out * (6 if b > 0 else 1)
            x = self.add(x, y) if keeps_shape else y
            if b == 13:
                tap = wide
        x = self.layer(x, "backbone.last")
        if self.about["architecture"] == "ssdlite":
            return self.detect([tap, x])
        return self.classify(x, self.weights["classifier.weight"], self.weights["classifier.bias"])

    def detect(self, levels: list[Map]) -> Map:
        for e in range(4):
            thin = self.layer(levels[-1], f"extras.{e}.reduce")
            halved = self.layer(thin, f"extras.{e}.depthwise", 2)
            levels.append(self.layer(halved, f"extras.{e}.expand"))
        maps = []
        for heads in "class_heads", "box_heads":
            for k, x in enumerate(levels):
                filtered = self.layer(x, f"{heads}.{k}.depthwise")
                weight, bias = (self.weights[f"{heads}.{k}.dense.{p}"] for p in ("weight", "bias"))
                maps.append(self.convolve(filtered, weight[:, None, None], bias, 1))
        return self.join(maps)

    def layer(self, x: Map, name: str, stride: int = 1) -> Map:
        """A convolution with its batch norm folded in."""
        parts = "gamma", "beta", "running_mean", "running_variance"
        gamma, beta, mean, variance = (self.weights[f"{name}.norm.{part}"] for part in parts)
        scale = gamma / np.sqrt(variance + float(self.about["epsilon"]))
        kernel = self.weights[f"{name}.conv.weight"]
        side = 1 if kernel.ndim == 2 else 3
        kernel = kernel.reshape(len(kernel), side, side, -1) * scale[:, None, None, None]
        y = self.convolve(x, kernel, beta - scale * mean, stride)
        return y if name.endswith("project") else self.relu6(y)
