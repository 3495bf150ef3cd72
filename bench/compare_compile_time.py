"""How long GCC takes over the first example, beside the project's budget."""

import os
from functools import partial

from support.places import ROOT, WORK, output_of
from support.timing import milliseconds, print_table

example = min((ROOT / "examples").glob("*classify*.cpp")).read_text()
plain = example.replace("glassnet/glassnet.hpp", "glassnet/plain.hpp")
plain = plain.replace("::Classifier", "::PlainClassifier")
alone = plain.replace("glassnet/plain.hpp", "glassnet/classifier.hpp")
flags = ["-std=c++20", f"-I{ROOT / 'include'}", *output_of("pkg-config", "--cflags", "stb").split()]

rows = []
for name, text, options, budget in [
    ("plain.hpp at -O0", plain, ["-O0"], 3),
    ("classifier.hpp alone at -O0", alone, ["-O0"], None),
    ("glassnet.hpp at -O2", example, ["-O2"], 12),
    ("the same with separate kernels", example, ["-O2", "-c", "-DGLASSNET_SEPARATE_KERNELS"], None),
]:
    source = WORK / "first_example.cpp"
    source.write_text(text)
    build = partial(output_of, "g++", *flags, *options, source, "-o", source.with_suffix(""))
    seconds = milliseconds(build, runs=int(os.environ.get("ROUNDS", 3))) / 1000
    verdict = f"{budget} ({'within' if seconds <= budget else 'OVER'})" if budget else ""
    rows.append([name, f"{seconds:.1f}", verdict])

version = output_of("g++", "-dumpfullversion").strip()
print_table(f"Building the first example with GCC {version}.", ["", "Seconds", "Budget"], rows)
