"""Writes the op and pass references from the ODS files."""
import argparse
import pathlib
import re
import subprocess

INCLUDE = pathlib.Path(__file__).resolve().parent.parent / "include"
NOTICE = "<!-- `./dev docs` writes this page from the .td files. -->\n\n"
PASSES_INTRODUCTION = """# Passes

`joinir-opt` takes each of these as a flag. Most users need only the pipelines:

| Pipeline | Result |
|---|---|
| `--joinir-to-scf` | Target-neutral scalar `scf` |
| `--joinir-to-llvm` | The `llvm` dialect alone, with scans as vector code |

| Option of `--joinir-to-llvm` | Meaning | Default |
|---|---|---|
| `cpu` | `native` or a CPU's name | Any CPU of the target |
| `triple` | The target | The module's, or else the host's |
| `via` | `cf` or `scf`: the route for control flow | `cf` |
| `optimize` | Inline helpers and form scans | `true` |
"""


def tidy(page: str) -> str:
    """Adapts what mlir-tblgen writes for MLIR's website to plain Markdown."""
    page = re.sub(r"<!--.*-->\n|\[TOC\]\n", "", page)
    page = re.sub(r"(?m)^```(\n(?:.*\n)*?```)$|^```\w.*\n(?:.*\n)*?```$",
                  lambda block: f"```text{block[1]}" if block[1] else block[0],
                  page)
    page = re.sub(r"(?m) +$", "", page)
    return NOTICE + re.sub(r"\n{3,}", "\n\n", page).strip() + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tblgen")
    parser.add_argument("mlir_include")
    parser.add_argument("folder", type=pathlib.Path)
    options = parser.parse_args()

    def generate(source: pathlib.Path, *flags: str) -> str:
        return subprocess.check_output(
            [options.tblgen, source, "-I", INCLUDE, "-I", options.mlir_include,
             *flags], text=True)

    options.folder.mkdir(parents=True, exist_ok=True)
    for dialect in (INCLUDE / "joinir/Dialect").iterdir():
        name = dialect.name
        page = generate(dialect / f"IR/{name}Ops.td", "-gen-dialect-doc",
                        f"-dialect={name.lower()}")
        (options.folder / f"{name}Ops.md").write_text(tidy(page))
    passes = "".join(generate(source, "-gen-pass-doc")
                     for source in sorted(INCLUDE.glob("**/Passes.td")))
    passes = re.sub(r"(?m)^#(#+) ", r"\1 ", passes).replace("## `-", "## `--")
    (options.folder / "Passes.md").write_text(
        tidy(PASSES_INTRODUCTION + passes))


if __name__ == "__main__":
    main()
