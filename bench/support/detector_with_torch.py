"""torchvision's SSDLite head on timm's backbone; prints the seconds of each epoch as JSON.

Usage: WEIGHTS THREADS FOLDER EPOCHS. FOLDER has train/ in Pascal VOC with one class.
The recipe is AdamW at 1e-3, one cycle over 30 epochs, batch 16, and torchvision's 320x320 input.
"""

import json
import sys
import time
from collections import OrderedDict
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import timm
import torch
from PIL import Image
from safetensors.torch import load_file
from torch import Tensor, nn
from torchvision import tv_tensors
from torchvision.models.detection import ssdlite
from torchvision.models.detection.anchor_utils import DefaultBoxGenerator
from torchvision.models.detection.ssd import SSD
from torchvision.transforms import v2

EPOCHS, BATCH, SIZE = 30, 16, (320, 320)
CHANNELS = [576, 1280, 512, 256, 256, 128]
NORM = partial(nn.BatchNorm2d, eps=0.001, momentum=0.03)
Sample = tuple[Tensor, dict[str, Tensor]]


class Features(nn.Module):
    """Block 13's expansion, the backbone's output, and the four extra layers."""

    def __init__(self, weights: str) -> None:
        super().__init__()
        self.backbone = timm.create_model("mobilenetv2_100")
        self.backbone.load_state_dict(load_file(weights))
        self.backbone.reset_classifier(0)
        self.maps: list[Tensor] = []
        self.backbone.blocks[5][0].bn1.register_forward_hook(lambda _, x, y: self.maps.append(y))
        self.extras = nn.ModuleList(
            ssdlite._extra_block(CHANNELS[k], CHANNELS[k + 1], NORM) for k in range(1, 5)
        )
        ssdlite._normal_init(self.extras)

    def forward(self, x: Tensor) -> dict[str, Tensor]:
        self.maps.clear()
        features = self.backbone.forward_features(x.contiguous(memory_format=torch.channels_last))
        self.maps.append(features)
        for extra in self.extras:
            self.maps.append(extra(self.maps[-1]))
        return OrderedDict((str(k), level) for k, level in enumerate(self.maps))


def read(annotation: Path) -> Sample:
    """Decoded once, and kept in memory."""
    picture = v2.functional.to_image(Image.open(annotation.with_suffix(".jpg")).convert("RGB"))
    corners = [
        [float(box.findtext(name, "")) for name in ("xmin", "ymin", "xmax", "ymax")]
        for box in ElementTree.parse(annotation).iter("bndbox")
    ]
    boxes = tv_tensors.BoundingBoxes(corners, format="XYXY", canvas_size=picture.shape[1:])
    return picture, {"boxes": boxes, "labels": torch.ones(len(corners), dtype=torch.int64)}


weights, threads, folder, epochs = sys.argv[1:]
torch.set_num_threads(int(threads))
anchors = DefaultBoxGenerator([[2, 3]] * 6, min_ratio=0.2, max_ratio=0.95)
head = ssdlite.SSDLiteHead(CHANNELS, anchors.num_anchors_per_location(), 2, NORM)
network = SSD(Features(weights), anchors, SIZE, 2, head=head).to(memory_format=torch.channels_last)
samples = [read(file) for file in sorted(Path(folder, "train").glob("*.xml"))]
augment = v2.Compose(
    [
        v2.RandomIoUCrop(),
        v2.RandomHorizontalFlip(),
        v2.SanitizeBoundingBoxes(),
        v2.ToDtype(torch.float32, scale=True),
    ]
)
optimiser = torch.optim.AdamW(network.parameters(), 1e-3, fused=True)
steps = -(-len(samples) // BATCH)
schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 1e-3, total_steps=EPOCHS * steps)

seconds = []
for _ in range(int(epochs)):
    start = time.perf_counter()
    for batch in torch.randperm(len(samples)).split(BATCH):
        pictures, targets = zip(*(augment(*samples[i]) for i in batch), strict=True)
        optimiser.zero_grad()
        losses = network(list(pictures), list(targets))
        (losses["bbox_regression"] + losses["classification"]).backward()
        optimiser.step()
        schedule.step()
    seconds.append(time.perf_counter() - start)
print(json.dumps({"epochs": EPOCHS, "seconds": seconds}))
