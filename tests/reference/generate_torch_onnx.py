"""MobileNetV2 as PyTorch's two exporters write it, with ONNX Runtime's answers."""

import os
import sys
import tarfile
import warnings
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import timm
import torch
import torchvision
import transformers
from noise_picture import noise_picture
from onnx import TensorProto, numpy_helper
from safetensors.numpy import save_file
from safetensors.torch import load_file

timm_folder, out = Path(sys.argv[2]), Path(sys.argv[3]) / "onnx"
out.mkdir(parents=True, exist_ok=True)
os.chdir(out)
warnings.simplefilter("ignore")
torch.manual_seed(1)
MEAN, STD = torch.tensor([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]]).view(2, 3, 1, 1)
answers = {}


def picture(width, height):
    return torch.tensor(np.asarray(noise_picture(width, height)))[None]


def normalised(pixels, mean=MEAN, std=STD):
    return (pixels.permute(0, 3, 1, 2).float() / 255 - mean) / std


def seeded(network, vary_norms=True):
    """One batch gives statistics that keep the signal alive."""
    for layer in network.modules():
        if isinstance(layer, torch.nn.BatchNorm2d):
            layer.momentum = 1.0
            if vary_norms:
                layer.weight.data.uniform_(0.5, 1)
                layer.bias.data.uniform_(0, 1.5)
    with torch.no_grad():
        network.train()(torch.randn(8, 3, 64, 64))
    return network.eval()


def widened(model):
    """The same weights, computed with in 32 bits as glassnet does."""
    constants = [a.t for node in model.graph.node for a in node.attribute]
    for tensor in [*model.graph.initializer, *constants]:
        if tensor.data_type == TensorProto.FLOAT16:
            wide = numpy_helper.to_array(tensor).astype(np.float32)
            tensor.CopyFrom(numpy_helper.from_array(wide, tensor.name))
    for end in [*model.graph.input, *model.graph.output]:
        if end.type.tensor_type.elem_type == TensorProto.FLOAT16:
            end.type.tensor_type.elem_type = TensorProto.FLOAT
    return model


def export(name, network, x, has, dynamo=False, **options):
    """`has` are the operators that the file is there to try."""
    path = f"{name}.onnx"
    example = x.half() if name == "half" else x
    torch.onnx.export(network, (example,), path, input_names=["x"], dynamo=dynamo, **options)
    model = widened(onnx.load(path))
    ops = {node.op_type for node in model.graph.node}
    assert set(has.split()) <= ops, (name, ops)
    session = onnxruntime.InferenceSession(model.SerializeToString())
    answers[name] = session.run(None, {"x": x.contiguous().numpy()})[-1][:1]


class Zoo(torch.nn.Module):
    """torchvision's forward pass at the time of the model zoo's file."""

    def __init__(self, network):
        super().__init__()
        self.network = network

    def forward(self, x):
        x = self.network.features(x)
        x = torch.nn.functional.adaptive_avg_pool2d(x, 1).reshape(x.shape[0], -1)
        return self.network.classifier(x)


class Camera(Zoo):
    """Takes a camera's bytes, and gives scores."""

    def forward(self, pixels):
        features = self.network.features(normalised(pixels)).mean([2, 3])
        return self.network.classifier(features).softmax(1)


small = normalised(picture(64, 48))
any_batch = {"x": {0: "batch"}}
narrow = seeded(torchvision.models.mobilenet_v2(width_mult=0.35, num_classes=7))
export("opset7", narrow, small.repeat(2, 1, 1, 1), "Clip", opset_version=7,
       keep_initializers_as_inputs=True)  # fmt: skip
export("camera", Camera(narrow).eval(), picture(64, 48), "Cast ReduceMean", opset_version=18)
export("dynamo", narrow, small, "Gather", dynamo=True, external_data=True, verbose=False)
export("half", narrow.half(), small, "Conv", opset_version=20)

binary = seeded(torchvision.models.mobilenet_v2(width_mult=0.25, num_classes=1))
binary.classifier[1].weight.data *= 5
export("sigmoid", torch.nn.Sequential(binary, torch.nn.Sigmoid()).eval(), small, "Sigmoid")
answers["sigmoid"] = np.hstack([1 - answers["sigmoid"], answers["sigmoid"]])

wide = seeded(torchvision.models.mobilenet_v2(width_mult=1.4, num_classes=2), vary_norms=False)
export("unfolded", wide, small, "BatchNormalization Identity", do_constant_folding=False)

zoo = Zoo(seeded(torchvision.models.mobilenet_v2(width_mult=0.5))).eval()
export("zoo", zoo, small, "Shape Gather Unsqueeze Concat", opset_version=12, dynamic_axes=any_batch)
Path("input_0.pb").write_bytes(numpy_helper.from_array(small.numpy()).SerializeToString())
with tarfile.open("zoo.tar.gz", "w:gz", compresslevel=1) as archive:
    archive.add("zoo.onnx", "mobilenetv2-12/mobilenetv2-12.onnx")
    archive.add("input_0.pb", "mobilenetv2-12/test_data_set_0/input_0.pb")

published = timm.create_model("mobilenetv2_100").eval()
published.load_state_dict(load_file(timm_folder / "model.safetensors"))
any_size = {"x": {0: "batch", 1: "channels", 2: "height", 3: "width"}}
export("timm", published, normalised(picture(224, 224)), "Flatten", dynamic_axes=any_size)

config = transformers.MobileNetV2Config(depth_multiplier=0.35, num_labels=1001)
google = seeded(transformers.MobileNetV2ForImageClassification(config))
odd = normalised(picture(51, 33), 0.5, 0.5)
export("transformers", google, odd, "Pad ConstantOfShape Slice Transpose", opset_version=14)
answers["transformers"] = answers["transformers"][:, 1:].copy()
save_file(answers, "answers.safetensors")
