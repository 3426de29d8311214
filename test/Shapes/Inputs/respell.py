"""Respells each shape at random, and holds the spellings to one another.

usage: respell.py SCRATCH_FOLDER [SPELLINGS]
"""
import json
import os
import random
import re
import subprocess
import sys

from spelling import Writer

BLANKS = b" \t\r\n"


def is_blank(c):
    return ("or", *(("eq", c, blank) for blank in BLANKS))


def is_digit(c):
    return ("and", ("sge", c, 48), ("sle", c, 57))


def maybe_helper(w, make_test, c):
    return (
        ("helper", make_test, c) if w.random.random() < 0.25 else make_test(c)
    )


def run_while(w, header, take, make_test, step):
    """`while header and make_test(c): step`, in any of its spellings."""

    def take_local():
        w.local("c", take)
        return maybe_helper(w, make_test, "c")

    def step_else_break():
        w.branch(take_local(), step, w.leave)

    def break_then_step():
        w.branch(take_local(), None, w.leave)
        step()

    def continue_then_break():
        w.branch(take_local(), lambda: (step(), w.again()))
        w.leave()

    def both_exit():
        w.branch(take_local(), lambda: (step(), w.again()), w.leave)

    def chain(parts, matched, unmatched):
        w.branch(
            parts[0],
            matched,
            (lambda: chain(parts[1:], matched, unmatched))
            if parts[1:]
            else unmatched,
        )

    def alternatives():
        w.local("c", take)
        test = make_test("c")
        return list(test[1:]) if test[0] == "or" else [test]

    def flag_chain():
        w.local("flag", 0)
        chain(alternatives(), lambda: w.set("flag", 1), None)
        w.branch(("eq", "flag", 1), step, w.leave)

    def step_chain():
        chain(alternatives(), step, w.leave)

    def continue_each():
        for part in alternatives():
            w.branch(part, lambda: (step(), w.again()))
        w.leave()

    def done_flag():
        w.local("done", 0)
        going = ("eq", "done", 0)
        w.loop(
            ("and", header, going),
            lambda: w.branch(take_local(), step, lambda: w.set("done", 1)),
        )

    def nested_continue():
        def inside():
            w.branch(take_local(), lambda: (step(), w.again()))

        w.loop(None, lambda: (w.branch(header, inside), w.leave()))

    def in_header():
        w.local("c", 0)
        w.loop(
            ("then", header, maybe_helper(w, make_test, take)),
            lambda: (w.set("c", take), step()),
        )

    bodies = [
        step_else_break,
        break_then_step,
        continue_then_break,
        both_exit,
        flag_chain,
        step_chain,
        continue_each,
    ]
    w.random.choice(
        [lambda body=body: w.loop(header, body) for body in bodies]
        + [done_flag, nested_continue, in_header]
    )()


def advance(w, by=1):
    w.set("i", ("addi", "i", by))


def trim_front(w):
    w.local("i", 0)
    run_while(
        w,
        ("slt", "i", "%n"),
        ("at", "%text", "i"),
        is_blank,
        lambda: advance(w),
    )
    w.give("i")


def trim_back(w):
    w.local("i", "%n")
    run_while(
        w,
        ("sgt", "i", 0),
        ("at", "%text", ("subi", "i", 1)),
        is_blank,
        lambda: advance(w, -1),
    )
    w.give("i")


def text_to_integer(w):
    w.local("i", 0)
    w.local("v", 0)

    def step():
        w.set("v", ("addi", ("muli", "v", 10), ("subi", "c", 48)))
        advance(w)

    run_while(w, ("slt", "i", "%n"), ("at", "%text", "i"), is_digit, step)
    w.give(("addi", ("muli", "v", 100), "i"))


def match_literal(w):
    def body():
        w.local("a", ("at", "%text", "i"))
        w.local("b", ("at", "%other", "i"))
        if w.coin():
            w.branch(("ne", "a", "b"), lambda: w.give("i"), lambda: advance(w))
        else:
            w.branch(("eq", "a", "b"), lambda: (advance(w), w.again()))
            w.give("i")

    w.local("i", 0)
    w.loop(("slt", "i", "%n"), body)
    w.give(-1)


def quoted_string(w):
    def body():
        w.local("c", ("at", "%text", "i"))
        w.branch(
            maybe_helper(w, lambda c: ("eq", c, 34), "c"), lambda: w.give("i")
        )
        w.branch(("eq", "c", 92), lambda: (advance(w, 2), w.again()))
        advance(w)

    w.local("i", 0)
    w.loop(("slt", "i", "%n"), body)
    w.give(-1)


def summing(make_body):
    def shape(w):
        w.local("i", 0)
        w.local("sum", 0)
        w.loop(("slt", "i", "%n"), lambda: make_body(w))
        w.give("sum")

    shape.__name__ = make_body.__name__
    return shape


def is_even(i):
    return ("eq", ("remsi", i, 2), 0)


@summing
def filtered_sum(w):
    w.branch(maybe_helper(w, is_even, "i"), lambda: (advance(w), w.again()))
    w.set("sum", ("addi", "sum", "i"))
    advance(w)


@summing
def if_sum(w):
    w.branch(
        maybe_helper(w, is_even, "i"),
        None,
        lambda: w.set("sum", ("addi", "sum", "i")),
    )
    advance(w)


@summing
def body_only_local(w):
    w.local("square", ("muli", "i", "i"))
    w.set("sum", ("addi", "sum", "square"))
    w.branch(("sgt", "i", 3), w.leave)
    advance(w)


def closing_quote(text):
    found = re.match(rb'(?:[^"\\]|\\.)*"', text, re.S)
    return found.end() - 1 if found else -1


def number(text):
    digits = re.match(rb"\d*", text)[0]
    return int(digits or 0) * 100 + len(digits)


OTHER = b"  \t12 is the start of this one"
TEXTS = [b"", b'  \t12 is \\" or " \r\n', b"40961+ ", b" \n", b"7"]
COUNTER, SUM = ("counter", "constant"), ("accumulator", "conditional")

# The carriers, how many are promoted, the scan, and what the loop computes.
SHAPES = {
    trim_front: (
        [COUNTER],
        1,
        r'"\09\0A\0D "',
        lambda t: len(t) - len(t.lstrip(BLANKS)),
    ),
    trim_back: (
        [COUNTER],
        1,
        r'"\09\0A\0D ", backward',
        lambda t: len(t.rstrip(BLANKS)),
    ),
    text_to_integer: (
        [("accumulator", "number"), COUNTER],
        2,
        '"0-9", building a number',
        number,
    ),
    match_literal: (
        [COUNTER],
        1,
        "a test on several buffers",
        lambda t: next((i for i, c in enumerate(t) if c != OTHER[i]), -1),
    ),
    quoted_string: (
        [("counter", "conditional")],
        1,
        r'not "\22\\"',
        closing_quote,
    ),
    filtered_sum: (
        [SUM, COUNTER],
        0,
        None,
        lambda t: sum(range(1, len(t), 2)),
    ),
    if_sum: ([SUM, COUNTER], 0, None, lambda t: sum(range(1, len(t), 2))),
    body_only_local: (
        [("accumulator", "arbitrary"), COUNTER],
        0,
        None,
        lambda t: sum(i * i for i in range(min(len(t), 5))),
    ),
}


def run(*command, text=None):
    return subprocess.run(
        command, input=text, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def get_loops(module):
    """The loop of each function, without names, and with its constants."""
    loops = {}
    for name, body in re.findall(
        r"func.func @(seed\d+)\((.*?)\n  }\n", module, re.S
    ):
        constants = dict(re.findall(r"(%\S+) = arith.constant (\S+)", body))
        numbers = {}
        loop = re.search(r"\n( +)[^\n]*(joinir.loop.*?\n\1})", body, re.S)[2]
        loops[name] = re.sub(
            r"%[\w-]+",
            lambda m: constants.get(m[0])
            or f"%{numbers.setdefault(m[0], len(numbers))}",
            loop,
        )
    return loops


def write_main(names):
    """Prints what each function gives for each text."""
    lines, body = [
        "func.func private @printI64(i64)",
        "func.func private @printNewline()",
    ], []
    for k, text in enumerate(TEXTS + [OTHER]):
        size = f"memref<{len(text) + 1}xi8>"
        lines.append(
            f"memref.global constant @text{k} : {size}"
            f" = dense<{list(text) + [0]}>"
        )
        body += [
            f"%whole{k} = memref.get_global @text{k} : {size}",
            f"%text{k} = memref.cast %whole{k} : {size} to memref<?xi8>",
            f"%n{k} = arith.constant {len(text)} : i64",
        ]
    for name in names:
        for k in range(len(TEXTS)):
            body += [
                f"%{name}.{k} = func.call @{name}"
                f"(%text{k}, %text{len(TEXTS)}, %n{k})"
                " : (memref<?xi8>, memref<?xi8>, i64) -> i64",
                f"func.call @printI64(%{name}.{k}) : (i64) -> ()",
                "func.call @printNewline() : () -> ()",
            ]
    return "\n".join(lines + ["func.func @main() {"] + body + ["return", "}"])


def check(shape, folder, count):
    carriers, promoted, scan, compute = SHAPES[shape]
    names = [f"seed{seed}" for seed in range(count)]
    path = os.path.join(folder, shape.__name__ + ".mlir")
    with open(path, "w") as file:
        for name in names:
            print(Writer(random.Random(name)).write(name, shape), file=file)
        print(write_main(names), file=file)
    failures = []

    def expect(what, name, found, wanted):
        if found != wanted:
            failures.append(
                f"{path}: @{name}: {what} is\n{found}\nand not\n{wanted}"
            )

    normal = run(
        "joinir-opt",
        path,
        "--joinir-inline-helpers",
        "--joinir-canonicalize-loops",
    )
    expect(
        "a second normal form",
        "*",
        get_loops(
            run("joinir-opt", "--joinir-canonicalize-loops", text=normal)
        ),
        get_loops(normal),
    )
    carried = run(
        "joinir-opt", "--joinir-promote-carriers=strict", text=normal
    )
    for what, module in ("the normal form", normal), (
        "the promoted form",
        carried,
    ):
        loops = get_loops(module)
        for name in names:
            expect(what, name, loops[name], loops[names[0]])

    def explain(*passes):
        loops = json.loads(
            run(
                "joinir-opt",
                path,
                *passes,
                "--joinir-explain=format=json",
                "-o",
                os.devnull,
            )
        )
        assert [loop["function"] for loop in loops] == names
        return loops

    for loop in explain():
        expect("the scan", loop["function"], loop.get("scan"), scan)
        expect(
            "what is promoted",
            loop["function"],
            len(loop["promoted"]),
            promoted,
        )
    for loop in explain("--joinir-canonicalize-loops"):
        expect(
            "the carriers",
            loop["function"],
            sorted((c["role"], c["update"]) for c in loop["carriers"]),
            carriers,
        )
    for loop in explain("--joinir-promote-carriers"):
        expect(
            "the scan after promotion",
            loop["function"],
            loop.get("scan"),
            scan,
        )

    output = run("joinir-run", "-", "--engine=interp", text=carried).split()
    printed = iter(output)
    for name in names:
        expect(
            "the result",
            name,
            [next(printed) for _ in TEXTS],
            [str(compute(text)) for text in TEXTS],
        )
    return failures


def main():
    folder, count = sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 60
    os.makedirs(folder, exist_ok=True)
    failures = [check(shape, folder, count) for shape in SHAPES]
    for found in filter(None, failures):
        print(f"{len(found)} failure(s), the first:", *found[:2], sep="\n")
    sys.exit(any(failures))


main()
