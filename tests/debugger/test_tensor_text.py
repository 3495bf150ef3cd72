"""What the docs' sessions do not reach: shades, other axes, and leftovers in memory."""

import math
import struct
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tools/debugger"))
from tensor_text import Refusal, Tensor, grid, pair, peek, plane, read_tensor, summary


def counting(*shape):
    return Tensor(list(shape), list(range(math.prod(shape))))


class TensorText(unittest.TestCase):
    def test_summaries_are_those_of_cpp(self):  # as in tests/core/print.cpp
        self.assertEqual(
            summary(Tensor([10], [*range(1, 10), 123456])),
            "[10] from 1 to 123456: 1, 2, 3, 4, 5, 6, 7, 8, ...",
        )
        self.assertEqual(
            summary(Tensor([4], [math.nan, 2.0, 3.0, math.inf])),
            "[4] from 2 to 3 with 2 NOT FINITE: nan, 2, 3, inf",
        )
        self.assertEqual(summary(Tensor([], [])), "[] empty")
        self.assertEqual(summary(*pair([counting(2), Tensor([], [])])), "[2] from 0 to 1: 0, 1")

    def test_indices_are_those_of_cpp(self):  # as in tests/core/tensor.cpp
        x = counting(2, 3, 4, 5)
        for index, value in (([1, 2, 1, 3], "108"), ([7, 2], "37"), ([119], "119")):
            self.assertEqual(peek(x, None, index), value)
        for index in ([], [120], [0, 5], [0, 0, 0], [0, -1, 0, 0]):
            self.assertRaises(Refusal, peek, x, None, index)

    def test_a_grid_is_one_channel(self):
        self.assertEqual(plane(counting(2, 2, 3, 2), 1, 1), [[13, 15, 17], [19, 21, 23]])
        self.assertEqual(plane(counting(2, 2, 2), 1), [[4, 5], [6, 7]])
        for x, index in ((counting(1, 2, 2, 3), [3]), (counting(2, 2), [1]), (Tensor([], []), [])):
            self.assertRaises(Refusal, grid, x, None, index)

    def test_a_large_grid_is_shaded(self):
        rows = grid(counting(1, 80, 20, 1), None, []).splitlines()[1:]
        self.assertEqual((len(rows), rows[0], rows[-1]), (40, " " * 40, "@" * 40))

    def test_leftovers_are_not_read(self):
        for *shape, begin, end in ((2, 0, 0, 0, 99, 8, 16), (2, 0, 0, 0, 1, 8, 2**40)):
            members = struct.pack("5i", *shape), struct.pack("2P", begin, end)
            self.assertRaises(Refusal, read_tensor, self.fail, *members, "float")


if __name__ == "__main__":
    unittest.main()
