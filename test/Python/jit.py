# RUN: joinir-python %s
"""`@jit` beside CPython, where the random functions do not go."""
import itertools
import math
import unittest

import numpy as np
from numpy.typing import NDArray
from pyjit import jit

LOWEST, HIGHEST = -2 ** 63, 2 ** 63 - 1


def observe(function, arguments):
    try:
        return repr(function(*arguments))
    except Exception as error:
        return type(error)


@jit
def fibonacci(n: int) -> int:
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


class Meaning(unittest.TestCase):
    def compare(self, function, *choices):
        for via in ("cf", "scf"):
            compiled = jit(function, via=via)
            for arguments in itertools.product(*choices):
                self.assertEqual(observe(compiled, arguments),
                                 observe(function, arguments), arguments)

    def test_division_of_ints(self):
        def divide(a: int, b: int) -> tuple[int, int]:
            return a // b, a % b

        values = [LOWEST + 1, -7, -2, -1, 0, 1, 2, 7, HIGHEST]
        self.compare(divide, values, [LOWEST, *values])
        self.assertEqual(jit(divide)(LOWEST, -1), (LOWEST, 0))

    def test_division_of_floats(self):
        def divide(a: float, b: float) -> tuple[float, float, float]:
            return a // b, a % b, a / b

        values = [0.0, 0.1, 1.0, 7.5, 1e-320, 1e300, math.inf, math.nan]
        values += [-value for value in values]
        self.compare(divide, values, values)

    def test_names_mean_nothing(self):
        def fmod(a: float, b: float) -> float:
            return a % b

        def größe(länge: int) -> bool:
            return länge in [1, 2] or länge in {5}

        self.compare(fmod, [-7.5], [2.0])
        self.compare(größe, range(7))

    def test_shifts(self):
        def shift(a: int, n: int) -> tuple[int, int]:
            return a >> n, (a << n) & 0xFFFF

        self.compare(shift, [-5, 0, 5], [-1, 0, 3, 63, 64, 200])

    def test_conversions(self):
        def convert(x: float) -> tuple[int, float]:
            return int(x), math.sqrt(x)

        self.compare(convert, [2.75, -0.0, -2.75, math.nan, math.inf])

    def test_ranges_at_the_ends(self):
        def last(start: int, stop: int, step: int) -> int:
            for i in range(start, stop, step):
                pass
            return i

        self.compare(last, [LOWEST, 0, HIGHEST], [LOWEST, 0, HIGHEST],
                     [LOWEST, -2 ** 62, 0, 2 ** 62 + 1, HIGHEST])

    def test_negative_index_from_a_helper(self):
        @jit
        def back(i: int) -> int:
            return i - 3

        def read(text: bytes, n: int) -> int:
            total = i = 0
            for _ in range(n):
                total += text[i]
                i = back(i) + 1
            return total

        self.compare(read, [b"", b"abcde"], [1, 2, 3, 4])

    def test_error_in_finally_replaces_an_exit(self):
        def leave(n: int) -> int:
            for i in range(3):
                try:
                    if i == n:
                        return 1 // (i - 1)
                    continue
                finally:
                    assert i != 2
            return 9

        self.compare(leave, range(4))

    def test_annotated_variable_is_read_above_its_assignment(self):
        def gaps(n: int) -> float:
            total: float = 0
            previous: int
            for i in range(n):
                if i:
                    total += i - previous  # noqa: F821
                previous = i  # noqa: F841
            return total + 0.0

        self.compare(gaps, range(4))

    def test_arrays(self):
        @jit
        def add_rows(matrix: np.ndarray, out: NDArray[np.float64]) -> None:
            rows, _ = matrix.shape
            for row in range(rows):
                for column in range(out.shape[0]):
                    out[column] += matrix[row, -1 - column]

        for dtype in (np.uint8, np.int32, np.int64, np.float32, np.float64):
            out = np.zeros(2)
            add_rows(np.array([[1, 200], [3, 4]], dtype), out)
            self.assertEqual(list(out), [204, 4])
        self.assertRaises(IndexError, add_rows, np.ones((1, 1)), out)
        self.assertRaises(TypeError, add_rows, np.ones((1, 2), np.int8), out)

    def test_bytes_are_not_written(self):
        @jit
        def fill(to: bytearray, value: int = 7) -> None:
            to[0] = value

        to = bytearray(1)
        fill(to=to)
        self.assertEqual(to, b"\7")
        self.assertRaises(ValueError, fill, to, 256)
        self.assertRaises(TypeError, fill, b"a")

    def test_recursion(self):
        @jit
        def endless(n: int) -> int:
            return endless(n) + 1

        self.assertEqual(fibonacci(20), 6765)
        self.assertRaises(RecursionError, endless, 1)


unittest.main()
