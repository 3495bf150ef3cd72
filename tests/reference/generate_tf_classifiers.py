"""MobileNetV2 in each of the forms that Google publishes, with TensorFlow's answers."""

import base64
import json
import sys
from pathlib import Path

import keras
import numpy as np
import tensorflow as tf
import tensorflow_graphs as graphs
from google.protobuf import json_format
from safetensors.numpy import load_file, save_file
from tensorflow.python.framework.convert_to_constants import convert_variables_to_constants_v2

tf1 = tf.compat.v1
data, timm_folder, out = Path(sys.argv[1]), Path(sys.argv[2]), Path(sys.argv[3]) / "tensorflow"
out.mkdir(parents=True, exist_ok=True)
coffee = graphs.read_picture(data / "photos/coffee.png")
answers = {}


def answer(graph_def, output, size, low=0):
    """For the whole photo, resized as TensorFlow.js's MobileNet does, from `low` to 1."""
    picture = tf1.image.resize_bilinear(coffee, [size, size], align_corners=True).numpy() / 255
    placeholder = next(node.name for node in graph_def.node if node.op == "Placeholder")
    feed = {f"{placeholder}:0": picture * (1 - low) + low}
    return graphs.session(graph_def).run(f"{output}:0", feed).reshape(1, -1)


def quantised(entry, values, dtype):
    """Returns the stored numbers and what they stand for."""
    if dtype == "float16":
        entry["quantization"] = {"dtype": dtype, "original_dtype": "float32"}
        return values.astype(dtype), values.astype(dtype).astype(np.float32)
    least, scale = float(values.min()), float(np.ptp(values)) / np.iinfo(dtype).max or 1
    entry["quantization"] = {"dtype": dtype, "min": least, "scale": scale}
    stored = np.round((values - least) / scale).astype(dtype)
    return stored, (stored * scale + least).astype(np.float32)


def fuse_depthwise(model):
    """As later converters do: the filter, its bias and its ReLU6 become one node."""
    nodes = {node["name"]: node for node in model["modelTopology"]["node"]}
    fused = [base64.b64encode(op).decode() for op in [b"BiasAdd", b"Relu6"]]
    for node in [node for node in nodes.values() if node["op"] == "Relu6"]:
        bias = nodes.pop(node["input"][0])
        depthwise = nodes.pop(bias["input"][0])
        node["op"] = "FusedDepthwiseConv2dNative"
        node["input"] = depthwise["input"] + bias["input"][1:]
        node["attr"] = depthwise["attr"] | {"fused_ops": {"list": {"s": fused}}}
    model["modelTopology"]["node"] = list(nodes.values())


def hub_feature_extractor():
    folder = data / "checkpoints/mobilenet_v2_035_tfjs"
    model = json.loads((folder / "model.json").read_text())
    weights = graphs.split_weights(model, (folder / "group1-shard1of1.bin").read_bytes())
    output = "module_apply_default/MobilenetV2/Logits/AvgPool"
    answers["hub"] = answer(graphs.runnable(model, weights), output, 128)

    content = b""
    for i, entry in enumerate(graphs.manifest(model)):
        dtype = ["uint16", "float16", "uint16", "uint8"][i % 4]
        stored, weights[entry["name"]] = quantised(entry, weights[entry["name"]], dtype)
        content += stored.tobytes()
    answers["quantised"] = answer(graphs.runnable(model, weights), output, 128)
    fuse_depthwise(model)
    graphs.write_tfjs(out / "quantised", model, content)


def google_network(x, normalise):
    """With timm's numbers, and a first logit that would win if it were not dropped."""
    timm = load_file(timm_folder / "model.safetensors")

    def layer(x, conv, norm, stride=1, relu6=True):
        depthwise = conv.endswith("conv_dw")
        weight = timm[f"{conv}.weight"].transpose((2, 3, 0, 1) if depthwise else (2, 3, 1, 0))
        operation = tf1.nn.depthwise_conv2d_native if depthwise else tf.nn.conv2d
        leaves = ["weight", "bias", "running_mean", "running_var"]
        x = normalise(
            lambda scale: operation(x, weight * scale, [1, stride, stride, 1], "SAME"),
            depthwise,
            *(timm[f"{norm}.{leaf}"] for leaf in leaves),
        )
        return tf.nn.relu6(x) if relu6 else tf.identity(x)

    x = layer(x, "conv_stem", "bn1", 2)
    x = layer(x, "blocks.0.0.conv_dw", "blocks.0.0.bn1")
    x = layer(x, "blocks.0.0.conv_pw", "blocks.0.0.bn2", relu6=False)
    for stage, (count, stride) in enumerate([(2, 2), (3, 2), (4, 2), (3, 1), (3, 2), (1, 1)], 1):
        for i in range(count):
            block = f"blocks.{stage}.{i}"
            y = layer(x, f"{block}.conv_pw", f"{block}.bn1")
            y = layer(y, f"{block}.conv_dw", f"{block}.bn2", 1 if i else stride)
            y = layer(y, f"{block}.conv_pwl", f"{block}.bn3", relu6=False)
            x = tf.raw_ops.Add(x=y, y=x) if i else y
    x = tf.identity(tf.nn.avg_pool2d(layer(x, "conv_head", "bn2"), 7, 1, "VALID"))
    weight = np.pad(timm["classifier.weight"].T, [(0, 0), (1, 0)])[None, None]
    bias = np.pad(timm["classifier.bias"], (1, 0), constant_values=50)
    x = tf.nn.bias_add(tf.nn.conv2d(x, weight, 1, "SAME"), bias)
    return tf.identity(tf.squeeze(x, [1, 2]), "logits")


def slim_frozen_graph():
    def normalise(convolve, _, gamma, beta, mean, variance):
        statistics = {"mean": mean, "variance": variance, "epsilon": 1e-3, "is_training": False}
        return tf.raw_ops.FusedBatchNorm(x=convolve(1), scale=gamma, offset=beta, **statistics)[0]

    with tf.Graph().as_default() as graph:
        logits = google_network(tf1.placeholder(tf.float32, [None, 224, 224, 3]), normalise)
        tf.reshape(tf.nn.softmax(tf.reshape(logits, [-1, 1001])), tf.shape(logits))
    (out / "slim.pb").write_bytes(graph.as_graph_def().SerializeToString())
    answers["slim"] = answer(graph.as_graph_def(), "logits", 224, low=-1)[:, 1:]


def tfjs_of_2018():
    """Scales are folded into ordinary convolutions, and stand apart after depthwise ones."""

    def normalise(convolve, depthwise, gamma, beta, mean, variance):
        scale = gamma / np.sqrt(variance + np.float32(1e-3))
        scaled = convolve(1) * scale if depthwise else convolve(scale)
        return tf.raw_ops.Add(x=scaled, y=beta - mean * scale)

    with tf.Graph().as_default() as graph:
        google_network(tf1.placeholder(tf.float32, [None, 224, 224, 3]) * 2 - 1, normalise)
    graph_def = graph.as_graph_def()
    answers["tfjs_2018"] = answer(graph_def, "logits", 224)[:, 1:]

    weights = dict(reversed(graphs.constants(graph_def).items()))
    content = b"".join(values.tobytes() for values in weights.values())
    assert len(content) == 13_984_940  # as the published shards
    for node in graph_def.node:
        if node.op == "Const":
            node.attr["value"].tensor.ClearField("tensor_content")
    entries = [{"name": n, "shape": v.shape, "dtype": "float32"} for n, v in weights.items()]
    paths = [f"group1-shard{i}of4" for i in range(1, 5)]
    model = {
        "modelTopology": json_format.MessageToDict(graph_def, use_integers_for_enums=True),
        "weightsManifest": [{"paths": paths, "weights": entries}],
    }
    graphs.write_tfjs(out / "tfjs_2018", model, content)


def keras_frozen_graph():
    """Keras pads in nodes of its own, and ends in a mean and a matrix product."""
    keras.utils.set_random_seed(1)
    network = keras.applications.MobileNetV2(
        (96, 96, 3), alpha=0.75, weights=None, classes=3, classifier_activation=None
    )
    for layer in network.layers:
        layer.momentum = 0.0  # one batch gives statistics that keep the signal alive
    crops = tf.reshape(tf.image.resize(coffee, [384, 96]), [4, 96, 96, 3])
    network(crops / 127.5 - 1, training=True)
    function = tf.function(lambda x: network(x), autograph=False)
    frozen = convert_variables_to_constants_v2(
        function.get_concrete_function(tf.TensorSpec([None, 96, 96, 3]))
    )
    graph_def = frozen.graph.as_graph_def()
    (out / "keras.pb").write_bytes(graph_def.SerializeToString())
    answers["keras"] = answer(graph_def, frozen.outputs[0].op.name, 96, low=-1)


hub_feature_extractor()
slim_frozen_graph()
tfjs_of_2018()
keras_frozen_graph()
save_file(answers, out / "classifiers.safetensors")
