"""Shows glassnet's tensors in GDB:   gdb -x tools/debugger/glassnet_gdb.py PROGRAM"""

from __future__ import annotations

import sys
from pathlib import Path

import gdb

sys.path.insert(0, str(Path(__file__).resolve().parent))
import tensor_text
from tensor_text import Refusal, Tensor


def kind(value: gdb.Value) -> str:
    """Such as "Tensor" for a glassnet::Tensor<float>, and "" for what is not glassnet's."""
    name = value.type.strip_typedefs().tag or ""
    is_ours = name.startswith("glassnet::") and name.endswith((">", "Shape"))
    return name[len("glassnet::") :].split("<")[0] if is_ours else ""


def read(address: int, size: int) -> bytes:
    try:
        return bytes(gdb.selected_inferior().read_memory(address, size))
    except gdb.MemoryError as error:
        raise Refusal("not made yet") from error


def bytes_of(value: gdb.Value) -> bytes:
    return read(int(value.address), value.type.sizeof)


def tensors(value: gdb.Value) -> list[Tensor]:
    indirect = (gdb.TYPE_CODE_PTR, gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF)
    while value.type.strip_typedefs().code in indirect:
        value = value.referenced_value()
    if kind(value) == "Parameter":
        return tensors(value["value"]) + tensors(value["grad"])
    if kind(value) != "Tensor" or value.address is None:
        raise Refusal(f"expected a Tensor or a Parameter, got {value.type}")
    number = value.type.strip_typedefs().template_argument(0).strip_typedefs()
    shape, values = bytes_of(value["shape"]), bytes_of(value["values"])
    return [tensor_text.read_tensor(read, shape, values, str(number))]


class Printer:
    def __init__(self, value: gdb.Value) -> None:
        self.value = value

    def to_string(self) -> str:
        try:
            if kind(self.value) == "Shape":
                return str(tensor_text.read_shape(bytes_of(self.value)))
            return tensor_text.summary(*tensor_text.pair(tensors(self.value)))
        except Refusal as refusal:
            return f"<{refusal}>"


def find_printer(value: gdb.Value) -> Printer | None:
    is_shown = kind(value) in ("Shape", "Tensor", "Parameter") and value.address is not None
    return Printer(value) if is_shown else None


class Command(gdb.Command):
    def __init__(self, name: str) -> None:
        self.name, self.__doc__ = name, tensor_text.COMMANDS[name].__doc__
        super().__init__(name, gdb.COMMAND_DATA, gdb.COMPLETE_EXPRESSION)

    def invoke(self, line: str, from_terminal: bool) -> None:
        try:
            shown = tensor_text.run_command(
                self.name,
                line,
                find=lambda word: tensors(gdb.parse_and_eval(word)),
                integer=lambda word: int(gdb.parse_and_eval(word)),
            )
        except (Refusal, gdb.error) as error:
            raise gdb.GdbError(str(error)) from error
        gdb.write(shown + "\n")


gdb.pretty_printers.append(find_printer)
for command_name in tensor_text.COMMANDS:
    Command(command_name)
gdb.execute(f"skip -rfunction {tensor_text.NOT_FORMULAS}", to_string=True)
