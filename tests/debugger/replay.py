"""Types the docs' debugger sessions into GDB and LLDB, and checks the pages' sums.

Usage: replay.py DEBUG_BUILD_FOLDER MODEL_FILE [gdb] [lldb]

A session starts at a line "build/debug/gdb PROGRAM". Each line that a page shows under a "(gdb)"
command must be part of a line of the real answer, in order, with numbers equal to the last digit
but for rounding. MobileNetV2's numbers on the pages are those that PyTorch gives.
"""

import math
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NUMBER = r"-?\d+(?:\.\d+)?(?:e[-+]\d+)?"


def sessions(page):
    """A list of (program, steps), where a step is (command, expected lines)."""
    found, expected = [], None
    for line in page.splitlines():
        if line.startswith("build/debug/gdb "):
            found.append((line.split()[1], []))
        elif line.startswith("(gdb) "):
            expected = []
            found[-1][1].append((line.removeprefix("(gdb) "), expected))
        elif line.startswith("```"):
            expected = None
        elif expected is not None and line.strip():
            expected.append(line)
    return found


def answers(debugger, program, commands, folder):
    """What the debugger prints after each command. A stop shows only its own line of source."""
    if debugger == "gdb":
        options = ["-nx", "-batch"]
        for command in commands:
            options += ["-ex", r"echo \n(gdb) \n", "-ex", command]
    else:
        options = ["--no-lldbinit", "--batch"]
        for setting in ("before 0", "after 1"):
            options += ["-O", f"settings set stop-line-count-{setting}"]
        for command in commands:
            options += ["-o", command]
    printed = subprocess.run(
        [f"build/debug/{debugger}", *options, program],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=900,
    ).stdout
    parts = re.split(rf"^\({debugger}\) (.*)\n", printed, flags=re.MULTILINE)
    echoed, replies = parts[1::2], parts[2::2]
    if debugger == "lldb":  # it echoes its setting-up too
        replies = replies[echoed.index(commands[0]) :]
    return replies + [""] * (len(commands) - len(replies))


def same(shown, found):
    if not re.fullmatch(NUMBER, shown) or not re.fullmatch(NUMBER, found):
        return shown == found
    if re.fullmatch(r"-?\d+", shown):
        return float(shown) == float(found)
    return math.isclose(float(shown), float(found), rel_tol=1.1e-3)


def is_part_of(expected, line):
    wanted, found = (re.findall(rf"{NUMBER}|\w+|\S", text) for text in (expected, line))
    starts = range(len(found) - len(wanted) + 1)
    return any(all(map(same, wanted, found[start:])) for start in starts)


def replay(debugger, program, steps, folder):
    faults = 0
    replies = answers(debugger, program, [command for command, _ in steps], folder)
    for (command, expected), reply in zip(steps, replies, strict=True):
        lines = iter(reply.splitlines())
        missing = [e for e in expected if not any(is_part_of(e, line) for line in lines)]
        if missing or re.search("Traceback|Python Exception|^error:", reply, re.MULTILINE):
            print(f"({debugger}) {command}\nexpected: {missing[:1]}\n{reply}")
            faults += 1
    print(f"{debugger} {program}: {len(steps) - faults} of {len(steps)} commands answer as shown")
    return faults


def check_sums(page):
    """Each `SUM = NUMBER` on the page must be right to the digits that it shows."""
    sums = re.findall(rf"`((?:[-+×/()²\d. ]|exp|ln)+) = ({NUMBER})`", page)
    faults = 0
    for left, right in sums:
        formula = left.replace("×", "*").replace("²", "**2")
        value = eval(formula, {"exp": math.exp, "ln": math.log})
        if abs(value - float(right)) > 0.51 * 10 ** -len(right.partition(".")[2]):
            print(f"{left} is {value}, not {right}")
            faults += 1
    assert len(sums) > 10
    print(f"{len(sums) - faults} of {len(sums)} sums are right")
    return faults


def main(build, model, *debuggers):
    backprop, reference = (
        (ROOT / "docs" / name).read_text(encoding="utf-8")
        for name in ("backprop.md", "debugger.md")
    )
    faults = check_sums(backprop)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "build").mkdir()
        (folder / "build/debug").symlink_to(Path(build).resolve())
        (folder / "build/mobilenet_v2.safetensors").symlink_to(Path(model).resolve())
        (folder / "examples").symlink_to(ROOT / "examples")
        for page in (reference, backprop):
            assert sessions(page)
            for program, steps in sessions(page):
                for debugger in debuggers or ("gdb", "lldb"):
                    faults += replay(debugger, program, steps, folder)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
