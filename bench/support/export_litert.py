"""Usage: export_litert.py MODEL OUTPUT [INPUT]

Writes a glassnet model's network for LiteRT: in fp32, or in int8 calibrated on INPUT, a .npy file.
"""

import sys
from pathlib import Path

import numpy as np
import tensorflow as tf
from wiring import Wiring


class Graph(Wiring[tf.Tensor]):
    def convolve(
        self, x: tf.Tensor, kernel: np.ndarray, bias: np.ndarray, stride: int
    ) -> tf.Tensor:
        padding, strides = "SAME", [1, stride, stride, 1]
        if stride == 2 and self.pads_all_round:  # XNNPACK merges this into the convolution
            x, padding = tf.pad(x, [[0, 0], [1, 1], [1, 1], [0, 0]]), "VALID"
        if kernel.shape[3] == 1:
            return tf.nn.depthwise_conv2d(x, kernel.transpose(1, 2, 0, 3), strides, padding) + bias
        return tf.nn.conv2d(x, kernel.transpose(1, 2, 3, 0), strides, padding) + bias

    def relu6(self, x: tf.Tensor) -> tf.Tensor:
        return tf.nn.relu6(x)

    def add(self, x: tf.Tensor, y: tf.Tensor) -> tf.Tensor:
        return x + y

    def classify(self, x: tf.Tensor, weight: np.ndarray, bias: np.ndarray) -> tf.Tensor:
        return tf.reduce_mean(x, [1, 2]) @ weight.T + bias

    def join(self, maps: list[tf.Tensor]) -> tf.Tensor:
        return tf.concat([tf.reshape(x, [1, -1]) for x in maps], 1)


graph = Graph(Path(sys.argv[1]))
picture = tf.TensorSpec([1, graph.height, graph.width, 3])
network = tf.function(graph.network, autograph=False).get_concrete_function(picture)
converter = tf.lite.TFLiteConverter.from_concrete_functions([network])
if len(sys.argv) > 3:
    converter.optimizations = [tf.lite.Optimize.DEFAULT]
    converter.target_spec.supported_ops = [tf.lite.OpsSet.TFLITE_BUILTINS_INT8]
    converter.representative_dataset = lambda: [[np.load(sys.argv[3])]]
Path(sys.argv[2]).write_bytes(converter.convert())
