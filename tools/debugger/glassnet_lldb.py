"""Shows glassnet's tensors in LLDB:   command script import tools/debugger/glassnet_lldb.py"""

from __future__ import annotations

from functools import partial

import lldb
import tensor_text  # LLDB puts this file's folder on Python's path
from tensor_text import Refusal, Tensor


def read(process: lldb.SBProcess, address: int, size: int) -> bytes:
    error = lldb.SBError()
    memory = process.ReadMemory(address, size, error)
    if error.Fail() or len(memory) != size:
        raise Refusal("not made yet")
    return memory


def bytes_of(value: lldb.SBValue) -> bytes:
    """The result of an expression is a copy that has no address in the program."""
    error = lldb.SBError()
    memory = value.GetNonSyntheticValue().GetData().ReadRawData(error, 0, value.GetByteSize())
    if error.Fail() or not memory:
        raise Refusal("not made yet")
    return memory


def referent(value: lldb.SBValue) -> lldb.SBValue:
    while value.GetType().IsPointerType() or value.GetType().IsReferenceType():
        value = value.Dereference()
    return value


def tensors(given: lldb.SBValue) -> list[Tensor]:
    value = referent(given)
    member, kind = value.GetChildMemberWithName, value.GetType().GetCanonicalType()
    name = kind.GetUnqualifiedType().GetName()
    if name.startswith("glassnet::Parameter<"):
        return tensors(member("value")) + tensors(member("grad"))
    if not name.startswith("glassnet::Tensor<"):
        raise Refusal(f"expected a Tensor or a Parameter, got {name}")
    number = kind.GetTemplateArgumentType(0).GetCanonicalType().GetName()
    shape, values = bytes_of(member("shape")), bytes_of(member("values"))
    return [tensor_text.read_tensor(partial(read, value.GetProcess()), shape, values, number)]


def summary(given: lldb.SBValue, _: dict) -> str:
    try:
        value = referent(given)
        if value.GetChildMemberWithName("sizes").IsValid():
            return str(tensor_text.read_shape(bytes_of(value)))
        return tensor_text.summary(*tensor_text.pair(tensors(value)))
    except Refusal as refusal:
        return f"<{refusal}>"


def evaluate(frame: lldb.SBFrame, word: str) -> lldb.SBValue:
    """Paths such as `saved.x` and `weight.grad` need no compiler, so they are tried first."""
    if not frame.IsValid():
        raise Refusal("the program is not stopped anywhere")
    for value in (frame.GetValueForVariablePath(path) for path in (word, f"this->{word}")):
        if value.IsValid() and value.GetError().Success():
            return value
    value = frame.EvaluateExpression(word)
    if value.GetError().Fail():
        raise Refusal(value.GetError().GetCString())
    return value


def integer(value: lldb.SBValue) -> int:
    error = lldb.SBError()
    number = referent(value).GetValueAsSigned(error)
    if error.Fail():
        raise Refusal(f"expected an index, got {value.GetTypeName()}")
    return number


class Command:
    name = ""

    def __init__(self, debugger: lldb.SBDebugger, _: dict) -> None:
        pass

    def get_short_help(self) -> str | None:
        return tensor_text.COMMANDS[self.name].__doc__

    def __call__(
        self,
        debugger: lldb.SBDebugger,
        line: str,
        context: lldb.SBExecutionContext,
        result: lldb.SBCommandReturnObject,
    ) -> None:
        try:
            shown = tensor_text.run_command(
                self.name,
                line,
                find=lambda word: tensors(evaluate(context.GetFrame(), word)),
                integer=lambda word: integer(evaluate(context.GetFrame(), word)),
            )
            result.AppendMessage(shown)
        except Refusal as refusal:
            result.SetError(str(refusal))


class Grid(Command):
    name = "grid"


class Peek(Command):
    name = "peek"


def __lldb_init_module(debugger: lldb.SBDebugger, _: dict) -> None:
    types = "^glassnet::(Shape|(Tensor|Parameter)<[^<>]+>)$"
    for line in (
        f"type summary add --regex '{types}' --python-function {__name__}.summary",
        f"command script add --class {__name__}.Grid grid",
        f"command script add --class {__name__}.Peek peek",
        f"settings set target.process.thread.step-avoid-regexp {tensor_text.NOT_FORMULAS}",
    ):
        debugger.HandleCommand(line)
