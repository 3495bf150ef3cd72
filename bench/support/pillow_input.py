"""timm's preprocessing, as a Python user in a hurry would write it."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

DEVIATION = np.array([0.229, 0.224, 0.225], np.float32)
SCALE = np.tile(1 / (255 * DEVIATION), 224)  # for whole rows, which NumPy does much faster
SHIFT = np.tile(-np.array([0.485, 0.456, 0.406], np.float32) / DEVIATION, 224)


def pillow_input(file: Path, draft: bool = False) -> np.ndarray:
    """[1, 224, 224, 3]. A draft decodes a large JPEG at a smaller scale, so its pixels differ."""
    picture: Image.Image = Image.open(file)
    if draft:
        picture.draft("RGB", (256, 256))
    ImageOps.exif_transpose(picture, in_place=True)
    picture = picture if picture.mode == "RGB" else picture.convert("RGB")
    resized = [256 * side // min(picture.size) for side in picture.size]
    left, top = (round((side - 224) / 2) for side in resized)
    across, down = picture.width / resized[0], picture.height / resized[1]
    crop = (left * across, top * down, (left + 224) * across, (top + 224) * down)
    picture = picture.resize((224, 224), Image.Resampling.BICUBIC, crop)
    rows = np.asarray(picture).reshape(224, -1) * SCALE
    rows += SHIFT
    return rows.reshape(1, 224, 224, 3)
