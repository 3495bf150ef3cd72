"""MobileNetV2 training in PyTorch; prints milliseconds as JSON.

Usage: step WEIGHTS THREADS, or: epoch WEIGHTS THREADS FOLDER WORKERS.
"""

import json
import statistics
import sys
import time

import timm
import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.utils.data import DataLoader
from torchvision import datasets, transforms


def step(optimiser: torch.optim.Optimizer, x: Tensor, y: Tensor, fine_tunes: bool) -> None:
    logits = network(x.contiguous(memory_format=torch.channels_last))
    optimiser.zero_grad()
    nn.functional.cross_entropy(logits, y, label_smoothing=0.1 * fine_tunes).backward()
    if fine_tunes:
        nn.utils.clip_grad_norm_(network.parameters(), 10)
    optimiser.step()


def time_step() -> float:
    """As `glassnet bench --train`: batch 32, batch statistics, SGD with momentum."""
    optimiser = torch.optim.SGD(network.parameters(), 1e-3, momentum=0.9, fused=True)
    x = (4 * torch.rand(32, 3, 224, 224) - 2).contiguous(memory_format=torch.channels_last)
    y = torch.randint(1000, (32,))
    times = []
    for _ in range(2 + 3):
        start = time.perf_counter()
        step(optimiser, x, y, fine_tunes=False)
        times.append(time.perf_counter() - start)
    return statistics.median(times[2:])


def time_epoch(folder: str, workers: int) -> float:
    """The second epoch of `glassnet train`'s recipe, with its validation."""

    def loader(split: str, *steps: object) -> DataLoader:
        normalise = transforms.Normalize((0.485, 0.456, 0.406), (0.229, 0.224, 0.225))
        prepare = transforms.Compose([*steps, transforms.ToTensor(), normalise])
        data = datasets.ImageFolder(f"{folder}/{split}", prepare)
        return DataLoader(data, 16, True, num_workers=workers, persistent_workers=workers > 0)

    bicubic = transforms.InterpolationMode.BICUBIC
    train = loader(
        "train",
        transforms.RandomResizedCrop(224, (0.4, 0.75), (1 / 1.2, 1.2), bicubic),
        transforms.RandomHorizontalFlip(),
        transforms.ColorJitter(0.2, 0.2),
    )
    validation = loader("val", transforms.Resize(256, bicubic), transforms.CenterCrop(224))
    network.reset_classifier(len(train.dataset.classes))
    optimiser = torch.optim.AdamW(network.parameters(), 1e-4, fused=True)
    for _ in range(2):
        start = time.perf_counter()
        network.train()
        for module in network.modules():
            if isinstance(module, nn.BatchNorm2d):
                module.eval()
        for x, y in train:
            step(optimiser, x, y, fine_tunes=True)
        network.eval()
        with torch.inference_mode():
            for x, _ in validation:
                network(x.contiguous(memory_format=torch.channels_last))
    return time.perf_counter() - start


job, weights, threads, *rest = sys.argv[1:]
torch.set_num_threads(int(threads))
network = timm.create_model("mobilenetv2_100", drop_rate=0.2)
network.load_state_dict(load_file(weights))
network.to(memory_format=torch.channels_last)
seconds = time_step() if job == "step" else time_epoch(rest[0], int(rest[1]))
print(json.dumps({"median_ms": 1000 * seconds}))
