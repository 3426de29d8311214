"""Reads catalog.toml."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent


@dataclass(frozen=True)
class Library:
    name: str
    driver: Path
    set: str
    inputs: str
    package: str = ""
    setup: str = ""
    sources: str = ""
    flags: str = ""


def read_catalog() -> list[Library]:
    tables = tomllib.loads((HERE / "catalog.toml").read_text())
    return [
        Library(name, next(HERE.glob(f"drivers/{name}.c*")), **table)
        for name, table in tables.items()
    ]
