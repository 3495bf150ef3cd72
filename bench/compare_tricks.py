"""What each trick of fast/ gains: a copy of the headers loses it, and is timed beside the whole."""

import json
import shutil
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from support.places import ROOT, WORK, output_of
from support.timing import interleave, print_comparison

Edit = tuple[str, str, str]  # a file of fast/, a piece of it, and what takes its place


@dataclass(frozen=True)
class Work:
    source: str
    benchmark: str


PASS = Work("mobilenet_v2", "Inference>/width_percent:100/size:224/threads:1")
SHARED_PASS = Work("mobilenet_v2", "Inference>/width_percent:100/size:224/threads:2")
STEP = Work("training_step", "batch:32/threads:2")


def after(file: str, piece: str, addition: str) -> Edit:
    return file, piece, piece + addition


BLOCK, MIXER = "inference/inverted_residual.hpp", "steps/mixer.hpp"
ONE_ROW_TILES = after(
    "kernels/multiply.inc",
    "const Index step = wanted ? pace : 0;",
    "multiply_tile<Numbers, 1, vectors>(job, row++, column, b, io, ahead, step); continue;",
)
WEIGHTS_BY_INPUT = (
    (MIXER, "packed_.data() + Index{outputs.first} * in_", "packed_.data() + outputs.first"),
    (MIXER, "panel_step = panel_,", "panel_step = panel_ * panels(),"),
    (MIXER, "packed_.data() + Index{some.first} * depth_,", "packed_.data() + some.first,"),
    (MIXER, "depth_, panel_, panel_, y,", "1, panel_ * panels(), panel_, y,"),
)
LAYER_BY_LAYER = after(
    BLOCK,
    "const float* shortcut = adds_input_ ? x.data : nullptr;",
    """const Map wide = expand_ ? engine_.map(x.shape.with_channels(expand_->out())) : *x.map;
    const Map filtered = engine_.map(y.shape.with_channels(filter_.channels()));
    if (expand_) expand_->apply(engine_, x, wide.data());
    NORM(wide, expand_);
    filter_map(engine_, filter_, wide, filtered.data());
    NORM(filtered, true);
    project_.apply(engine_, filtered, y.data(), shortcut);
    NORM(y, true);
    return y;""",
)
NO_NORM = after(BLOCK, "#pragma once", "\n#define NORM(map, wanted)")
NORM_APART = after(
    BLOCK,
    "#pragma once",
    "\n#define NORM(map, wanted) if (static const std::vector<float> zeros(960), ones(960, 1);"
    " wanted) training_kernels_for(engine_.isa()).blend({map.shape.rows(), map.shape[3],"
    " map.data(), zeros.data(), ones.data(), zeros.data(), map.data()})",
)
NO_PREFETCH = ("kernels/prelude.hpp", "__builtin_prefetch(address, 0, 2)", "")
NO_POOL = ("runtime/buffer.hpp", "home->free_.push_back(block_);", "block_->floats.reset();")

WITHOUT: list[tuple[str, Work, tuple[Edit, ...]]] = [
    ("Tiles of several rows", PASS, (ONE_ROW_TILES,)),
    ("Packed weights", PASS, WEIGHTS_BY_INPUT),
    ("Fused blocks", PASS, (LAYER_BY_LAYER, NO_NORM)),
    ("Fused blocks, two threads", SHARED_PASS, (LAYER_BY_LAYER, NO_NORM)),
    ("Fused blocks and folded batch norm", PASS, (LAYER_BY_LAYER, NORM_APART)),
    ("Small maps by channels", SHARED_PASS, ((BLOCK, "small_map = 400", "small_map = 0"),)),
    ("Strips", SHARED_PASS, ((BLOCK, "shortest_strip = 7", "shortest_strip = 99"),)),
    ("Spinning", SHARED_PASS, (("runtime/thread_pool.hpp", "patience{300}", "patience{0}"),)),
    ("The pool", PASS, (NO_POOL,)),
    ("The pool, in training", STEP, (NO_POOL,)),
    ("Fetching ahead", PASS, (NO_PREFETCH,)),
    ("Fetching ahead, in training", STEP, (NO_PREFETCH,)),
    (
        "Expanding again, in training",
        STEP,
        (("training/inverted_residual.hpp", "worth_storing = 48", "worth_storing = 0"),),
    ),
]


@cache
def program(source: str, edits: tuple[Edit, ...]) -> Path:
    folder = WORK / "tricks" / str(program.cache_info().currsize)
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(ROOT / "include", folder)
    for name, piece, replacement in edits:
        file = folder / "glassnet/fast" / name
        if file.read_text().count(piece) != 1:
            raise SystemExit(
                f"fast/{name} no longer has one {piece!r}: bring this script up to date"
            )
        file.write_text(file.read_text().replace(piece, replacement))
    flags = ["-std=c++20", "-O2", "-DNDEBUG", "-DGLASSNET_SEPARATE_KERNELS", f"-I{folder}"]
    changes_kernels = any(name.startswith("kernels/") for name, _, _ in edits)
    kernels = (folder if changes_kernels else WORK / "tricks/0") / "kernels.o"
    if not kernels.exists():
        output_of("g++", *flags, "-c", ROOT / "tools/kernels.cpp", "-o", kernels)
    main = folder / "main.o"
    output_of("g++", *flags, "-c", ROOT / f"bench/{source}.cpp", "-o", main)
    output_of("g++", main, kernels, "-lbenchmark_main", "-lbenchmark", "-o", folder / "run")
    return folder / "run"


def turn(built: Path, work: Work) -> float:
    options = [f"--benchmark_filter={work.benchmark}", "--benchmark_min_time=0.15"]
    report = json.loads(output_of(built, *options, "--benchmark_format=json"))
    return float(report["benchmarks"][0]["real_time"])


cases = {}
for trick, work, edits in WITHOUT:
    rivals = {"With it": program(work.source, ()), "Without": program(work.source, edits)}
    cases[trick] = interleave({n: partial(turn, built, work) for n, built in rivals.items()}, 3)
print_comparison("MobileNetV2 at 224x224, in fp32: a pass, or a training step of 32.", cases)
