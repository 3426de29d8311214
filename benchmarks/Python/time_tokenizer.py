"""Times the `@jit` tokenizer beside the same as .mlir, in CPython and Numba.

    ./dev python benchmarks/Python/time_tokenizer.py FILE.json...

All run in this process, in turn, and must give the same checksum. A figure is
the best time of the calling thread. Numba is left out if it is not installed.
"""
import argparse
import importlib
import importlib.util
import pathlib
import time
import types
from collections.abc import Callable
from typing import Any

import numpy as np
import tokenizer
from mlir_joinir import ir
from mlir_joinir.dialects.joinir.executable import Executable
from pyjit import Jitted

EXAMPLES = pathlib.Path(__file__).parents[2] / "examples"
Tokenizer = Callable[[bytes], int]


def decorate_again(decorator: Callable[[Any], Any]) -> dict[str, Any]:
    """The globals of the example, with `decorator` in place of `@jit`."""
    names = dict(vars(tokenizer))
    for name, value in vars(tokenizer).items():
        if isinstance(value, Jitted):
            names[name] = decorator(
                types.FunctionType(value.function.__code__, names))
    return names


def in_cpython() -> Tokenizer:
    names = decorate_again(lambda function: function)
    # Its integers would grow, where the others' wrap around.
    names["mix"] = lambda checksum, token: (
        (checksum << 5 | checksum >> 59) + token) % 2 ** 64
    return lambda text: int(names["tokenize"](text))


def in_numba() -> Tokenizer:
    names = decorate_again(importlib.import_module("numba").njit)
    return lambda text: int(names["tokenize"](np.frombuffer(text, np.uint8)))


def as_mlir() -> Tokenizer:
    source = (EXAMPLES / "json-tokenizer.mlir").read_text()
    main = Executable(ir.Module.parse(source, ir.Context()))["main"]
    return lambda text: int(main(text, len(text)))


def measure(contestants: dict[str, Tokenizer], text: bytes,
            rounds: int) -> dict[str, float]:
    """The best time of each, in microseconds."""
    checksums = {name: run(text) % 2 ** 64
                 for name, run in contestants.items()}
    if len(set(checksums.values())) != 1:
        raise SystemExit(f"error: the checksums differ: {checksums}")
    best = dict.fromkeys(contestants, float("inf"))
    for round in range(rounds):
        for name, run in contestants.items():
            if name != "CPython" or round < 2:
                start = time.thread_time_ns()
                run(text)
                best[name] = min(best[name],
                                 (time.thread_time_ns() - start) / 1000)
    return best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=pathlib.Path, nargs="+")
    parser.add_argument("--rounds", type=int, default=100)
    options = parser.parse_args()
    contestants = {"@jit": tokenizer.tokenize, ".mlir": as_mlir(),
                   "CPython": in_cpython()}
    if importlib.util.find_spec("numba"):
        contestants["Numba"] = in_numba()

    for name in filter(contestants.__contains__, ["@jit", "Numba"]):
        start = time.process_time()
        contestants[name](b"")
        print(f"{name} compiles in {time.process_time() - start:.2f} s")
    print("| Input |", *(f"{name} |" for name in contestants),
          "@jit over .mlir |")
    for file in options.files:
        best = measure(contestants, file.read_bytes(), options.rounds)
        print(f"| {file.name} |",
              *(f"{each:,.{int(each < 10)}f} µs |" for each in best.values()),
              f"{best['@jit'] / best['.mlir']:.2f} |", flush=True)


if __name__ == "__main__":
    main()
