"""The MNIST examples' recipes in PyTorch. Usage: RECIPE FOLDER SEED THREADS."""

import sys
import time
from pathlib import Path

import torch
from torch import Tensor, nn


def read(part: str) -> tuple[Tensor, Tensor]:
    """The pictures are ready as floats before the clock starts; glassnet converts each batch."""

    def values(name: str, header: int) -> Tensor:
        data = bytearray((Path(folder) / f"{part}-{name}-ubyte").read_bytes())
        return torch.frombuffer(data, dtype=torch.uint8, offset=header)

    return values("images-idx3", 16).view(-1, 1, 28, 28) / 255, values("labels-idx1", 8).long()


def convolution(inputs: int, outputs: int) -> list[nn.Module]:
    conv = nn.Conv2d(inputs, outputs, 3, bias=False)
    return [conv, nn.MaxPool2d(2), nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)]


recipe, folder, seed, threads = sys.argv[1:]
torch.manual_seed(int(seed))
torch.set_num_threads(int(threads))
if recipe == "dense":
    epochs, batch, rate = 4, 32, 0.004
    layers = [nn.Flatten(), nn.Linear(784, 128), nn.ReLU(inplace=True), nn.Linear(128, 10)]
else:
    epochs, batch, rate = 2, 32, 0.01
    layers = [*convolution(1, 8), *convolution(8, 16), nn.Flatten(), nn.Linear(400, 128)]
    layers += [nn.BatchNorm1d(128), nn.ReLU(inplace=True), nn.Linear(128, 10)]
network = nn.Sequential(*layers).to(memory_format=torch.channels_last)
for weight in network.parameters():
    if weight.dim() > 1:
        nn.init.kaiming_normal_(weight)

pictures, labels = read("train")
print(sum(weight.numel() for weight in network.parameters()), "parameters")
optimiser = torch.optim.Adam(network.parameters(), rate, fused=True)
schedule = torch.optim.lr_scheduler.OneCycleLR(
    optimiser, rate, total_steps=epochs * -(-len(labels) // batch), cycle_momentum=False
)
start = time.perf_counter()
for _ in range(epochs):
    for chosen in torch.randperm(len(labels)).split(batch):
        logits = network(pictures.index_select(0, chosen))
        loss = nn.functional.cross_entropy(logits, labels[chosen], label_smoothing=0.1)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
print(f"trained in {time.perf_counter() - start:.3f} s")

pictures, labels = read("t10k")
with torch.inference_mode():
    answers = torch.cat([network.eval()(some).argmax(1) for some in pictures.split(100)])
print(f"accuracy {100 * (answers == labels).float().mean():.2f}%")
