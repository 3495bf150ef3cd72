"""Usage: export_litert.py WEIGHTS OUTPUT. Writes timm's MobileNetV2 for LiteRT."""

import sys
from pathlib import Path

import numpy as np
import tensorflow as tf
from safetensors.numpy import load_file

weights = load_file(sys.argv[1])
STAGES = [(2, 2), (3, 2), (4, 2), (3, 1), (3, 2), (1, 1)]  # after the first: blocks, stride


def convolve(x: tf.Tensor, conv: str, norm: str, stride: int = 1) -> tf.Tensor:
    """A convolution with its batch norm folded in."""
    scale = weights[f"{norm}.weight"] / np.sqrt(weights[f"{norm}.running_var"] + 1e-5)
    bias = weights[f"{norm}.bias"] - scale * weights[f"{norm}.running_mean"]
    kernel = weights[f"{conv}.weight"] * scale[:, None, None, None]
    padding, strides = "SAME", [1, stride, stride, 1]
    if stride == 2:  # PyTorch pads all round; XNNPACK merges this into the convolution
        x, padding = tf.pad(x, [[0, 0], [1, 1], [1, 1], [0, 0]]), "VALID"
    if conv.endswith("dw"):
        return tf.nn.depthwise_conv2d(x, kernel.transpose(2, 3, 0, 1), strides, padding) + bias
    return tf.nn.conv2d(x, kernel.transpose(2, 3, 1, 0), strides, padding) + bias


@tf.function(input_signature=[tf.TensorSpec([1, 224, 224, 3])], autograph=False)
def network(x: tf.Tensor) -> tf.Tensor:
    x = tf.nn.relu6(convolve(x, "conv_stem", "bn1", 2))
    x = tf.nn.relu6(convolve(x, "blocks.0.0.conv_dw", "blocks.0.0.bn1"))
    x = convolve(x, "blocks.0.0.conv_pw", "blocks.0.0.bn2")
    for stage, (blocks, stride) in enumerate(STAGES, start=1):
        for i in range(blocks):
            name = f"blocks.{stage}.{i}"
            y = tf.nn.relu6(convolve(x, f"{name}.conv_pw", f"{name}.bn1"))
            y = tf.nn.relu6(convolve(y, f"{name}.conv_dw", f"{name}.bn2", 1 if i else stride))
            y = convolve(y, f"{name}.conv_pwl", f"{name}.bn3")
            x = x + y if i else y
    x = tf.reduce_mean(tf.nn.relu6(convolve(x, "conv_head", "bn2")), [1, 2])
    return x @ weights["classifier.weight"].T + weights["classifier.bias"]


converter = tf.lite.TFLiteConverter.from_concrete_functions([network.get_concrete_function()])
Path(sys.argv[2]).write_bytes(converter.convert())
