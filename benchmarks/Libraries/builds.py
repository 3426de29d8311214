"""Builds a library and its driver as a shared object, and records the cost."""

import hashlib
import json
import resource
import shutil
from dataclasses import dataclass
from pathlib import Path

from catalog import Library
from debian import Debian, run


@dataclass(frozen=True)
class Compiler:
    name: str
    command: list[str]
    # The files that decide what it makes.
    files: list[Path]


@dataclass(frozen=True)
class Build:
    shared_object: Path
    seconds: float
    code_bytes: int


def prepare(library: Library, debian: Debian) -> Path:
    """The folder with the library's sources."""
    if not library.package:
        return debian.folder
    folder = debian.unpack(library.package, is_source=True)
    if library.setup and not (folder / ".ready").exists():
        run(
            ["env", "CC=clang", "CXX=clang++", "sh", "-c", library.setup],
            folder,
        )
        (folder / ".ready").touch()
    return folder


def build(
    library: Library, compiler: Compiler, sources: Path, builds: Path
) -> Build:
    """Compiles again only if the compiler, flags or driver have changed."""
    folder = builds / library.name / compiler.name
    shared_object, record = folder / "library.so", folder / "cost.json"
    files = [
        *compiler.files,
        library.driver,
        library.driver.with_name("driver.h"),
    ]
    key = hashlib.sha256(
        repr(
            (library, compiler, [file.stat().st_mtime for file in files])
        ).encode()
    ).hexdigest()
    if (
        record.exists()
        and (cost := json.loads(record.read_text()))["key"] == key
    ):
        return Build(shared_object, cost["seconds"], cost["code_bytes"])

    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    objects = {
        source: str(folder / f"{index}.o")
        for index, source in enumerate(
            [str(library.driver), *library.sources.split()]
        )
    }
    start = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    for source, target in objects.items():
        run(
            [
                *compiler.command,
                "-fPIC",
                "-DNDEBUG",
                "-w",
                *library.flags.split(),
                "-c",
                source,
                "-o",
                target,
            ],
            sources,
        )
    seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - start

    # All builds share one process, so each shows only `run`, and has its own
    # C++ library.
    (folder / "exports.map").write_text("{ global: run; local: *; };\n")
    run(
        [
            compiler.command[0],
            "-shared",
            *objects.values(),
            "-Wl,-z,defs,--version-script=exports.map",
            "-l:libstdc++.a",
            "-lm",
            "-o",
            str(shared_object),
        ],
        folder,
    )
    sizes = run(["llvm-size", *objects.values()], folder).splitlines()[1:]
    code_bytes = sum(int(line.split()[0]) for line in sizes)
    record.write_text(
        json.dumps({"key": key, "seconds": seconds, "code_bytes": code_bytes})
    )
    return Build(shared_object, seconds, code_bytes)
