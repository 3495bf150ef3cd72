"""Running TensorFlow graphs, and reading and writing them as TensorFlow.js does."""

import base64
import json
import math

import numpy as np
import tensorflow as tf
from google.protobuf import json_format
from PIL import Image

tf1 = tf.compat.v1
SHARD_BYTES = 4 * 1024 * 1024


def read_picture(path):
    return np.asarray(Image.open(path).convert("RGB"))[None]


def session(graph_def):
    graph = tf.Graph()
    with graph.as_default():
        tf1.import_graph_def(graph_def, name="")
    config = tf1.ConfigProto(intra_op_parallelism_threads=1, inter_op_parallelism_threads=1)
    config.graph_options.rewrite_options.disable_meta_optimizer = True
    config.graph_options.optimizer_options.opt_level = tf1.OptimizerOptions.L0
    return tf1.Session(graph=graph, config=config)


def constants(graph_def):
    nodes = (node for node in graph_def.node if node.op == "Const")
    return {node.name: tf.make_ndarray(node.attr["value"].tensor) for node in nodes}


def make_constant(node, value):
    node.op = "Const"
    node.ClearField("attr")
    node.attr["value"].tensor.CopyFrom(tf.make_tensor_proto(value))
    node.attr["dtype"].type = node.attr["value"].tensor.dtype


def manifest(model):
    return [entry for group in model["weightsManifest"] for entry in group["weights"]]


def split_weights(model, content):
    """The constants in a model's joined shards, which must not be quantised."""
    weights, start = {}, 0
    for entry in manifest(model):
        values = np.frombuffer(content, entry["dtype"], math.prod(entry["shape"]), start)
        weights[entry["name"]] = values.reshape(entry["shape"])
        start += values.nbytes
    return weights


def runnable(model, weights):
    """A TensorFlow.js model's graph with its constants put back and its fused nodes taken apart."""
    graph_def = tf1.GraphDef()
    for source in json.loads(json.dumps(model["modelTopology"]["node"])):
        for attribute in source.get("attr", {}).values():
            if isinstance(attribute.get("s"), list):
                attribute["s"] = base64.b64encode(bytes(attribute["s"])).decode()
        node = json_format.ParseDict(source, graph_def.node.add())
        if node.op == "Const":
            make_constant(node, weights[node.name])
        if node.op == "_FusedConv2D":
            name, bias = node.name, [node.input.pop()]
            fused = [op.decode() for op in node.attr["fused_ops"].list.s]
            for key in ["fused_ops", "num_args", "epsilon"]:
                del node.attr[key]
            node.op = "Conv2D"
            for op in fused:
                node.name = f"{name}/before_{op}"
                node = graph_def.node.add(name=name, op=op, input=[node.name, *bias])
                node.attr["T"].type = tf.float32.as_datatype_enum
                bias = []
    return graph_def


def write_tfjs(folder, model, content):
    """Cuts `content` into the shards that the model lists."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "model.json").write_text(json.dumps(model))
    for i, name in enumerate(model["weightsManifest"][0]["paths"]):
        (folder / name).write_bytes(content[i * SHARD_BYTES : (i + 1) * SHARD_BYTES])
