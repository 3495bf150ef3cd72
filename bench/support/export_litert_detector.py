"""Usage: export_litert_detector.py FROZEN_GRAPH OUTPUT.

Writes an SSDLite graph's network for LiteRT: from the resized picture to box codes and logits.
"""

import sys
from pathlib import Path

import tensorflow as tf

converter = tf.compat.v1.lite.TFLiteConverter.from_frozen_graph(
    sys.argv[1],
    input_arrays=["Preprocessor/sub"],
    output_arrays=["concat", "concat_1"],
    input_shapes={"Preprocessor/sub": [1, 300, 300, 3]},
)
Path(sys.argv[2]).write_bytes(converter.convert())
