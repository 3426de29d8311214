"""Writes one loop as MLIR, choosing at random among ways to say the same.

An expression is a variable's name, an integer, or a tuple (op, operands...).
A statement is a function of no arguments that writes it.
"""
import string

INVERSE = {
    "eq": "ne",
    "ne": "eq",
    "slt": "sge",
    "sge": "slt",
    "sgt": "sle",
    "sle": "sgt",
}
SWAPPED = {
    "eq": "eq",
    "ne": "ne",
    "slt": "sgt",
    "sgt": "slt",
    "sle": "sge",
    "sge": "sle",
}


class Writer:
    def __init__(self, random):
        self.random = random
        self.lines = []
        self.helpers = []
        self.count = 0
        self.names = {}
        self.ended = False

    def coin(self):
        return self.random.random() < 0.5

    def line(self, text):
        self.lines.append(text)

    def op(self, text):
        self.count += 1
        self.line(f"%{self.count} = {text}")
        return f"%{self.count}"

    def value(self, e):
        if isinstance(e, int):
            return self.op(f"arith.constant {e} : i64")
        if isinstance(e, str):
            return (
                e
                if e[0] == "%"
                else self.op(f"joinir.get %{self.names[e]} : i64")
            )
        if e[0] == "at":
            at = self.op(f"arith.index_cast {self.value(e[2])} : i64 to index")
            byte = self.op(f"memref.load {e[1]}[{at}] : memref<?xi8>")
            return self.op(f"arith.extui {byte} : i8 to i64")
        a, b = self.value(e[1]), self.value(e[2])
        if e[0] in ("addi", "muli") and self.coin():
            a, b = b, a
        return self.op(f"arith.{e[0]} {a}, {b} : i64")

    def negate(self, value):
        true = self.op("arith.constant true")
        a, b = (value, true) if self.coin() else (true, value)
        return self.op(f"arith.xori {a}, {b} : i1")

    def test(self, e, holds=True):
        """A value that is true if the truth of `e` is `holds`."""
        if self.random.random() < 0.25:
            return self.negate(self.test(e, not holds))
        if e[0] == "not":
            return self.test(e[1], not holds)
        if e[0] == "helper":
            return self.call(e[1], e[2], holds)
        if e[0] in INVERSE:
            predicate = e[0] if holds else INVERSE[e[0]]
            a, b = self.value(e[1]), self.value(e[2])
            if self.coin():
                predicate, a, b = SWAPPED[predicate], b, a
            return self.op(f"arith.cmpi {predicate}, {a}, {b} : i64")
        # "then" is an "and" whose second part may run only after its first.
        parts = list(e[1:])
        if e[0] != "then":
            self.random.shuffle(parts)
        is_and = (e[0] != "or") == holds
        logic = "andi" if is_and else "ori"
        result = self.test(parts[0], holds)
        for part in parts[1:]:
            if e[0] != "then" and self.coin():
                other = self.test(part, holds)
                result = self.op(f"arith.{logic} {result}, {other} : i1")
                continue
            decided = self.op(
                f"arith.constant {'false' if is_and else 'true'}"
            )
            result = self.op(f"joinir.if {result} -> i1 {{")
            value = self.test(part, holds) if is_and else decided
            self.line(f"joinir.yield {value} : i1")
            self.line("} else {")
            value = decided if is_and else self.test(part, holds)
            self.line(f"joinir.yield {value} : i1")
            self.line("}")
        return result

    def call(self, make_test, argument, holds):
        name = f"@helper{len(self.helpers)}_{self.function}"
        outer, self.lines = self.lines, [
            f"func.func private {name}(%c: i64) -> i1 {{"
        ]
        self.line(f"return {self.test(make_test('%c'), holds)} : i1\n}}")
        self.helpers.append(self.lines)
        self.lines = outer
        return self.op(
            f"func.call {name}({self.value(argument)}) : (i64) -> i1"
        )

    def local(self, name, e):
        value = self.value(e)
        self.names[name] = "".join(
            self.random.choices(string.ascii_lowercase, k=7)
        )
        self.line(
            f'%{self.names[name]} = joinir.var "{self.names[name]}" : i64'
        )
        self.line(f"joinir.set %{self.names[name]}, {value} : i64")

    def set(self, name, e):
        self.line(f"joinir.set %{self.names[name]}, {self.value(e)} : i64")

    def exit(self, text):
        self.line(text)
        self.ended = True

    def leave(self):
        self.exit("joinir.break %loop")

    def again(self):
        self.exit("joinir.continue %loop")

    def give(self, e):
        self.exit(f"joinir.jump %return({self.value(e)} : i64)")

    def branch(self, e, then, otherwise=None):
        swap = self.coin()
        self.line(f"joinir.if {self.test(e, not swap)} {{")
        ends = []
        for arm in (otherwise, then) if swap else (then, otherwise):
            self.line("} else {" if ends else "")
            self.ended = False
            if arm:
                arm()
            ends.append(self.ended)
        self.line("}")
        self.ended = False
        if all(ends):
            self.exit("ub.unreachable")

    def loop(self, header, body):
        self.line("joinir.loop %loop {")
        if header:
            self.branch(header, None, self.leave)
        body()
        if not self.ended:
            self.again()
        self.line("}")
        self.ended = False

    def write(self, name, body):
        self.function = name
        self.line(
            f"func.func @{name}(%text: memref<?xi8>, %other: memref<?xi8>,"
            " %n: i64) -> i64 {"
        )
        self.line("%result = joinir.join %return -> i64 {")
        body(self)
        self.line("}\nreturn %result : i64\n}")
        return "\n".join(
            line for lines in self.helpers + [self.lines] for line in lines
        )
