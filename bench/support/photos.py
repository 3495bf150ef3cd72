"""Test photos of any size."""

from pathlib import Path

import numpy as np
from PIL import Image

from .places import SAMPLE_PHOTO


def photo(path: Path, width: int, height: int) -> Path:
    """The sample photo at this size, with a sensor's grain, without which it decodes too easily."""
    if not path.exists():
        pixels = np.asarray(Image.open(SAMPLE_PHOTO).convert("RGB").resize((width, height)))
        grain = np.random.default_rng(0).integers(-6, 7, (height, width, 1), np.int16)
        path.parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray((pixels + grain).clip(0, 255).astype(np.uint8)).save(path, quality=92)
    return path
