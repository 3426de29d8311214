"""Runs the code blocks of Markdown pages. docs/Testing.md has the rules."""
import argparse
import pathlib
import re
import shlex
import shutil
import subprocess
import sys

BLOCK = re.compile(r"^( *)```(.*)\n((?:.*\n)*?)\1```$", re.MULTILINE)
NOT_RUN = {"sh", "text"}


class Failure(Exception):
    pass


def run(command, folder, text=None):
    # The tools are built already.
    command = re.sub(r"\./dev (opt|run|python)\b", r"joinir-\1", command)
    return subprocess.run(
        ["bash", "-o", "pipefail", "-c", command], cwd=folder,
        input=text or "", text=True, timeout=300,
        stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def compare(command, shown, output, is_excerpt):
    """Spacing is free, and a line of `...` stands for any lines."""
    def lines(text):
        return [" ".join(line.split()) for line in text.splitlines()
                if line.strip()]

    pattern = "".join(
        r"(?:.*\n)*?" if line in ("...", "// ...", "# ...")
        else re.escape(line) + r"\n" for line in lines(shown))
    actual = "".join(line + "\n" for line in lines(output))
    if not (re.search("^" + pattern, actual, re.MULTILINE) if is_excerpt
            else re.fullmatch(pattern, actual)):
        raise Failure(f"the page differs from what `{command}` prints:\n"
                      f"{output}")


def check_command(command, shown, folder, is_excerpt=False):
    # Only `./dev python` builds the Python package.
    if "./dev python" in command and not shutil.which("joinir-python"):
        return
    result = run(command, folder)
    if result.returncode and "error" not in shown:
        raise Failure(f"`{command}` failed:\n{result.stdout}")
    compare(command, shown, result.stdout, is_excerpt)


def check_session(text, folder):
    before, *steps = re.split(r"^\$ ((?:.*(?:\\|\|)\n)*.*)\n", text,
                              flags=re.MULTILINE)
    if before.strip() or not steps:
        raise Failure("a console block starts with `$ `")
    for command, shown in zip(steps[::2], steps[1::2]):
        check_command(command, shown, folder)


def check_mlir(text, folder):
    """A fragment goes into a function that takes the values that it lacks."""
    result = run("joinir-opt", folder, text)
    types = {}
    while result.returncode and "func.func" not in text:
        arguments = ", ".join(f"{name}: {types[name]}" for name in types)
        result = run("joinir-opt", folder,
                     f"func.func @f({arguments}) {{\n{text}return\n}}")
        missing = re.search(r"undeclared SSA value name\n(.*)\n( *)\^",
                            result.stdout)
        mistyped = re.search(r"value '(%\w+)' expects different type than "
                             r"prior uses: '(.*?)' vs 'none'", result.stdout)
        if missing:
            rest = missing[1][len(missing[2]):]
            types[re.match(r"%\w+", rest)[0]] = "none"
        elif mistyped:
            types[mistyped[1]] = mistyped[2]
        else:
            break
    if result.returncode:
        raise Failure(result.stdout)


def check_block(info, text, folder):
    language, *words = shlex.split(info) or [""]
    options = dict(word.partition("=")[::2] for word in words)
    if "file" in options:
        (folder / options["file"]).write_text(text)
    if "from" in options:
        check_command(options["from"], text, folder, is_excerpt=True)
    elif language == "console":
        check_session(text, folder)
    elif "file" in options or language in NOT_RUN:
        pass
    elif language == "mlir":
        check_mlir(text, folder)
    else:
        raise Failure(f"nothing checks this '{language}' block: "
                      "give it file= or from=")


def prose_of(text):
    return BLOCK.sub(lambda block: re.sub(".", " ", block[0]), text)


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose_of(page.read_text()))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
            for heading in headings}


def check_page(page, folder):
    text = page.read_text()
    failures = []
    for block in BLOCK.finditer(text):
        indent, info, code = block.groups()
        try:
            check_block(info, re.sub(f"(?m)^{indent}", "", code), folder)
            name = re.search(r"file=(\S+)", info)
            if name and name[1] not in text[block.end():]:
                raise Failure(f"no later command uses {name[1]}")
        except Failure as failure:
            failures.append((block.start(), failure))
    for link in re.finditer(r"\]\(([^):#]*)(?:#([^)]*))?\)", prose_of(text)):
        target = page.parent / (link[1] or page.name)
        if not target.exists():
            failures.append((link.start(), f"there is no {link[1]}"))
        elif link[2] and link[2] not in anchors_of(target):
            failures.append(
                (link.start(), f"{target.name} has no heading {link[2]}"))
    for position, failure in failures:
        line = text.count("\n", 0, position) + 1
        print(f"{page}:{line}: error: {failure}")
    return not failures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("source", "build", "scratch"):
        parser.add_argument(name, type=pathlib.Path)
    parser.add_argument("pages", type=pathlib.Path, nargs="*")
    options = parser.parse_args()
    pages = options.pages or [
        page for pattern in ("*.md", "docs/**/*.md", "examples/**/*.md")
        for page in sorted(options.source.glob(pattern))]
    passed = True
    for page in pages:
        shutil.rmtree(options.scratch, ignore_errors=True)
        options.scratch.mkdir(parents=True)
        (options.scratch / "build").symlink_to(options.build.resolve())
        for name in ("benchmarks", "examples", "include", "lib", "test"):
            (options.scratch / name).symlink_to(
                options.source.resolve() / name)
        passed &= check_page(page, options.scratch)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
