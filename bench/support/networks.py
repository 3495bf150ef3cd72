"""The networks that are timed, each as our model file and in its peers' formats."""

import hashlib
import json
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

import numpy as np
from PIL import Image
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

from .places import DATA, GLASSNET, ROOT, RUNTIMES_PYTHON, TIMM, TORCH_PYTHON, WORK, output_of

HERE = Path(__file__).parent
MAKERS = b"".join(file.read_bytes() for file in sorted(HERE.glob("export_*.py")))
MAKERS += (HERE / "wiring.py").read_bytes()
MODELS = WORK / f"models-{hashlib.sha256(MAKERS).hexdigest()[:8]}"
PERSON_GRAPH = DATA / "checkpoints/person_ssdlite/frozen_inference_graph.pb"


def kept(name: str, make: Callable[[Path], object]) -> Path:
    """A file that is slow to make, and so is kept until the exporting scripts change."""
    target = MODELS / name
    if not target.exists():
        MODELS.mkdir(exist_ok=True)
        partial = MODELS / f"partial-{name}"
        make(partial)
        partial.replace(target)
    return target


class Network:
    """A model that takes a picture of its input's size as it is, so that all see the same."""

    def __init__(self, name: str, source: Path, size: tuple[int, int] | None = None) -> None:
        with safe_open(source, "numpy") as file:
            about = file.metadata()
        steps = json.loads(about["preprocessing"])
        width, height = size or (steps["width"], steps["height"])
        about["preprocessing"] = json.dumps(steps | dict(width=width, height=height, short_side=0))
        self.title = f"{name}, {width}x{height}"
        self.stem = f"{source.stem}-{width}x{height}"
        self.is_detector = about["architecture"] == "ssdlite"
        self.model = kept(
            f"{self.stem}.safetensors", lambda to: save_file(load_file(source), to, about)
        )
        photo = Image.open(ROOT / "examples/photos/chelsea.png").convert("RGB")
        photo = photo.resize((width, height))
        self.photo = kept(f"{width}x{height}.png", photo.save)
        pixels = np.asarray(photo)[None] / 255
        self.input = ((pixels - steps["mean"]) / steps["deviation"]).astype(np.float32)

    def file(self, kind: str) -> Path:
        def export(script: str, source: Path, *more: Path) -> Path:
            return kept(
                f"{self.stem}.{kind}",
                lambda to: output_of(RUNTIMES_PYTHON, HERE / script, source, to, *more),
            )

        if kind == "onnx":
            return export("export_onnx.py", self.model)
        if kind == "ncnn":
            return export("export_ncnn.py", self.file("onnx"))
        if kind == "tflite":
            return export("export_litert.py", self.model)
        calibration = kept(f"{self.stem}.npy", lambda to: np.save(to, self.input))
        return export("export_litert.py", self.model, calibration)

    @cached_property
    def our_logs(self) -> np.ndarray:
        """The logarithm of every class's score, or of a detector's best."""
        words = [self.photo, "--model", self.model, "--json"]
        if self.is_detector:
            answer = json.loads(output_of(GLASSNET, "detect", *words, "--min-score", 0))
            return np.log([answer["detections"][0]["score"]])
        guesses = json.loads(output_of(GLASSNET, "classify", *words, "--top", 1000))["classes"]
        return np.log([guess["score"] for guess in sorted(guesses, key=lambda g: g["index"])])

    def distance(self, output: np.ndarray) -> float:
        """How far a peer's scores are from ours, as the mean difference of their logarithms."""
        logits = output.ravel().astype(np.float64)
        logs = logits - np.logaddexp.reduce(logits)
        if self.is_detector:  # an anchor has two logits, the background's first, and four codes
            logs = -np.logaddexp(0, -logits[1 : logits.size // 3 : 2].max())
        return float(np.abs(logs - self.our_logs).mean())


def converted(name: str, source: Path, *options: object) -> Path:
    return kept(
        f"{name}.safetensors", lambda to: output_of(GLASSNET, "convert", source, "-o", to, *options)
    )


def untrained(name: str, classes: int) -> Path:
    """Random weights as timm saves them."""
    script = HERE / "untrained_with_torch.py"
    return kept(
        f"timm-{name}-{classes}.safetensors",
        lambda to: output_of(TORCH_PYTHON, script, name, classes, to),
    )


def classifier(width: float = 1.0, size: tuple[int, int] | None = None) -> Network:
    """With timm's weights at width 1, and random ones at the others."""
    name = f"mobilenetv2_{round(100 * width):03}"
    source = TIMM / "model.safetensors" if width == 1 else untrained(name, 1000)
    return Network(f"MobileNetV2 {width}", converted(name, source, "--like", "mobilenet_v2"), size)


def person_detector() -> Path:
    labels = kept("person.txt", lambda to: to.write_text("person\n"))
    return converted("person_ssdlite", PERSON_GRAPH, "--labels", labels)


def main_networks() -> list[Network]:
    if PERSON_GRAPH.exists():
        return [classifier(), Network("SSDLite, one class", person_detector())]
    print(f"\nSSDLite is left out: it needs {PERSON_GRAPH}.")
    return [classifier()]
