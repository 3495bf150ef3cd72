"""MobileNetV2 at other widths and sizes, to show that the kernels are not tuned to one shape."""

from support.networks import classifier
from support.passes import compare_passes
from support.runtimes import FP32_PEERS

widths = [classifier(width) for width in (0.35, 0.75, 1.4)]
sizes = [classifier(size=size) for size in [(96, 96), (160, 160), (300, 300), (513, 385)]]
compare_passes(widths + sizes, FP32_PEERS, rounds=3)
