"""Writes values/resize_pillow.json: CRC-32s of what Pillow, torchvision and timm make of noise."""

import json
import random
import zlib
from pathlib import Path

import numpy as np
from noise_picture import noise_picture
from PIL import Image
from timm.data import create_transform
from torchvision.models import MobileNet_V2_Weights

rng = random.Random(1)
FILTERS = [Image.Resampling.BILINEAR, Image.Resampling.BICUBIC]


def resize_case(old, new, boxed):
    box = [0, 0, *old]
    if boxed:
        start = [rng.randrange(4 * n) / 8 for n in old]
        box = start + [n - rng.randrange(3 * n) / 7 for n in old]
    picture = Image.fromarray(noise_picture(*old))
    sums = [zlib.crc32(picture.resize(new, kind, box).tobytes()) for kind in FILTERS]
    return {"old": old, "new": new, "box": box, "bilinear": sums[0], "bicubic": sums[1]}


def cropped(picture, size, corner):
    picture = picture.resize(size, Image.Resampling.BILINEAR)
    left, top = (corner(n) for n in size)
    return zlib.crc32(picture.crop((left, top, left + 224, top + 224)).tobytes())


def preprocess_case(size):
    """The first three are the libraries' own floats. The last two follow their sources' steps."""
    picture = Image.fromarray(noise_picture(*size))
    case = {"size": size}
    for name, transform in {
        "timm": create_transform(224, interpolation="bicubic", crop_pct=0.875),
        "torchvision_v1": MobileNet_V2_Weights.IMAGENET1K_V1.transforms(),
        "torchvision_v2": MobileNet_V2_Weights.IMAGENET1K_V2.transforms(),
    }.items():
        case[name] = zlib.crc32(np.ascontiguousarray(transform(picture).permute(1, 2, 0)))
    truncated = [int(256 * n / min(size)) for n in size]
    case["transformers"] = cropped(picture, truncated, lambda n: (n - 224) // 2)
    rounded = [round(256 / min(size) * n) for n in size]
    case["onnx_zoo"] = cropped(picture, rounded, lambda n: n // 2 - 112)
    return case


def sizes(most):
    return [rng.randint(1, most), rng.randint(1, most)]


awkward = [([1, 1], [5, 3]), ([9, 7], [1, 1]), ([20, 30], [20, 30]), ([20, 30], [20, 11])]
awkward += [([3, 900], [7, 40]), ([3, 300], [7, 40]), ([900, 3], [40, 7]), ([640, 480], [33, 25])]
pairs = awkward + [(sizes(120), sizes(80)) for _ in range(40)]
photos = [[224, 224], [256, 259], [263, 256], [640, 480], [1, 1], [2, 150], [97, 3]]
cases = {
    "resize": [resize_case(old, new, boxed) for old, new in pairs for boxed in (False, True)],
    "preprocess": [preprocess_case(size) for size in photos + [sizes(500) for _ in range(8)]],
}
text = json.dumps(cases).replace("}, {", "},\n{")
(Path(__file__).parent / "values/resize_pillow.json").write_text(text + "\n")
