"""One pass of MobileNetV2 and of SSDLite beside the production runtimes, with the same weights."""

from support.networks import main_networks
from support.passes import compare_passes
from support.runtimes import FP32_PEERS, narrow_peers

compare_passes(main_networks(), FP32_PEERS + narrow_peers(), rounds=5)
