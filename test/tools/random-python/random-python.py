"""Compares random functions under `@jit`, by both routes, with CPython.

They must agree on the results, the class of exception, and what was stored.
"""
import argparse
import array
import collections
import importlib.util
import pathlib
import random
import sys
import tempfile

from pyjit import jit

PARAMETERS = "a: int, b: int, x: float, text: bytes, out: array"


class Generator:
    """Writes one function and its helper. Loops end, and ints stay small."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.lines = ["from array import array", "LIMIT = 7"]
        self.has_helper = False
        self.function("helper", ["int", "int"], budget=4)
        self.has_helper = True
        self.function("main", self.pick(
            [], ["int"], ["int", "float"], ["bool", "int", "float", "int"]),
            budget=self.pick(8, 16, 30))

    def pick(self, *choices):
        return self.random.choice(choices)

    def chance(self, probability):
        return self.random.random() < probability

    def emit(self, text):
        self.lines.append("    " * self.indent + text)

    def function(self, name, results, budget):
        self.names = {"int": ["a", "b"], "float": ["x"], "bool": []}
        self.results, self.budget = results, budget
        self.indent = self.loops = self.counters = 0
        annotation = (f"tuple[{', '.join(results)}]" if len(results) > 1
                      else (results or ["None"])[0])
        self.emit("@decorate")
        self.emit(f"def {name}({PARAMETERS}) -> {annotation}:")
        self.indent += 1
        self.emit("k = 0")
        for each in "cdeijpy":
            if self.chance(0.85):
                self.assign(each)
        while self.budget > 0 and self.statement():
            pass
        self.emit(self.return_statement())

    # Expressions.

    def index(self):
        if self.chance(0.03):
            return self.int(1)
        return self.pick("k", "k + 1", "-1", "-k", "2", f"{self.int(1)} % 4",
                         f"{self.int(1)} % -4")

    def divisor(self, depth):
        if self.chance(0.05):
            return self.int(depth)
        return self.pick("3", "-3", "-1", "LIMIT", f"({self.int(depth)} or 5)")

    def int(self, depth=2):
        if depth == 0 or self.chance(0.3):
            return self.pick(str(self.random.randint(-9, 9)), "k", "len(text)",
                             *self.names["int"] * 2)
        depth -= 1
        left, right = self.int(depth), self.int(depth)
        return self.pick(
            lambda: f"({left} {self.pick(*'+-*&|^')} {right})",
            lambda: f"({left} {self.pick(*'+-')} {right})",
            lambda: f"({left} {self.pick('//', '%')} {self.divisor(depth)})",
            lambda: f"({left} {self.pick('<<', '>>')} ({right} & 7))",
            lambda: f"({self.pick('-', '~', '+')}{left})",
            lambda: f"({left} {self.pick('and', 'or')} {right})",
            lambda: f"({left} if {self.test(depth)} else {right})",
            lambda: f"({left} + {self.bool(depth)})",
            lambda: f"{self.pick('min', 'max')}({left}, abs({right}))",
            lambda: f"int({self.float(depth)} % 50)",
            lambda: f"{self.pick('text', 'out')}[{self.index()}]")()

    def float(self, depth=2):
        if depth == 0 or self.chance(0.3):
            return self.pick("0.5", "-2.25", "0.1", *self.names["float"] * 2)
        left = self.float(depth - 1)
        right = self.pick(self.float, self.int)(depth - 1)
        return self.pick(
            f"({left} {self.pick(*'+-*')} {right})", f"({right} - {left})",
            f"({left} {self.pick('/', '//', '%')} "
            f"{self.pick(self.divisor, self.float)(depth - 1)})",
            f"({self.int(depth - 1)} / {self.divisor(depth - 1)})",
            f"(-{left})", f"abs({left})", f"float({right})")

    def bool(self, depth=2):
        def order():
            return self.pick("<", "<=", ">", ">=", "==", "!=")

        if depth == 0 or self.chance(0.4):
            left = self.pick(self.int, self.int, self.float)(depth)
            return self.pick(f"({left} {order()} {self.int(0)})",
                             f"({left} {order()} {self.int(depth)})",
                             *self.names["bool"])
        depth -= 1
        return self.pick(
            lambda: f"({self.int(depth)} {order()} {self.int(depth)} "
                    f"{order()} {self.int(depth)})",
            lambda: f"({self.bool(depth)} {self.pick('and', 'or', '^')} "
                    f"{self.bool(depth)})",
            lambda: f"(not {self.test(depth)})",
            lambda: f"({self.int(depth)} {self.pick('in', 'not in')} "
                    f"(0, 2, {self.int(0)}))")()

    def test(self, depth=2):
        if depth and self.chance(0.25):
            return (f"({self.test(depth - 1)} {self.pick('and', 'or')} "
                    f"{self.test(depth - 1)})")
        return self.pick(*[self.bool] * 4, self.int, self.float)(depth)

    def small(self):
        return f"{self.int()} % 41 - 20"

    # Statements. Each says whether control surely can go on after it.

    def define(self, name):
        kind = {"p": "bool", "x": "float", "y": "float"}.get(name, "int")
        if name not in self.names[kind]:
            self.names[kind].append(name)

    def assign(self, name):
        value = {"p": self.bool, "x": self.float,
                 "y": self.float}.get(name, self.small)()
        self.emit(f"{name} = {value}")
        self.define(name)

    def return_statement(self):
        values = (getattr(self, kind)() for kind in self.results)
        return f"return {', '.join(values)}"

    def block(self, head, first=()):
        self.emit(head)
        self.indent += 1
        for line in first:
            self.emit(line)
        completes = all(self.statement()
                        for _ in range(self.random.randint(1, 3)))
        self.indent -= 1
        return completes

    def statement(self):
        self.budget -= 1
        if self.budget > 0 and self.indent < 6 and self.chance(0.55):
            return self.pick(self.branch, self.branch, self.loop, self.loop,
                             self.try_finally)()
        if self.indent > 1 and self.chance(0.35):
            self.emit(self.pick(
                self.return_statement(), self.return_statement(),
                *["break", "continue"] * 3 * bool(self.loops),
                *["raise KeyError('no')"] * self.chance(0.3)))
            return False
        name, other = self.random.sample(self.names["int"], 2)
        if self.chance(0.4):
            self.assign(self.pick(*"abcdepxy"))
        elif self.has_helper and self.chance(0.15):
            self.emit(f"{name}, {other} = helper({self.small()}, {other}, "
                      f"{self.float()}, text, out)")
            self.emit(f"{name}, {other} = {other} % 17, {name} % -17")
        else:
            self.emit(self.pick(
                "k += 1", f"{name} += {self.pick(1, -1, 2)}",
                f"{name} //= {self.divisor(1)}", f"x *= {self.float(1)}",
                f"{name}, {other} = {other}, {name}",
                f"out[{self.index()}] = {self.small()}",
                f"out[{self.index()}] += 1",
                "out[0] = (out[0] * 3 + "
                f"{self.random.randint(1, 99)}) % 1009",
                f"assert {self.test()} or k < 5"))
        return True

    def branch(self):
        completes = self.block(f"if {self.test()}:")
        while self.chance(0.25):
            completes |= self.block(f"elif {self.test()}:")
        return self.chance(0.5) or self.block("else:") | completes

    def loop(self):
        self.counters += 1
        count = f"n{self.counters}"
        first, may_have_else = [], True
        if self.chance(0.5):
            bounds = [f"{self.int(1)} % {self.pick(6, 6, -6)}"
                      for _ in range(self.random.randint(1, 2))]
            if len(bounds) == 2 and self.chance(0.7):
                bounds.append(self.pick("2", "-1", "-2", self.divisor(1)))
            name = self.pick(*"ijc")
            over = self.pick(*[f"range({', '.join(bounds)})"] * 4, "text")
            head = f"for {name} in {over}:"
            self.define(name)
        else:
            self.emit(f"{count} = 0")
            if self.chance(0.3):
                head, may_have_else = "while True:", False
                first = [f"{count} += 1", f"if {count} > 4: break"]
            elif self.chance(0.3):
                head = f"while ({count} := {count} + 1) < 4:"
            else:
                head = f"while {count} < 4 and {self.test(1)}:"
                first = [f"{count} += 1"]
        self.loops += 1
        self.block(head, first)
        self.loops -= 1
        return not (may_have_else and self.chance(0.4)) or self.block("else:")

    def try_finally(self):
        completes = self.block("try:")
        if self.chance(0.5):
            return self.block("finally:") and completes
        # Nothing here can leave, so this is a cleanup.
        self.emit("finally:")
        self.emit(f"    {self.pick('k', 'a', 'b')} += 1")
        return completes


def load(path, decorate):
    spec = importlib.util.spec_from_file_location(path.stem, path)
    module = importlib.util.module_from_spec(spec)
    module.decorate = decorate
    spec.loader.exec_module(module)
    return module.main


def observe(function, arguments):
    out = array.array("q", range(12))
    try:
        outcome = "returned", repr(function(*arguments, out))
    except (ArithmeticError, AssertionError, LookupError, UnboundLocalError,
            ValueError) as error:
        outcome = type(error).__name__, ""
    return *outcome, out.tolist()


def check(seed, folder, outcomes):
    source = "\n".join(Generator(seed).lines) + "\n"
    path = folder / f"random_{seed}.py"
    path.write_text(source)
    plain = load(path, lambda function: function)
    compiled = {via: load(path, jit(via=via)) for via in ("cf", "scf")}
    inputs = random.Random(seed)
    for _ in range(20):
        arguments = (inputs.randint(-9, 9), inputs.randint(-9, 9),
                     inputs.choice([0.0, -0.0, 1.5, -7.25, 1e300]),
                     inputs.randbytes(inputs.choice([4, 9, 9])))
        expected = observe(plain, arguments)
        outcomes[expected[0]] += 1
        for via, function in compiled.items():
            actual = observe(function, arguments)
            if actual != expected:
                print(f"{source}error: seed {seed}, via {via}, on {arguments}:"
                      f"\n  {actual}\nbut CPython gives\n  {expected}")
                return False
    return True


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1, help="the first seed")
    options = parser.parse_args()
    sys.dont_write_bytecode = True
    outcomes = collections.Counter()
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(options.seed, options.seed + options.count):
            agrees = False
            try:
                agrees = check(seed, pathlib.Path(folder), outcomes)
            finally:
                if not agrees:
                    print(f"seed {seed} fails")
            if not agrees:
                return 1
    print(f"{options.count} functions agree; their calls: {dict(outcomes)}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
