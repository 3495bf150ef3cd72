"""What a program that includes the headers gains by flags, and loses by denormal weights."""

from functools import partial
from pathlib import Path

from support.places import GLASSNET, ROOT, SAMPLE_PHOTO, WORK, output_of
from support.timing import interleave, print_comparison

MODEL = output_of(GLASSNET, "fetch", "mobilenet_v2").strip()


def built_with(*flags: str) -> Path:
    program = WORK / f"host_program{flags[0]}"
    source = ROOT / "bench/support/host_program.cpp"
    output_of("g++", "-std=c++20", *flags, "-I", ROOT / "include", source, "-o", program)
    return program


def turn(program: Path, *words: str) -> float:
    return float(output_of(program, MODEL, SAMPLE_PHOTO, *words))


usual, tuned = built_with("-O2"), built_with("-O3", "-march=native", "-DNDEBUG")
print_comparison(
    "MobileNetV2 from a photo's pixels to the answer, one thread.",
    {
        precision: interleave(
            {
                "-O2": partial(turn, usual, precision),
                "-O3 -march=native": partial(turn, tuned, precision),
                "-O2, half the weights denormal": partial(turn, usual, precision, "tiny"),
            }
        )
        for precision in ["fp32", "int16"]
    },
)
