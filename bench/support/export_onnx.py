"""Usage: export_onnx.py WEIGHTS OUTPUT. Writes timm's MobileNetV2 as ONNX."""

import sys
import warnings

import timm
import torch

warnings.simplefilter("ignore", DeprecationWarning)
model = timm.create_model("mobilenetv2_100", checkpoint_path=sys.argv[1]).eval()
torch.onnx.export(
    model, (torch.zeros(1, 3, 224, 224),), sys.argv[2], input_names=["input"], dynamo=False
)
