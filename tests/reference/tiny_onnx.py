"""Writes values/graphs/classifier.onnx: a whole MobileNetV2 in 6 kB, for tests to damage.

Every thin layer has 8 channels, and the graph computes its weights. Its first and last
nodes have the habits of several exporters. Run it with the torch environment's Python.
"""

from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

nodes, constants = [], {}


def node(name, op, *inputs, **attributes):
    nodes.append(helper.make_node(op, inputs, [name], **attributes))
    return name


def constant(name, values, kind=np.int64):
    constants[name] = numpy_helper.from_array(np.array(values, kind), name)
    return name


def weights(*shape):
    name = "x".join(map(str, shape))
    if f"s{name}" not in constants:
        value = helper.make_tensor("", TensorProto.FLOAT, [1], [0.125])
        node(name, "ConstantOfShape", constant(f"s{name}", shape), value=value)
    return name


def relu6(x):
    return node(f"{x}r", "Clip", x, "zero", "six")


constant("zero", 0, np.float32)
node("six", "Constant", value_float=6.0)
x = node("float", "Cast", "picture", to=TensorProto.FLOAT)
x = node("scaled", "Div", x, node("grey", "Cast", constant("half", [127.5] * 3, np.float16), to=1))
x = node("centred", "Sub", x, constant("one", 1, np.float32))
backwards = constant("backwards", [0, 1, 1, 0, 0, 0, 0, 0])
last, end = constant("last", [-1]), constant("end", [-(2**63)])
x = node("padded", "Pad", x, node("pads", "Slice", backwards, last, end, "", last))
x = node("planes", "Transpose", x, perm=[0, 3, 1, 2])
x = node("stem", "Conv", x, weights(8, 3, 3, 3), strides=[2, 2])
x = relu6(node("norm", "BatchNormalization", x, *[weights(8)] * 4, epsilon=0.001))
for b in range(17):
    wide, stride = 48 if b else 8, 2 if b in (1, 3, 6, 13) else 1
    y = relu6(node(f"e{b}", "Conv", x, weights(48, 8, 1, 1))) if b else x
    window = {"group": wide, "strides": [stride] * 2, "auto_pad": "SAME_UPPER"}
    y = relu6(node(f"d{b}", "Conv", y, weights(wide, 1, 3, 3), **window))
    y = node(f"p{b}", "Conv", y, weights(8, wide, 1, 1), weights(8))
    x = node(f"a{b}", "Add", x, y) if stride == 1 else y
x = relu6(node("top", "Conv", x, weights(1280, 8, 1, 1)))
batch = node("batch", "Gather", node("shape", "Shape", x), constant("first", 0))
rows = node("rows", "Concat", node("n", "Unsqueeze", batch, last), last, axis=0)
x = node("flat", "Reshape", node("pool", "AveragePool", x, kernel_shape=[2, 2]), rows)
x = node("dense", "MatMul", node("dropout", "Dropout", x), weights(1280, 3))
node("scores", "Softmax", node("logits", "Add", x, weights(3)))

graph = helper.make_graph(
    nodes,
    "tiny",
    [helper.make_tensor_value_info("picture", TensorProto.UINT8, ["n", 64, 64, 3])],
    [helper.make_tensor_value_info("scores", TensorProto.FLOAT, ["n", 3])],
    constants.values(),
)
model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=7)
onnx.checker.check_model(model, full_check=True)
onnx.save(model, Path(__file__).parent / "values/graphs/classifier.onnx")
