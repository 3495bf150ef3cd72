"""Usage: export_onnx.py MODEL OUTPUT. Writes a glassnet model's network as ONNX."""

import sys
from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper
from wiring import Wiring


class Graph(Wiring[str]):
    def __init__(self, model: Path) -> None:
        super().__init__(model)
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []
        self.sizes = {"input": np.array([self.height, self.width])}

    def node(self, kind: str, *inputs: str | np.ndarray, **attributes: object) -> str:
        names = [given if isinstance(given, str) else self.constant(given) for given in inputs]
        output = f"{kind}{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [output], output, None, None, **attributes))
        self.sizes[output] = self.sizes[names[0]]
        return output

    def constant(self, values: np.ndarray) -> str:
        self.constants.append(numpy_helper.from_array(values, f"constant{len(self.constants)}"))
        return str(self.constants[-1].name)

    def convolve(self, x: str, kernel: np.ndarray, bias: np.ndarray, stride: int) -> str:
        out, side, _, inputs = kernel.shape
        size = -(-self.sizes[x] // stride)
        both = np.full(2, side - 1)
        if not self.pads_all_round:
            both = (size - 1) * stride + side - self.sizes[x]
        y = self.node(
            "Conv",
            x,
            kernel.transpose(0, 3, 1, 2),
            bias,
            group=out if inputs == 1 else 1,
            kernel_shape=[side, side],
            strides=[stride, stride],
            dilations=[1, 1],
            pads=[*(both // 2).tolist(), *(both - both // 2).tolist()],
        )
        self.sizes[y] = size
        return y

    def relu6(self, x: str) -> str:
        return self.node("Clip", x, np.array(0, np.float32), np.array(6, np.float32))

    def add(self, x: str, y: str) -> str:
        return self.node("Add", x, y)

    def classify(self, x: str, weight: np.ndarray, bias: np.ndarray) -> str:
        pooled = self.node("Flatten", self.node("GlobalAveragePool", x), axis=1)
        return self.node("Gemm", pooled, weight, bias, alpha=1.0, beta=1.0, transB=1)

    def join(self, maps: list[str]) -> str:
        turned = [self.node("Transpose", x, perm=[0, 2, 3, 1]) for x in maps]
        return self.node("Concat", *(self.node("Flatten", x, axis=1) for x in turned), axis=1)


graph = Graph(Path(sys.argv[1]))
output = graph.network("input")
shapes = {"input": [1, 3, graph.height, graph.width], output: None}
ends = [[helper.make_tensor_value_info(n, onnx.TensorProto.FLOAT, s)] for n, s in shapes.items()]
whole = helper.make_graph(graph.nodes, "network", ends[0], ends[1], graph.constants)
model = helper.make_model_gen_version(whole, opset_imports=[helper.make_opsetid("", 17)])
onnx.save(onnx.shape_inference.infer_shapes(model), sys.argv[2])
