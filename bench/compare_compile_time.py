"""How long GCC takes over the first example, beside the project's budget."""

import os
from functools import partial

from support.places import ROOT, WORK, output_of
from support.timing import milliseconds, print_table

example = min((ROOT / "examples").glob("*classify*.cpp")).read_text()
plain = example.replace("glassnet/glassnet.hpp", "glassnet/plain.hpp")
plain = plain.replace("::Classifier", "::PlainClassifier")
flags = ["-std=c++20", f"-I{ROOT / 'include'}", *output_of("pkg-config", "--cflags", "stb").split()]

rows = []
for header, text, level, budget in [
    ("plain.hpp", plain, "-O0", 3),
    ("glassnet.hpp", example, "-O2", 12),
]:
    source = WORK / "first_example.cpp"
    source.write_text(text)
    build = partial(output_of, "g++", *flags, level, source, "-o", source.with_suffix(""))
    seconds = milliseconds(build, runs=int(os.environ.get("ROUNDS", 3))) / 1000
    verdict = "within" if seconds <= budget else "OVER"
    rows.append([f"{header} at {level}", f"{seconds:.1f}", f"{budget} ({verdict})"])

version = output_of("g++", "-dumpfullversion").strip()
print_table(f"Building the first example with GCC {version}.", ["", "Seconds", "Budget"], rows)
