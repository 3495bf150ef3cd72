"""What both debuggers say about tensors. core/print.hpp writes the same summary from C++."""

from __future__ import annotations

import math
import struct
from array import array
from collections.abc import Callable, Sequence
from typing import NamedTuple

# The functions that `step` passes over. Both debuggers read this as a POSIX pattern.
NOT_FORMULAS = (
    "^(std|__gnu_cxx)::"
    "|^glassnet::(Tensor<|Parameter<|Shape::|Window::|Slide::|expect_)"
    "|^glassnet::.*>::(output_shape|has_bias|learns|layer|size|room_for|contents_of)($|[<(])"
)
NUMBER_FORMATS = {"float": "f", "double": "d", "int": "i", "unsigned char": "B"}
SHADES = " .:-=+*#%@"

ReadMemory = Callable[[int, int], bytes]  # from an address and a size


class Refusal(Exception):
    """Why something cannot be shown."""


class Tensor(NamedTuple):
    shape: list[int]
    values: Sequence[float]


def read_shape(shape_bytes: bytes) -> list[int]:
    *sizes, rank = struct.unpack("5i", shape_bytes)
    if not 0 <= rank <= 4 or min(sizes) < 0 or any(sizes[rank:]):
        raise Refusal("not made yet")
    return sizes[:rank]


def read_tensor(read: ReadMemory, shape_bytes: bytes, vector_bytes: bytes, number: str) -> Tensor:
    """From the bytes of its two members. It calls nothing in the program."""
    if number not in NUMBER_FORMATS:
        raise Refusal(f"a tensor of {number}: print its .shape and .values")
    shape, code = read_shape(shape_bytes), NUMBER_FORMATS[number]
    # In libstdc++ and in libc++, a vector starts with the two ends of its values.
    begin, end = struct.unpack_from("2P", vector_bytes)
    if end - begin != (math.prod(shape) if shape else 0) * struct.calcsize(code):
        raise Refusal("moved away" if begin == end == 0 else "not made yet")
    return Tensor(shape, array(code, read(begin, end - begin) if end > begin else b""))


def text(value: float) -> str:
    return str(value) if isinstance(value, int) else f"{value:.4g}"


def extent(values: Sequence[float]) -> str:
    finite = list(filter(math.isfinite, values))
    words = [f"from {text(min(finite))} to {text(max(finite))}"] if finite else []
    if len(finite) < len(values):
        words.append(f"with {len(values) - len(finite)} NOT FINITE")
    return " ".join(words)


def entry(value: Tensor, grad: Tensor | None, i: int) -> str:
    return text(value.values[i]) + (f" (grad {text(grad.values[i])})" if grad else "")


def summary(value: Tensor, grad: Tensor | None = None) -> str:
    """The shape, the range and the first values, each beside its gradient if it has one."""
    if not value.values:
        return f"{value.shape} empty"
    ranges = extent(value.values) + (f", grad {extent(grad.values)}" if grad else "")
    shown = min(len(value.values), 4 if grad else 8)
    entries = ", ".join(entry(value, grad, i) for i in range(shown))
    return f"{value.shape} {ranges}: {entries}" + (", ..." if shown < len(value.values) else "")


def offset(shape: list[int], index: list[int]) -> int:
    """As in C++, one index counts all the values, and two are a row and a channel."""
    sizes = shape
    if shape and len(index) == 1:
        sizes = [math.prod(shape)]
    if shape and len(index) == 2:
        sizes = [math.prod(shape[:-1]), shape[-1]]
    if not index or len(index) != len(sizes):
        raise Refusal(f"give one index for each axis of {shape}")
    place = 0
    for axis, size in enumerate(sizes):
        if not 0 <= index[axis] < size:
            raise Refusal(f"{index} lies outside {shape}")
        place = place * size + index[axis]
    return place


def peek(value: Tensor, grad: Tensor | None, index: list[int]) -> str:
    """peek TENSOR INDEX...: one value of a tensor, or of a parameter beside its gradient."""
    return entry(value, grad, offset(value.shape, index))


def plane(tensor: Tensor, channel: int = 0, picture: int = 0) -> list[list[float]]:
    """The rows of one channel. Three axes are a depthwise kernel's: [channels, height, width]."""
    shape = tensor.shape
    if not tensor.values:
        raise Refusal("the tensor is empty")
    if len(shape) == 4:
        start, step, (height, width) = offset(shape, [picture, 0, 0, channel]), shape[3], shape[1:3]
    elif len(shape) == 3 and picture == 0:
        start, step, (height, width) = offset(shape, [channel, 0, 0]), 1, shape[1:]
    elif channel == picture == 0:
        start, step, height, width = 0, 1, math.prod(shape[:-1]), shape[-1]
    else:
        raise Refusal(f"{shape} has no such grid: give fewer numbers")
    values = list(tensor.values[start : start + height * width * step : step])
    return [values[row * width : (row + 1) * width] for row in range(height)]


def drawn(rows: list[list[float]]) -> str:
    """Numbers if they fit a terminal; otherwise shades, from the least value to the greatest."""
    values = [value for row in rows for value in row]
    title = f"{len(rows)} x {len(rows[0])} {extent(values)}"
    if len(rows) <= 40 and len(rows[0]) <= 14:
        width = max(len(text(value)) for value in values) + 2
        return "\n".join([title, *("".join(text(v).rjust(width) for v in row) for row in rows)])

    finite = list(filter(math.isfinite, values)) or [0]
    least, span = min(finite), (max(finite) - min(finite)) or 1

    def shade(value: float) -> str:
        return SHADES[round((value - least) / span * 9)] if math.isfinite(value) else "?"

    down, across = math.ceil(len(rows) / 40), math.ceil(len(rows[0]) / 40)
    title += f', as "{SHADES}", in steps of {down} down and {across} across'
    return "\n".join([title, *("".join(2 * shade(v) for v in r[::across]) for r in rows[::down])])


def grid(value: Tensor, grad: Tensor | None, index: list[int]) -> str:
    """grid TENSOR [CHANNEL [PICTURE]]: one channel as rows and columns; a parameter's grad too."""
    if len(index) > 2:
        raise Refusal(f"usage: {grid.__doc__}")
    shown = drawn(plane(value, *index))
    return shown + "\ngrad " + drawn(plane(grad, *index)) if grad else shown


COMMANDS = {"grid": grid, "peek": peek}


def run_command(
    name: str, line: str, find: Callable[[str], list[Tensor]], integer: Callable[[str], int]
) -> str:
    """Each word is an expression, so `peek x n row col k` works inside a layer's loops."""
    words = line.split()
    if not words:
        raise Refusal(f"usage: {COMMANDS[name].__doc__}")
    return COMMANDS[name](*pair(find(words[0])), [integer(word) for word in words[1:]])


def pair(tensors: list[Tensor]) -> tuple[Tensor, Tensor | None]:
    """A tensor, or a parameter's two. One that was loaded only to be used has no gradient."""
    has_grad = len(tensors) == 2 and tensors[1].shape == tensors[0].shape
    return tensors[0], tensors[1] if has_grad else None
