"""Times real libraries built with the plugin, beside clang alone and GCC.

Each figure is a speed-up over clang alone. All builds of a library run in turn
in one process, must give the same checksum, and are judged by their best CPU
time.
"""

import argparse
import ctypes
import os
import platform
import re
import shutil
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from builds import Build, Compiler, build, prepare
from catalog import read_catalog
from debian import Debian, run
from inputs import read_input

ROUNDS = 15
SECONDS_FOR_AN_INPUT = 1.5


@dataclass(frozen=True)
class Result:
    # For each input, the speed-up of each compiler.
    gains: list[list[float]]
    # The plugin's compile time and code size, over those of clang alone.
    costs: list[float]


def find_compilers(plugin: Path, with_peers: bool) -> list[Compiler]:
    """Clang, clang with the plugin, and as peers each GCC on the path."""
    flags = ["-O3", f"-march={os.environ.get('JOINIR_BENCH_CPU', 'native')}"]
    clang = shutil.which("clang") or "clang"
    compilers = [
        Compiler("clang", [clang, *flags], [Path(clang)]),
        Compiler(
            "JoinIR",
            [clang, *flags, f"-fpass-plugin={plugin}"],
            [Path(clang), plugin],
        ),
    ]
    if not with_peers:
        return compilers
    for name in ("gcc", f"{platform.machine()}-conda-linux-gnu-gcc"):
        if not (gcc := shutil.which(name)):
            continue
        version = (
            run([gcc, "-dumpversion"], plugin.parent).strip().split(".")[0]
        )
        compilers.append(
            Compiler(f"GCC {version}", [gcc, *flags], [Path(gcc)])
        )
    return compilers


def reset_heap() -> None:
    """Keeps freed memory mapped. Each such call also merges its pieces.

    Otherwise page faults, and the order in which the last build freed its
    tree, would decide the time.
    """
    trim_threshold, mmap_threshold = -1, -3
    ctypes.CDLL(None).mallopt(trim_threshold, 1 << 30)
    ctypes.CDLL(None).mallopt(mmap_threshold, 32 << 20)


def measure(builds: list[Build], text: bytes) -> list[int]:
    """The best time of each build, in nanoseconds."""
    entries = [ctypes.CDLL(str(each.shared_object)).run for each in builds]
    for entry in entries:
        entry.argtypes, entry.restype = [
            ctypes.c_char_p,
            ctypes.c_size_t,
            ctypes.c_bool,
        ], ctypes.c_uint64
    sums = [entry(text, len(text), True) for entry in entries]
    for each, checksum in zip(builds, sums):
        if checksum == 0 or checksum != sums[0]:
            fault = "a wrong checksum" if checksum else "an error"
            raise SystemExit(f"{each.shared_object} gives {fault}")

    times: list[list[int]] = [[] for _ in entries]
    stop = time.thread_time() + SECONDS_FOR_AN_INPUT
    while len(times[0]) < ROUNDS or time.thread_time() < stop:
        for entry, own in zip(entries, times):
            reset_heap()
            start = time.thread_time_ns()
            entry(text, len(text), False)
            own.append(time.thread_time_ns() - start)
    return [min(own) for own in times]


def print_row(*cells: object) -> None:
    print(
        "|",
        " | ".join(
            f"{cell:.2f}" if isinstance(cell, float) else str(cell)
            for cell in cells
        ),
        "|",
        flush=True,
    )


def print_summary(name: str, results: list[Result]) -> None:
    """A set's mean, where each library counts once, and its worst input."""
    means = [
        [*map(geometric_mean, zip(*each.gains)), *each.costs]
        for each in results
    ]
    print_row(
        f"Geometric mean of the {name} set ({len(results)})",
        "",
        "",
        *map(geometric_mean, zip(*means)),
    )
    gains = [row for each in results for row in each.gains]
    print_row(
        f"Lowest of the {name} set", "", "", *map(min, zip(*gains)), "", ""
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plugin", type=Path, required=True)
    parser.add_argument(
        "--work",
        type=Path,
        required=True,
        help="a folder for packages and builds, which is kept",
    )
    parser.add_argument(
        "--benchmark_filter",
        default="",
        help="matched with libraries/SET/NAME",
    )
    parser.add_argument(
        "--no-peers", action="store_true", help="leave GCC out"
    )
    # The other benchmarks get the same arguments.
    options, _ = parser.parse_known_args()
    chosen = [
        each
        for each in read_catalog()
        if re.search(
            options.benchmark_filter, f"libraries/{each.set}/{each.name}"
        )
    ]
    if not chosen:
        return

    debian = Debian(options.work.resolve())
    compilers = find_compilers(options.plugin.resolve(), not options.no_peers)
    print_row(
        "Library",
        "Input",
        "clang, µs",
        *(each.name for each in compilers[1:]),
        "Compile time",
        "Code size",
    )
    print("|---|---|" + "---:|" * (len(compilers) + 2))
    sets: dict[str, list[Result]] = {}
    for library in chosen:
        sources = prepare(library, debian)
        builds = [
            build(library, compiler, sources, debian.folder / "builds")
            for compiler in compilers
        ]
        costs = [
            builds[1].seconds / builds[0].seconds,
            builds[1].code_bytes / builds[0].code_bytes,
        ]
        gains: list[list[float]] = []
        for name in library.inputs.split():
            clang, *others = measure(builds, read_input(name, debian))
            gains.append([clang / other for other in others])
            print_row(
                library.name,
                name,
                f"{clang // 1000:,}",
                *gains[-1],
                *(cost if len(gains) == 1 else "" for cost in costs),
            )
        if library.package:
            sets.setdefault(library.set, []).append(Result(gains, costs))
    for name, results in sets.items():
        print_summary(name, results)


if __name__ == "__main__":
    main()
