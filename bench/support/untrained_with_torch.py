"""Usage: untrained_with_torch.py NAME CLASSES OUTPUT. Writes a timm model with random weights."""

import sys

import timm
import torch
from safetensors.torch import save_file

torch.manual_seed(0)
model = timm.create_model(sys.argv[1], num_classes=int(sys.argv[2]), bn_momentum=1.0)
with torch.no_grad():
    model(torch.randn(2, 3, 224, 224))  # measures the statistics, or the signal would fade away
save_file(model.state_dict(), sys.argv[3])
