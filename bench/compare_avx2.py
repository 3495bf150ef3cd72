"""One pass with everybody held to AVX2. Of the peers, only OpenVINO has a switch for that."""

import os
import sys

from support.networks import main_networks
from support.passes import compare_passes
from support.runtimes import FP32_PEERS, OPENVINO
from support.timing import glassnet_bench

best = glassnet_bench("--runs", 1)["isa"]
if best not in ("avx2", "avx512"):
    print("\nThe comparison on AVX2 is left out: this CPU lacks it.")
    sys.exit()
if best == "avx2":
    print("\nAVX2 is the best that this CPU has, so all peers take part, as in `inference`.")
os.environ |= {"GLASSNET_ISA": "avx2", "ONEDNN_MAX_CPU_ISA": "AVX2"}
compare_passes(main_networks(), FP32_PEERS if best == "avx2" else [OPENVINO], rounds=3)
