#!/usr/bin/env python3
"""Compares random C scanners, built through JoinIR, with plain clang's."""

import argparse
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from builds import CPUS, HERE, Builder, describe
from loops import write_scanner

# Scanners whose seeds have the same quotient by this share a file and flags.
BATCH_SIZE = 100
UNWANTED_VECTORS = "it asks for no vector code, and has some"


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--seed", type=int, default=0, help="the first scanner's seed")
    add("--count", type=int, default=1, help="how many scanners")
    add("--cpu", type=choices(CPUS), default=["sse2"], metavar="A,B",
        help=f"of {', '.join(CPUS)}; the files take turns")
    add("--via", type=choices(["route", "O1", "O2", "O3"]), default=["route"],
        metavar="A,B", help="'route' for import, raise, lower and export, or "
        "O1, O2 or O3 for clang with the plugin; the files take turns")
    add("--language", choices=["c", "c++"], default="c")
    add("--flags", type=shlex.split, default=[], help="more flags for clang")
    add("--trials", type=int,
        help="inputs for each scanner: 512, or 128 under an emulator")
    add("--build", type=Path, default=HERE.parents[2] / "build",
        help="JoinIR's build folder")
    add("--file", type=Path, help="run a scanner that a failure printed")
    add("--max-failures", type=int, default=1, help="stop after so many")
    add("--print", action="store_true", help="print the scanners instead")
    return parser.parse_args()


def choices(known):
    def names(text):
        if not set(text.split(",")) <= set(known):
            raise argparse.ArgumentTypeError(f"choose from {', '.join(known)}")
        return text.split(",")
    return names


def stand_alone(scanners, language):
    text = "".join(scanners)
    if language == "c++":
        text = f'extern "C" {{\n{text}}}\n'
    return (HERE / "scanner.h").read_text() + "\n" + text


class Session:
    def __init__(self, options, folder):
        self.options = options
        self.builder = Builder(options, folder)
        self.tally = Counter()

    def run(self, source, setup):
        """Returns what went wrong, by seed. None stands for the whole file."""
        try:
            with_vectors = self.builder.build(source, setup)
            results = self.builder.run(setup)
        except subprocess.SubprocessError as error:
            return {None: describe(error)}, Counter()
        failures = {seed: text for seed, (text, _) in results.items() if text}
        for seed in re.findall(r"(?:minsize|optnone)\)\) u64 NAME\((\d+)",
                               source):
            if int(seed) in self.builder.own_vector_code:
                failures[int(seed)] = UNWANTED_VECTORS
        calls = [count for _, count in results.values()]
        return failures, Counter(
            scanners=len(results), vector=len(with_vectors), calls=sum(calls),
            defined=sum(count > 0 for count in calls))

    def is_upstream(self, seed, source, setup, failure):
        """Whether clang gets this wrong by itself."""
        if failure == UNWANTED_VECTORS:
            return False
        failures, _ = self.run(source, setup._replace(uses_joinir=False))
        return seed in failures

    def report(self, seed, source, setup, failure):
        first, _, rest = failure.partition("\n")
        summary = (f"seed {seed} with --cpu={setup.cpu} --via={setup.via} "
                   f"--language={self.options.language}: {first}")
        if self.is_upstream(seed, source, setup, failure):
            print(f"note: also without JoinIR, {summary}", flush=True)
            return
        self.tally["failures"] += 1
        print(f"FAILED: {summary}")
        print("".join(f"// {line}\n" for line in rest.splitlines()) + source,
              flush=True)

    def has_had_enough(self):
        return self.tally["failures"] >= self.options.max_failures

    def check(self, scanners, setup):
        """Halves a file that does not build, until one scanner is left."""
        language = self.options.language
        source = stand_alone(scanners.values(), language)
        failures, tally = self.run(source, setup)
        self.tally += tally
        seeds = list(scanners)
        if None in failures and len(seeds) > 1:
            before = self.tally["failures"]
            for half in seeds[:len(seeds) // 2], seeds[len(seeds) // 2:]:
                if not self.has_had_enough():
                    self.check({seed: scanners[seed] for seed in half}, setup)
            if self.tally["failures"] == before:
                self.report(f"{seeds[0]} to {seeds[-1]}", source, setup,
                            failures[None])
            return
        for seed, failure in failures.items():
            if not self.has_had_enough():
                seed = seeds[0] if seed is None else seed
                self.report(seed, stand_alone([scanners[seed]], language),
                            setup, failure)

    def check_file(self, path):
        try:
            source = path.read_text()
        except OSError as error:
            sys.exit(f"error: cannot read {path}: {error.strerror}")
        case = re.search(r"^CASE\((\d+)", source, re.MULTILINE)
        if not case:
            sys.exit(f"error: {path} has no CASE")
        first = int(case[1])
        setup = self.builder.choose_setup(first // BATCH_SIZE)
        failures, tally = self.run(source, setup)
        self.tally += tally
        for seed, failure in failures.items():
            self.report(first if seed is None else seed, source, setup,
                        failure)

    def check_seeds(self, seeds):
        is_cxx = self.options.language == "c++"
        first, last = seeds[0] // BATCH_SIZE, seeds[-1] // BATCH_SIZE
        for batch in range(first, last + 1):
            if self.has_had_enough():
                break
            ours = range(max(batch * BATCH_SIZE, seeds.start),
                         min((batch + 1) * BATCH_SIZE, seeds.stop))
            self.check({seed: write_scanner(seed, is_cxx) for seed in ours},
                       self.builder.choose_setup(batch))


def main():
    options = parse_arguments()
    if options.seed < 0 or options.count < 1:
        sys.exit("error: --seed must be at least 0, and --count at least 1")
    # Otherwise the plugin would survive a fault in a pass.
    os.environ["JOINIR_STRICT"] = "1"
    seeds = range(options.seed, options.seed + options.count)
    if options.print:
        print(stand_alone((write_scanner(seed, options.language == "c++")
                           for seed in seeds), options.language), end="")
        return 0
    with tempfile.TemporaryDirectory() as folder:
        session = Session(options, Path(folder))
        if options.file:
            session.check_file(options.file)
        else:
            session.check_seeds(seeds)
    print("{0[scanners]} scanners, {0[vector]} with vector code, {0[defined]} "
          "defined on {0[calls]} inputs: {0[failures]} failure(s)"
          .format(session.tally))
    return int(session.tally["failures"] > 0)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except BrokenPipeError:
        # The reader has left, so a last flush at exit would fail as well.
        os._exit(1)
