"""What others offer for the jobs of bench/features.cpp, at the usual size and on one thread."""

import contextlib
import io
from collections.abc import Callable

import cv2
import numpy as np
from PIL import Image
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from .places import SAMPLE_PHOTO

cv2.setNumThreads(1)
random = np.random.default_rng(1)
photo = Image.open(SAMPLE_PHOTO).convert("RGB").resize((640, 480))
pixels = np.asarray(photo)
grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
plane, mask = grey.astype(np.float32), (grey >= 128).astype(np.uint8)
later = np.ascontiguousarray(plane[:, ::-1])
square, sharpen = np.ones((3, 3), np.uint8), np.array([[0, -1, 0], [-1, 5, -1], [0, -1, 0.0]])
examples = random.random((1000, 1280), np.float32)


def regions(on: np.ndarray) -> object:
    return cv2.connectedComponentsWithStats(on, connectivity=4)


def motion() -> object:
    return regions(cv2.dilate((cv2.absdiff(plane, later) >= 18).view(np.uint8), square))


def sobel() -> object:
    return cv2.magnitude(cv2.Sobel(plane, -1, 1, 0), cv2.Sobel(plane, -1, 0, 1))


def coco_evaluation() -> Callable[[], None]:
    truths: list[dict] = []
    found = []
    for picture in range(500):
        for t, side in enumerate(random.uniform(10, 200, 7).tolist()):
            where = {"image_id": picture, "category_id": int(random.integers(80))}
            box = {"bbox": [60 * t, 0, side, side], "area": side * side, "iscrowd": 0}
            truths.append(where | box | {"id": len(truths) + 1})
            for score, y in random.random((14 + (t < 2), 2)).tolist():
                found.append(where | {"bbox": [60 * t, 100 * y, side, side], "score": score})
    coco = COCO()
    coco.dataset = {"info": {}, "annotations": truths, "images": [{"id": i} for i in range(500)]}
    coco.dataset["categories"] = [{"id": c} for c in range(80)]
    with contextlib.redirect_stdout(None):
        coco.createIndex()
        answers = coco.loadRes(found)

    def evaluate() -> None:
        with contextlib.redirect_stdout(None):
            evaluation = COCOeval(coco, answers, "bbox")
            evaluation.evaluate()
            evaluation.accumulate()

    return evaluate


PEERS: dict[str, tuple[str, Callable[[], object]]] = {
    "luma": ("OpenCV", lambda: cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)),
    "pixelate": ("Pillow", lambda: photo.reduce(8).resize(photo.size, Image.Resampling.NEAREST)),
    "otsu": ("OpenCV", lambda: cv2.threshold(grey, 0, 1, cv2.THRESH_OTSU)),
    "convolve": ("OpenCV", lambda: cv2.filter2D(plane, -1, sharpen)),
    "sobel": ("OpenCV", sobel),
    "dilate": ("OpenCV", lambda: cv2.dilate(mask, square)),
    "find_regions": ("OpenCV", lambda: regions(mask)),
    "find_motion": ("OpenCV", motion),
    "resize": ("Pillow", lambda: photo.resize((300, 300), Image.Resampling.BICUBIC)),
    "to_png": ("Pillow", lambda: photo.save(io.BytesIO(), "PNG", compress_level=0)),
    "neighbours": ("NumPy", lambda: np.argpartition(np.einsum("ni,i", examples, examples[0]), -5)),
    "coco_evaluation": ("pycocotools", coco_evaluation()),
}
