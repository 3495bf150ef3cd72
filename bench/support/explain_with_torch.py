"""The work of `glassnet explain` and `glassnet fool` in PyTorch; prints its seconds as JSON.

Usage: explain|iterated|patch WEIGHTS THREADS PICTURE TARGET STEPS
"""

import json
import sys
import time

import timm
import torch
from PIL import Image
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional
from torchvision.transforms import v2

MEAN, DEVIATION = [123.675, 116.28, 103.53], [58.395, 57.12, 57.375]


def features(levels: Tensor, part: int = 18) -> Tensor:
    x = v2.functional.normalize(levels, MEAN, DEVIATION)
    return parts[: part + 1](x.contiguous(memory_format=torch.channels_last))


def logits(levels: Tensor) -> Tensor:
    return network.forward_head(features(levels))


def seen(levels: Tensor) -> Tensor:
    resized = v2.functional.resize(levels, [256], v2.InterpolationMode.BICUBIC)
    return v2.functional.center_crop(resized, [224])


def slope(value: Tensor, x: Tensor) -> Tensor:
    return torch.autograd.grad(value, x)[0]


def explain() -> None:
    """Every pass through the network, but none of the drawing, blurring or sweeps' changes."""
    x = seen(photo).requires_grad_()
    last = features(x)
    torch.autograd.grad(network.forward_head(last).max(), (x, last))
    for part in 3, 6, 13, 18:
        canvas = torch.full((4, 3, 96, 96), 128.0, requires_grad=True)
        for _ in range(steps):
            up = slope(features(canvas, part)[range(4), range(4)].sum(), canvas)
            canvas.data.add_(functional.normalize(up.flatten(1)).view_as(up), alpha=1000)
            canvas.data.clamp_(0, 255)
    with torch.inference_mode():
        for _ in range(3):
            logits(x.detach().expand(10, -1, -1, -1))


def iterated() -> None:
    x = photo
    for _ in range(steps):
        x = x.detach().requires_grad_()
        down = slope(functional.cross_entropy(logits(seen(x)), target), x)
        x = (x.detach() - 2 * down.sign()).clamp(photo - 8, photo + 8).clamp(0, 255)
    with torch.inference_mode():
        logits(seen(x))


def patch() -> None:
    """Without the changes of size and background, or the trial at the end."""
    sticker = torch.full((1, 3, 90, 90), 128.0, requires_grad=True)
    optimiser = torch.optim.Adam([sticker], 20)
    background = functional.interpolate(photo, 128)
    for _ in range(steps):
        scene, (top, left) = background.clone(), torch.randint(39, (2,)).tolist()
        scene[..., top : top + 90, left : left + 90] = sticker
        optimiser.zero_grad()
        functional.cross_entropy(logits(scene), target).backward()
        optimiser.step()
        sticker.data.clamp_(0, 255)


job, weights, threads, picture, label, count = sys.argv[1:]
torch.set_num_threads(int(threads))
network = timm.create_model("mobilenetv2_100").eval().requires_grad_(False)
network.load_state_dict(load_file(weights))
network.to(memory_format=torch.channels_last)
parts = nn.Sequential(
    nn.Sequential(network.conv_stem, network.bn1),
    *(block for stage in network.blocks for block in stage),
    nn.Sequential(network.conv_head, network.bn2),
)
photo = v2.functional.pil_to_tensor(Image.open(picture).convert("RGB"))[None].float()
target, work = (
    torch.tensor([int(label)]),
    {"explain": explain, "iterated": iterated, "patch": patch},
)
steps = 1
work[job]()  # so that preparing its kernels is not counted
steps, start = int(count), time.perf_counter()
work[job]()
print(json.dumps({"seconds": time.perf_counter() - start}))
