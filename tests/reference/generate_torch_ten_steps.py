"""Ten SGD steps from timm's weights in double, and one more step in both double and float.

Each step's file holds its loss and, under its place in the network, each parameter's gradient
and each running statistic, in glassnet's layout.
"""

import sys
from pathlib import Path

import numpy as np
import timm
import torch
from PIL import Image
from safetensors.torch import load_file, save_file

timm_folder, out = Path(sys.argv[2]), Path(sys.argv[3]) / "ten_steps"
out.mkdir(parents=True, exist_ok=True)


def in_our_layout(name, tensor):
    if name == "conv_stem.weight":
        return tensor.permute(0, 2, 3, 1)
    return tensor.squeeze() if tensor.dim() == 4 else tensor


def model_with(weights, number):
    model = timm.create_model("mobilenetv2_100", drop_rate=0)
    model.load_state_dict(weights)
    return model.to(number).train()


@torch.no_grad()
def off_the_kinks(weights, pictures):
    """The weights with batch norms' biases lowered until no value lies on a ReLU6's bend.

    Of 12 million values, a few lie within float's rounding of one. Which side they land on is
    luck, and one of them can move the gradient a hundred times as far as all the rounding does.
    """

    def lower(norm, inputs):
        scaled = torch.nn.functional.batch_norm(inputs[0], None, None, norm.weight, training=True)
        scaled = scaled.transpose(0, 1).flatten(1)
        margin = 5e-5 * (norm.weight.abs() + norm.bias.abs())
        near = torch.arange(len(margin))
        while len(near):
            z = scaled[near] + norm.bias[near, None]
            near = near[((z - 3).abs() - 3).abs().amin(1) < margin[near]]
            norm.bias[near] = (norm.bias[near] - 2 * margin[near]).float().double()

    model = model_with(weights, torch.float64)
    for module in model.modules():
        if isinstance(getattr(module, "act", None), torch.nn.ReLU6):
            module.register_forward_pre_hook(lower)
    model(pictures.permute(0, 3, 1, 2).double())
    return weights | {name: tensor.float() for name, tensor in model.named_parameters()}


def train(weights, pictures, number, steps, prefix):
    model = model_with(weights, number)
    optimiser = torch.optim.SGD(model.parameters(), lr=1e-3, momentum=0.9, weight_decay=4e-5)
    for step in range(steps):
        optimiser.zero_grad()
        logits = model(pictures.permute(0, 3, 1, 2).to(number).contiguous())
        loss = torch.nn.functional.cross_entropy(logits, torch.tensor([285, 967]))
        loss.backward()
        found = [
            in_our_layout(name, tensor.grad if tensor.requires_grad else tensor).contiguous()
            for name, tensor in model.state_dict(keep_vars=True).items()
            if tensor.is_floating_point()
        ]
        tensors = {str(place): tensor for place, tensor in enumerate(found)}
        save_file(tensors | {"loss": loss.detach()[None]}, out / f"{prefix}{step}.safetensors")
        optimiser.step()


photos = Path(__file__).parents[2] / "examples" / "photos"
pixels = [
    np.asarray(Image.open(photos / name).convert("RGB").resize((224, 224)))
    for name in ["chelsea.png", "coffee.png"]
]
batch = (torch.tensor(np.stack(pixels), dtype=torch.float32) - 114) / 58
save_file({"pictures": batch}, out / "pictures.safetensors")
published = load_file(timm_folder / "model.safetensors")
train(published, batch, torch.float64, 10, "step")

smooth = off_the_kinks(published, batch)
save_file(smooth, out / "off_the_kinks.safetensors")
train(smooth, batch, torch.float64, 1, "double")
train(smooth, batch, torch.float32, 1, "float")
