"""The seeded picture that `noise_picture` in tests/support/pictures.hpp also makes."""

import numpy as np


def noise_picture(width, height):
    i = np.arange(1, 3 * width * height + 1, dtype=np.uint32) * np.uint32(2654435761)
    mixed = (i ^ (i >> 15)) * np.uint32(2246822519)
    return (mixed >> 24).astype(np.uint8).reshape(height, width, 3)
