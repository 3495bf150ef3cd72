"""Usage: gather_programs.py BUILD FOLDER

Writes FOLDER/compile_commands.json: that of BUILD, but with each folder's small programs gathered
into one source file. clang-tidy spends seconds on the headers and next to nothing on an example,
so it checks thirty examples in little more time than one.
"""

import json
import re
import shlex
import sys
from collections import defaultdict
from pathlib import Path

INCLUDE = re.compile(r'^#include (<[^>]+>|"[^"]+")', re.MULTILINE)
PROGRAM_FOLDERS = {"examples", "bench", "fuzz"}
NEEDS_THE_TOP_LEVEL = re.compile(r"^(#(?!include)|namespace (glassnet|std)\b)", re.MULTILINE)


def can_be_gathered(source: Path) -> bool:
    is_program = source.parent.name in PROGRAM_FOLDERS
    return is_program and not NEEDS_THE_TOP_LEVEL.search(source.read_text())


def gathered(programs: list[Path]) -> str:
    """All the programs' headers, and then each program in a namespace of its own."""
    headers = dict.fromkeys(
        name if name.startswith("<") else f'"{(program.parent / name[1:-1]).resolve()}"'
        for program in programs
        for name in INCLUDE.findall(program.read_text())
    )
    lines = [f"#include {header}" for header in headers]
    for number, program in enumerate(programs):
        lines += [f"namespace program_{number} {{", f'#include "{program}"', "}"]
    return "\n".join(lines) + "\n"


def main(build: Path, folder: Path) -> None:
    commands = []
    groups: dict[tuple[Path, str, str], list[Path]] = defaultdict(list)
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(entry["file"])
        if can_be_gathered(source):
            compiler_and_flags = entry["command"].split(" -o ")[0]
            groups[source.parent, entry["directory"], compiler_and_flags].append(source)
        else:
            commands.append(entry)

    folder.mkdir(parents=True, exist_ok=True)
    for number, ((parent, directory, compiler_and_flags), programs) in enumerate(groups.items()):
        source = folder / f"{parent.name}_{number}.cpp"
        source.write_text(gathered(programs))
        command = f"{compiler_and_flags} -c {shlex.quote(str(source))}"
        commands.append({"directory": directory, "command": command, "file": str(source)})
    (folder / "compile_commands.json").write_text(json.dumps(commands, indent=2))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve())
