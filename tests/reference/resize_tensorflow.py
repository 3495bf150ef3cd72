"""Writes values/resize_tensorflow.json: noise as Google's three kinds of model prepare it."""

import json
from pathlib import Path

import tensorflow as tf
from noise_picture import noise_picture

resize = tf.compat.v1.image.resize_bilinear
cases = []
for old, new in [((37, 23), (4, 3)), ((3, 2), (5, 4)), ((4, 3), (4, 3)), ((50, 81), (1, 5))]:
    picture = tf.constant(noise_picture(*old)[None], tf.float32)
    inputs = {
        "detector": resize(picture, new[::-1]) * (2 / 255) - 1,
        "slim": (resize(tf.image.central_crop(picture / 255, 0.875), new[::-1]) - 0.5) * 2,
        "tfjs": resize(picture / 255, new[::-1], align_corners=True) * 2 - 1,
    }
    values = {k: [round(x, 6) for x in v.numpy().ravel().tolist()] for k, v in inputs.items()}
    cases.append({"old": old, "new": new, **values})
text = json.dumps(cases).replace("}, {", "},\n{")
(Path(__file__).parent / "values/resize_tensorflow.json").write_text(text + "\n")
