"""Compiles the C++ blocks of Markdown pages, and follows their links.

Usage: check_docs.py PAGE...

docs/development.md says how a block gets its context. Every fault begins with the page and line.
"""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token

ROOT = Path(__file__).resolve().parents[1]
# A block in any other language is a fault, so that "c++" or no language cannot hide code.
NOT_CPP = "bat cmake console html ini js json meson powershell python sh text xml yaml".split()
DEFINITION = r"^(template|struct|class|namespace)\b|^(?!for|if|while|switch)\w[^=\[\n]*\) \{$"
COMPILE = (
    "-std=c++20 -fsyntax-only -x c++ - -Werror -Wall -Wextra -Wpedantic -Wno-unused "
    "-Wno-unused-parameter -DGLASSNET_SEPARATE_KERNELS= -isystem /usr/include/stb"
).split()


@dataclass
class Block:
    page: Path
    line: int  # of its first line of code
    code: str
    notes: dict[str, str]  # from the comments just above it

    def includes(self) -> list[str]:
        return re.findall(r"^#include.*", self.code, re.MULTILINE)

    def source(self, name: str) -> str:
        """The block in a namespace of its own, and in a function if it is statements."""
        here = f'\n#line {self.line} "{self.page}"\n'
        above = f'\n#line {self.line - 2} "{self.page}"\n'
        includes = re.sub(r"^(?!#include).*", "", self.code, flags=re.MULTILINE)
        code = re.sub(r"^#include.*", "", self.code, flags=re.MULTILINE)
        # Only the real main may end without a return.
        code = re.sub(r"^(int main\(.*?^)\}", r"\1return 0; }", code, flags=re.M | re.S)
        code = here + code + above + self.notes.get("then", "")
        if not re.search(DEFINITION, self.code, re.MULTILINE):
            code = f"void statements() {{{code}\n}}"
        given = self.notes.get("given", "")
        return f"{here}{includes}namespace {name} {{{above}{given}{code}\n}}\n"

    def is_quotation(self) -> bool:
        """Its lines are the file's, but for indentation. A line "// ..." skips some."""
        file = ROOT / self.notes["quotes"]
        rest = stripped(file.read_text("utf-8")) if file.is_file() else ""
        for part in re.split(r"(?<=\n)// \.\.\.(?=\n)", stripped(self.code)):
            if part not in rest:
                return False
            rest = "\n" + rest.partition(part)[2]
        return True


def stripped(code: str) -> str:
    return "".join("\n" + line.strip() for line in code.splitlines() if line.strip()) + "\n"


def parse(page: Path) -> list[Token]:
    return list(MarkdownIt("commonmark").enable("table").parse(page.read_text("utf-8")))


def code_blocks(page: Path, faults: list[str]) -> Iterator[Block]:
    notes: dict[str, str] = {}
    for token in parse(page):
        if token.type == "html_block":
            notes.update(re.findall(r"<!-- (given|then|quotes):\s+(.*?) -->", token.content, re.S))
            continue
        if token.map and token.type in ("fence", "code_block"):
            if token.info == "cpp":
                yield Block(page, token.map[0] + 2, token.content, notes)
            elif token.info not in NOT_CPP:
                languages = ", ".join(["cpp", *NOT_CPP])
                faults.append(f"{page}:{token.map[0] + 1}: fence this as one of {languages}")
        notes = {}


def compiles(blocks: list[Block]) -> bool:
    """All in one translation unit. Those that include the least come first, so that they cannot
    lean on the others' includes; those that include nothing get the whole library."""
    whole = "#include <glassnet/glassnet.hpp>"
    blocks.sort(key=lambda b: (not b.includes(), whole in b.includes(), len(b.includes())))
    unit = ""
    for number, block in enumerate(blocks):
        if not block.includes():
            unit += f"{whole}\n#include <glassnet/io/image_file.hpp>\n#include <iostream>\n"
        unit += block.source(f"block_{number}")
    command = [os.environ.get("CXX", "g++"), *COMPILE, "-I", str(ROOT / "include")]
    return subprocess.run(command, input=unit.encode()).returncode == 0


def anchors(page: Path) -> set[str]:
    """The names that GitHub gives to the headings."""
    tokens = parse(page)
    titles = [tokens[i + 1].content for i, t in enumerate(tokens) if t.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def broken_links(page: Path) -> Iterator[str]:
    line = 0
    for token in parse(page):
        line = token.map[0] + 1 if token.map else line
        for child in token.children or []:
            line += child.type == "softbreak"
            link = urlsplit(str(child.attrs.get("href") or child.attrs.get("src") or ""))
            if link.scheme:
                continue
            target = page.parent / unquote(link.path) if link.path else page
            if not target.exists():
                yield f"{page}:{line}: there is no {link.path}"
            elif link.fragment and target.suffix == ".md" and link.fragment not in anchors(target):
                yield f"{page}:{line}: {target.name} has no heading #{link.fragment}"


def main(pages: list[Path]) -> int:
    faults = [fault for page in pages for fault in broken_links(page)]
    blocks = [block for page in pages for block in code_blocks(page, faults)]
    for block in blocks:
        if "quotes" in block.notes and not block.is_quotation():
            faults.append(f"{block.page}:{block.line}: this is not in {block.notes['quotes']}")
    for fault in faults:
        print(fault, file=sys.stderr)
    if not compiles([block for block in blocks if "quotes" not in block.notes]) or faults:
        return 1
    print(f"Checked the links and {len(blocks)} C++ blocks of {len(pages)} pages.")
    return 0


if __name__ == "__main__":
    sys.exit(main([Path(name) for name in sys.argv[1:]]))
