"""Where things are. bench/compare sets the variables."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GLASSNET = Path(os.environ["GLASSNET_COMMAND"])
TIMM = Path(os.environ["GLASSNET_TEST_TIMM"])  # model.safetensors and config.json
DATA = Path(os.environ["GLASSNET_TEST_DATA"])  # public data sets; may be absent
SAMPLE_PHOTO = ROOT / "examples/photos/coffee.png"

DEV_CACHE = Path(os.environ["GLASSNET_DEV_CACHE"])
TORCH_PYTHON = DEV_CACHE / "torch/bin/python"
# PyTorch trains up to twice as fast when the allocator keeps its memory.
KEEP_MEMORY = ["MALLOC_TRIM_THRESHOLD_=100000000000", "MALLOC_MMAP_MAX_=0"]
RUNTIMES_PYTHON = DEV_CACHE / "runtimes/bin/python"
WORK = DEV_CACHE / "bench"  # the peers' model files and the test pictures, kept between runs
WORK.mkdir(parents=True, exist_ok=True)


def output_of(*command: object) -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout


def bench_program(name: str) -> Path:
    """Builds bench/NAME.cpp."""
    output_of("cmake", "--build", GLASSNET.parent, "--target", f"bench-{name}")
    return GLASSNET.parent / "bench" / name
