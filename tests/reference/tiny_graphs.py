"""Writes values/graphs/*.pb: networks of width 0.25 whose settings are all unusual.

Each weight tensor repeats one number, so the files are small. Run it with TensorFlow's Python.
"""

from pathlib import Path

import numpy as np
import tensorflow as tf

tf1 = tf.compat.v1
STAGES = [(8, 1, 1), (8, 2, 2), (8, 3, 2), (16, 4, 2), (24, 3, 1), (40, 3, 2), (80, 1, 1)]


def convolve(x, name, out=None, size=1, stride=1):
    """Depthwise if there is no `out`."""
    operation = tf.nn.conv2d if out else tf1.nn.depthwise_conv2d_native
    weight = tf.constant(0.1, shape=[size, size, x.shape[3], out or 1], name=f"{name}/w")
    return operation(x, weight, [1, stride, stride, 1], "SAME", name=name)


def layer(x, name, out=None, size=1, stride=1, relu6=True):
    x = tf.add(convolve(x, name, out, size, stride), 0.5, f"{name}/add")
    return tf.nn.relu6(x, f"{name}/relu") if relu6 else x


def backbone(x):
    x = convolve(x, "stem", 8, 3, 2)
    gamma, beta, mean, variance = ([value] * 8 for value in [2.0, 3.0, 4.0, 5.0])
    x = tf1.nn.fused_batch_norm(x, gamma, beta, mean, variance, 0.002, "NHWC", False, "norm")[0]
    x = tf.nn.relu6(x, "stem/relu")
    blocks = [(out, 1 if i else stride) for out, count, stride in STAGES for i in range(count)]
    wides = []
    for b, (out, stride) in enumerate(blocks):
        wides.append(layer(x, f"e{b}", 6 * x.shape[3]) if b else x)
        y = layer(layer(wides[b], f"d{b}", None, 3, stride), f"p{b}", out, relu6=False)
        x = tf.add(x, y, f"sum{b}") if stride == 1 and x.shape[3] == out else y
    return wides[13], layer(x, "last", 1280)


def classifier():
    pictures = tf1.placeholder(tf.float32, [None, 64, 96, 3], "input")
    features = backbone((pictures - [0.4, 0.5, 0.6]) / [0.2, 0.25, 0.5])[1]
    pooled = tf.nn.avg_pool2d(features, [2, 3], 1, "VALID", name="pool")
    tf.nn.softmax(tf.squeeze(layer(pooled, "logits", 1001, relu6=False), [1, 2]), name="scores")


def detector():
    """Three classes. Level k has two shapes of scale (k + 1) / 8, with ratios 1 and 4."""
    pictures = tf.cast(tf1.placeholder(tf.uint8, [None, None, None, 3], "input"), tf.float32)
    pictures = tf1.image.resize_bilinear(pictures, [64, 96], align_corners=True, name="resize")
    levels = list(backbone(pictures / 255))
    for e, out in enumerate([128, 64, 64, 32]):
        x = layer(layer(levels[-1], f"r{e}", out // 2), f"h{e}", None, 3, 2)
        levels.append(layer(x, f"x{e}", out))

    def heads(name):
        thin = [layer(x, f"{name}{k}/d", None, 3) for k, x in enumerate(levels)]
        rows = [tf.reshape(convolve(x, f"{name}{k}", 8), [1, -1, 4]) for k, x in enumerate(thin)]
        return tf.concat(rows, 1, name)

    tf.slice(tf.sigmoid(heads("classes"), "sigmoid"), [0, 0, 1], [-1, -1, -1], "scores")
    anchors = [
        [(r + 0.5) / x.shape[1], (c + 0.5) / x.shape[2], (k + 1) / 8 / root, (k + 1) / 12 * root]
        for k, x in enumerate(levels)
        for r, c in np.ndindex(*x.shape[1:3])
        for root in [1, 2]
    ]
    y, x, h, w = tf.unstack(tf.constant(anchors, name="anchors"), axis=1)
    ty, tx, th, tw = tf.unstack(tf.transpose(tf.reshape(heads("boxes"), [-1, 4])), 4)
    y, x, h, w = y + ty / 8 * h, x + tx / 9 * w, tf.exp(th / 4) * h, tf.exp(tw / 6) * w
    tf.stack([y - h / 2, x - w / 2, y + h / 2, x + w / 2], name="corners")


for build in [classifier, detector]:
    with tf.Graph().as_default() as graph:
        build()
    path = Path(__file__).parent / f"values/graphs/{build.__name__}.pb"
    path.write_bytes(graph.as_graph_def().SerializeToString())
