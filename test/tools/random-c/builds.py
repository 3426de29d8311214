"""Builds a file of scanners twice, and runs the two against each other."""

import platform
import re
import shlex
import subprocess
import sys
from collections import namedtuple
from pathlib import Path

HERE = Path(__file__).resolve().parent
# The architecture, LLVM's name for the CPU, and what the host needs to run it.
CPUS = {"sse2": ("x86_64", "x86-64", "sse2"),
        "ssse3": ("x86_64", "x86-64-v2", "sse4_2"),
        "avx2": ("x86_64", "x86-64-v3", "avx2"),
        "avx512": ("x86_64", "icelake-server", "avx512_vbmi2"),
        "neon": ("aarch64", "generic", None)}
# A call of the reference ends where it is undefined, or has run for too long.
REFERENCE_FLAGS = [
    "-DREFERENCE", "-O0", "-fsanitize-coverage=trace-pc",
    "-fsanitize=signed-integer-overflow,shift,integer-divide-by-zero",
    "-fsanitize=alignment", "-fsanitize-trap=all"]
# One file in so many gets these. Prime periods let them meet every option.
OCCASIONAL_FLAGS = {
    7: ["-fno-strict-aliasing"], 11: ["-g"], 13: ["-fwrapv"],
    17: ["-fPIC", "-fsemantic-interposition", "-DREPLACEABLE="]}
# A few texts are long enough to wrap a count in each byte of any vector.
LONGEST_TEXT, LONGEST_USUAL_TEXT = 20000, 900

Setup = namedtuple("Setup", "cpu via flags uses_joinir")


def call(*command, input=None):
    return subprocess.run(list(map(str, command)), input=input, check=True,
                          capture_output=True, text=True, errors="replace",
                          timeout=300)


def describe(error):
    if isinstance(error, subprocess.TimeoutExpired):
        return f"{error.cmd[0]} does not end\n{shlex.join(error.cmd)}"
    return (f"{Path(error.cmd[0]).name} ends with status {error.returncode}\n"
            f"{shlex.join(error.cmd)}\n{error.stderr[:4000]}")


class Builder:
    def __init__(self, options, folder):
        self.options, self.folder = options, folder
        self.is_cxx = options.language == "c++"
        self.source = folder / f"scanners.{options.language}"
        self.tool = options.build / "bin" / "joinir-opt"
        self.plugin = options.build / "lib" / "JoinIRLLVMPlugin.so"
        self.harnesses = {}
        # The seeds of the last file whose own function has vector code.
        self.own_vector_code = set()
        for via in options.via:
            needed = self.tool if via == "route" else self.plugin
            if not needed.exists():
                sys.exit(f"error: {needed} has not been built")
        features = Path("/proc/cpuinfo").read_text().split()
        for cpu in options.cpu:
            if CPUS[cpu][2] not in [None, *features]:
                sys.exit(f"error: this machine cannot run code for {cpu}")
            if self.is_cxx and self.emulator(cpu):
                sys.exit(f"error: C++ cannot be built for {cpu} here")

    def choose_setup(self, batch):
        cpus, vias = self.options.cpu, self.options.via
        flags = [flag for period, group in OCCASIONAL_FLAGS.items()
                 if batch % period == 1 for flag in group]
        return Setup(cpus[batch % len(cpus)],
                     vias[batch // len(cpus) % len(vias)],
                     flags + self.options.flags, uses_joinir=True)

    def emulator(self, cpu):
        machine = CPUS[cpu][0]
        return [] if machine == platform.machine() else [f"qemu-{machine}"]

    def clang(self, cpu, *arguments, input=None):
        return call("clang-22", f"--target={CPUS[cpu][0]}-linux-gnu", "-w",
                    *arguments, input=input)

    def build_tested(self, setup, output):
        """Returns the IR that JoinIR gave, or the plugin's remarks."""
        machine, cpu, _ = CPUS[setup.cpu]
        target = f"-march={cpu}" if machine == "x86_64" else f"-mcpu={cpu}"
        if setup.via != "route":
            plugin = [f"-fpass-plugin={self.plugin}", "-Rpass=joinir"]
            return self.clang(
                setup.cpu, f"-{setup.via}", target, *setup.flags,
                *plugin * setup.uses_joinir, "-fno-caret-diagnostics", "-c",
                self.source, "-o", output).stderr
        text = self.clang(setup.cpu, "-O1", *setup.flags, "-S", "-emit-llvm",
                          self.source, "-o", "-").stdout
        lower = f"--joinir-to-llvm=cpu={cpu} triple={machine}-linux-gnu"
        for command in [["mlir-translate-22", "--import-llvm"],
                        [self.tool, "--joinir-raise", lower],
                        ["mlir-translate-22", "--mlir-to-llvmir"]]:
            if setup.uses_joinir:
                text = call(*command, "--mlir-print-debuginfo",
                            input=text).stdout
        self.clang(setup.cpu, "-O3", target, "-fPIC", "-x", "ir", "-", "-c",
                   "-o", output, input=text)
        return text

    def find_vector_code(self, source, setup, output):
        """Pairs of a seed, and whether that is the scanner's own function."""
        if setup.via == "route":
            for name, seed, body in re.findall(
                    r"^define [^@]*@(\w*?(?:tested|helper\d+_))(\d+)(.*?)^}",
                    output, re.MULTILINE | re.DOTALL):
                if re.search(r"<\d+ x i1>", body):
                    yield int(seed), name == "tested"
            return
        lines = source.splitlines()
        for number in re.findall(r"scanners\.c\S*?:(\d+):\d+: remark", output):
            for line in lines[int(number):]:
                if found := re.match(r"CASE\((\d+)", line):
                    yield int(found[1]), True
                    break

    def harness(self, cpu):
        machine = CPUS[cpu][0]
        if machine not in self.harnesses:
            self.harnesses[machine] = self.folder / f"harness-{machine}.o"
            self.clang(cpu, "-O2", "-fuse-ld=lld", "-r", *HERE.glob("*.c"),
                       "-o", self.harnesses[machine])
        return self.harnesses[machine]

    def build(self, source, setup):
        """Returns the seeds that got vector code."""
        self.source.write_text(source)
        tested, reference = self.folder / "tested.o", self.folder / "plain.o"
        try:
            harness = self.harness(setup.cpu)
            self.clang(setup.cpu, *setup.flags, *REFERENCE_FLAGS, "-c",
                       self.source, "-o", reference)
        except subprocess.SubprocessError as error:
            sys.exit(f"error: the reference does not build: {describe(error)}")
        found = set(self.find_vector_code(source, setup,
                                          self.build_tested(setup, tested)))
        self.own_vector_code = {seed for seed, is_own in found if is_own}
        self.clang(setup.cpu, "-fuse-ld=lld", "-Wl,-z,muldefs",
                   harness, reference, tested,
                   *["-static"] * bool(self.emulator(setup.cpu)),
                   *["-lstdc++"] * self.is_cxx, "-o", self.folder / "compare")
        return {seed for seed, _ in found}

    def run(self, setup):
        """For each seed, the first difference and the calls compared."""
        emulator = self.emulator(setup.cpu)
        trials = self.options.trials or (128 if emulator else 512)
        results = {}
        for count, longest in ((trials, LONGEST_USUAL_TEXT),
                               (trials // 128, LONGEST_TEXT)):
            output = call(*emulator, self.folder / "compare", count, longest)
            for seed, text, calls in re.findall(r"^(\d+)(.*)\t(\d+)$",
                                                output.stdout, re.MULTILINE):
                first, earlier = results.get(int(seed), ("", 0))
                text = first or text.strip().replace("\t", "\n")
                results[int(seed)] = text, earlier + int(calls)
        return results
