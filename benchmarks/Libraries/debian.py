"""Unpacks Debian's packages into a folder, without installing them."""

import shutil
import subprocess
import tempfile
from pathlib import Path

KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"


def run(command: list[str], folder: Path) -> str:
    """Runs a command, and shows its messages only if it fails."""
    result = subprocess.run(
        command, cwd=folder, capture_output=True, text=True, errors="replace"
    )
    if result.returncode:
        raise SystemExit(
            f"{' '.join(command)} failed:\n{result.stdout}{result.stderr}"
        )
    return result.stdout


class Debian:
    """The archive that apt uses here, with our own lists that add sources."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.is_updated = False
        folder.mkdir(parents=True, exist_ok=True)

    def apt(self, arguments: list[str], folder: Path) -> None:
        state = self.folder / "apt"
        places = {
            "Etc::SourceList": state / "sources.list",
            "Etc::SourceParts": state / "none",
            "State::Lists": state / "lists",
            "Cache": state,
        }
        command = [
            "apt-get",
            "-qq",
            *(f"-oDir::{name}={path}" for name, path in places.items()),
        ]
        if not self.is_updated:
            for needed in ("none", "lists/partial", "archives/partial"):
                (state / needed).mkdir(parents=True, exist_ok=True)
            known = run(
                [
                    "apt-get",
                    "indextargets",
                    "--format",
                    "$(REPO_URI) $(RELEASE) $(COMPONENT)",
                    "Identifier: Packages",
                    "Origin: Debian",
                    "Component: main",
                ],
                state,
            )
            (state / "sources.list").write_text(
                "".join(
                    f"{kind} [signed-by={KEYRING}] {line}\n"
                    for line in sorted(set(known.splitlines()))
                    for kind in ("deb", "deb-src")
                )
            )
            run([*command, "update"], state)
            self.is_updated = True
        run([*command, *arguments], folder)

    def unpack(self, package: str, is_source: bool) -> Path:
        """The folder with a package's files, fetched the first time."""
        folder = self.folder / ("sources" if is_source else "files") / package
        if folder.exists():
            return folder
        with tempfile.TemporaryDirectory(dir=self.folder) as name:
            scratch = Path(name)
            if is_source:
                self.apt(
                    ["source", "--only-source", "--download-only", package],
                    scratch,
                )
                run(
                    [
                        "dpkg-source",
                        "--extract",
                        str(next(scratch.glob("*.dsc"))),
                        "unpacked",
                    ],
                    scratch,
                )
            else:
                self.apt(["download", package], scratch)
                run(
                    [
                        "dpkg-deb",
                        "--extract",
                        str(next(scratch.glob("*.deb"))),
                        "unpacked",
                    ],
                    scratch,
                )
            folder.parent.mkdir(exist_ok=True)
            shutil.move(scratch / "unpacked", folder)
        return folder
