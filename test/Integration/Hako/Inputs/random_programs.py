"""Holds joinir-run to a Python oracle on random .hako programs.

usage: random_programs.py FOLDER FIRST_SEED COUNT [JOINIR_RUN_FLAG...]

Each variable is meant for one sort of value, so that most programs run to the
end; a few expressions ignore that, so that some fail.
"""
import pathlib
import random
import subprocess
import sys

import hako_trees
import hako_values

SORTS = ["int"] * 4 + ["string"] * 3 + ["any"] * 3 + [
    "bool", "float", "array", "map", "box"]
FIELDS = {"at": "int", "text": "string", "count": "int", "item": "any"}
BOXES = ["A", "B"]
STATICS = ["Main", "Shared"]
BYTES = [b"", b" ", b"a", b"z", b"0", b"9", b'"', b"\\", b",", b"\n"]
LITERALS = {
    "int": [0, 0, 1, 1, 2, 3, 5, 10, 63, 64, 255, 2**32, 2**63 - 1],
    "string": BYTES + [b"ab", b"0123456789", b" \n", "é日".encode()],
    "bool": [False, True],
    "float": [0.0, 0.1, 1.0, 2.5, 1000000.0],
}
LITERALS["any"] = [None] * 8 + sum(LITERALS.values(), [])
ME = ("name", "me")


def literal(value):
    return ("literal", value)


def binary(symbol, a, b):
    return ("binary", symbol, a, b)


def call(receiver, name, *arguments):
    return ("call", receiver, name, arguments)


def plus(tree, number):
    return binary("+" if number >= 0 else "-", tree, literal(abs(number)))


def character(text, at):
    return call(text, "substring", at, plus(at, 1))


class Generator(random.Random):
    def __init__(self, seed):
        super().__init__(seed)
        self.count = 0
        # The name, parameters' sorts and result's sort of each method so far.
        self.signatures = []
        self.variables = {}
        # None inside a handler, which no `return` may leave.
        self.result = "any"
        self.has_fields = False

    def fresh(self, prefix="v"):
        self.count += 1
        return prefix + str(self.count)

    def variable(self, sort):
        names = [name for name, meant in self.variables.items()
                 if sort in (meant, "any")]
        return self.choice(names) if names else None

    def long_text(self):
        runs = [b" \n", b"0123456789", b"abz", b"a", b'"\\,', b" "]
        return b"".join(
            bytes(self.choices(self.choice(runs), k=self.choice([1, 3, 70])))
            for _ in range(self.randint(1, 4)))

    def leaf(self, sort):
        name = self.variable(sort)
        fields = [field for field in FIELDS if sort in (FIELDS[field], "any")]
        if self.has_fields and fields and self.random() < 0.25:
            return ("field", ME, self.choice(fields))
        if name and self.random() < 0.75:
            return ("name", name)
        if sort == "string" and self.random() < 0.3:
            return literal(self.long_text())
        if sort == "box":
            return ("new", self.choice(BOXES), [literal(self.long_text())])
        if sort in LITERALS:
            return literal(self.choice(LITERALS[sort]))
        return ("array", []) if sort == "array" else ("map", b"a", literal(1))

    def expression(self, sort, depth=3):
        if self.random() < 0.004:
            sort = self.choice(SORTS)
        if depth == 0 or self.random() < 0.2:
            return self.leaf(sort)

        def e(inner):
            return self.expression(inner, depth - 1)

        def one_of(symbols):
            return self.choice(symbols.split())

        def compare(inner):
            return binary(one_of("< <= > >="), e(inner), e(inner))

        forms = {
            "int": [
                lambda: binary(one_of("+ + - * & | ^ << >>"),
                               e("int"), e("int")),
                lambda: binary(one_of("/ %"), e("int"),
                               binary("|", e("int"), literal(1))),
                lambda: ("unary", one_of("- ~"), e("int")),
                lambda: call(e(one_of("string array map")), "length"),
                lambda: call(e("string"), one_of("indexOf lastIndexOf"),
                             e("string")),
                lambda: call(e("string"), "indexOf", e("any"), e("any")),
                lambda: ("field", e("box"), one_of("at count"))],
            "string": [
                lambda: binary("+", e("string"), e(one_of("string int map"))),
                lambda: binary("+", binary("??", e("any"), e("float")),
                               e("string")),
                lambda: character(e("string"), self.leaf("int")),
                lambda: call(e("string"), "substring", e("any"), e("int")),
                lambda: call(e("string"), "concat", e("any")),
                lambda: call(e("string"), "toUpper"),
                lambda: call(e(one_of("int array box")), "toString")],
            "bool": [
                lambda: binary(one_of("== !="), e("any"), e("any")),
                lambda: binary("==", e("string"), e("string")),
                lambda: compare(one_of("int int string float")),
                lambda: binary(one_of("&& ||"), e("bool"), e("int")),
                lambda: ("unary", "!", e(one_of("bool string float"))),
                lambda: call(e(one_of("string array")), "contains", e("any")),
                lambda: call(e("map"), "has", e("any"))],
            "float": [
                lambda: binary(one_of("+ - * %"), e("float"), e("float")),
                lambda: binary("+", e("int"), e("float")),
                lambda: binary("/", e("float"), literal(2.5)),
                lambda: ("unary", "-", e("float"))],
            "array": [
                lambda: ("array", [e("any"), e(one_of("int string"))]),
                lambda: call(e("map"), one_of("keys values"))],
            "any": [
                lambda: e(self.choice(SORTS)),
                lambda: e(self.choice(SORTS)),
                lambda: binary("+", e(one_of("int float string")),
                               ("ternary", e("bool"), e("int"), e("string"))),
                lambda: call(e(one_of("array map")), "get", e("int")),
                lambda: call(e("array"), "push", e("any")),
                lambda: call(e("array"), "pop"),
                lambda: call(e("array"), "set", literal(0), e("any")),
                lambda: call(e("map"), "set", e("any"), e("any")),
                lambda: call(e("map"), "delete", e("string")),
                lambda: ("field", e("box"), "item")],
        }.get(sort, []) * 2 + [
            lambda: ("ternary", e("bool"), e(sort), e(sort)),
            lambda: binary("??", ("ternary", e("bool"), literal(None),
                                  e(sort)), e(sort)),
            lambda: ("match", e("any"), [
                (self.sample(LITERALS["any"], 2), e(sort))], e(sort)),
            lambda: self.assigning(sort, e),
        ] + [lambda: self.method_call(sort, e)] * 3
        return self.choice(forms)()

    def assigning(self, sort, e):
        name = self.variable(sort)
        if not name:
            return e(sort)
        return ("assigning", name, e(self.variables[name]))

    def method_call(self, sort, e):
        fitting = [s for s in self.signatures if sort in (s[2], "any")]
        if not fitting:
            return e(sort)
        name, parameters, _ = self.choice(fitting)
        receiver = self.choice([e("box"), ("name", "Shared")]
                               + [ME] * 2 * self.has_fields)
        return call(receiver, name, *map(e, parameters))

    def byte_test(self, ch):
        def one():
            byte = literal(self.choice(BYTES))
            some = literal(self.choice([b"0123456789", b" \n", b"abz"]))
            return self.choice([
                binary(self.choice(["==", "!=", "<", ">="]), ch, byte),
                binary("==", ch, self.leaf("any")),
                binary(">=", call(some, "indexOf", ch), literal(0)),
                call(some, "contains", ch)])
        return self.choice([one(), ("unary", "!", one()),
                            binary(self.choice(["&&", "||"]), one(), one())])

    def owners(self, before):
        """Two boxes that may be one, even where the compiler cannot tell."""
        box, new, alias = self.choice(BOXES), self.fresh(), self.fresh()
        before += [("local", name, ("new", box, [literal(self.long_text())]))
                   for name in (new, alias)]
        first = self.choice([("name", new), ("name", "Shared")]
                            + [ME] * 2 * self.has_fields)
        if self.random() < 0.5:
            is_long = binary(">", call(("field", first, "text"), "length"),
                             literal(self.choice([0, 80])))
            before.append(("assign", alias,
                           ("ternary", is_long, first, ("name", alias))))
        return first, self.choice([first, ("name", alias), ("name", alias),
                                   ("name", "Shared")])

    def field_work(self, box, byte, total, step):
        """Statements for a scanner, whose cursor may be a field of `box`."""
        at, count = ("field", box, "at"), ("field", box, "count")
        counting = ("set", box, "count", plus(count, 1))
        rare = self.choice([
            ("print", call(box, "move", plus(literal(0), step))),
            ("print", ("array", [at, count])),
            ("set", box, "text", literal(self.long_text())),
            ("set", box, "count", literal(self.choice([0, 0, 0, None])))])
        return [
            counting,
            ("if", [(self.byte_test(byte), [counting])], []),
            ("set", box, "at", plus(at, step)),
            ("set", box, "count", at),
            ("set", box, "item", self.choice([byte, at])),
            ("assign", total, binary("+", ("name", total), at)),
            ("if", [(binary("==", byte, literal(self.choice(BYTES))), [rare])],
             [])]

    def scanner(self, depth):
        """A loop over a string's bytes, with a local or a field as cursor."""
        at, text, ch, out, total = (self.fresh() for _ in range(5))
        cursor, source, byte = ("name", at), ("name", text), ("name", ch)
        step = self.choice([1, 1, -1])
        start = literal(self.choice([0, 0, 2, 75] if step > 0 else [3, 71]))
        before = [("local", text, self.choice(
            [literal(self.long_text()), self.leaf("string")])),
            ("local", out, self.leaf("string")),
            ("local", total, literal(0)), ("local", at, start)]
        read = character(source, cursor)
        advance = ("assign", at, plus(cursor, step))
        on_fields = []
        if self.random() < 0.6:
            owner, other = self.owners(before)
            cursor, source = ("field", owner, "at"), ("field", owner, "text")
            before.append(("set", owner, "at", start))
            read = self.choice([character(source, cursor),
                                call(owner, "peek")])
            advance = self.choice([
                ("set", owner, "at", plus(cursor, step)),
                ("assign", at, call(owner, "move", plus(literal(0), step)))])
            on_fields = self.field_work(other, byte, total, step)
        digit = call(literal(b"0123456789"), "indexOf", byte)
        work = self.sample([
            ("assign", out, binary("+", ("name", out), byte)),
            ("assign", total, binary("+", binary(
                "*", ("name", total), literal(10)), digit)),
            ("if", [(self.byte_test(byte), [
                ("assign", total, plus(("name", total), 1))])], []),
            ("if", [(self.byte_test(byte), [advance, advance, ("continue",)])],
             []),
            ("if", [(binary("==", byte, literal(b",")),
                     self.block(depth - 1, True))], []),
        ] + on_fields, self.randint(0, 2))
        leave = ("break",)
        if self.result and self.random() < 0.5:
            leave = ("return", self.leaf(self.result))
        work.append(advance)
        first = []
        if self.random() < 0.2:
            first = [("fini", [work.pop()])]
        bound = (binary("<", cursor, call(source, "length")) if step > 0
                 else binary(">=", cursor, literal(0)))
        loop = ("loop", bound, first + [("local", ch, read), ("if", [
            (self.byte_test(byte), [leave])], [])] + work)
        if self.random() < 0.3:
            between = self.sample(on_fields[:1] + on_fields[2:4],
                                  bool(on_fields))
            loop = ("loop", bound, [loop] + between + [advance])
        return before + [
            loop,
            ("print", ("array", [cursor, ("name", out), ("name", total)] + [
                ("field", other, field) for field in FIELDS if on_fields]))]

    def counted_loop(self, depth):
        name = self.fresh("n")
        counter = ("name", name)
        test = binary("<", counter, literal(self.randint(0, 5)))
        if self.random() < 0.2:
            test = binary("&&", test, self.expression("bool", 2))
        return [("local", name, literal(0)),
                ("loop", test, [("assign", name, plus(counter, 1))]
                 + self.block(depth - 1, True))]

    def handler(self, depth):
        result, self.result = self.result, None
        body = self.block(depth - 1)
        self.result = result
        return body

    def statements(self, depth, in_loop):
        e = self.expression
        kind = self.choice(
            ["local", "local", "late", "assign", "assign", "set", "print",
             "print"] + ["if", "if", "loop", "scanner", "cleanup", "fini"] * (
                 depth > 0) + ["exit"])
        name, sort = self.variable("any"), self.choice(SORTS)
        if kind in ("local", "late"):
            name, value = self.fresh(), e(sort)
            self.variables[name] = sort
            if kind == "local":
                return [("local", name, value)]
            return [("local", name, literal(None)), ("assign", name, value)]
        if kind == "assign" and name:
            return [("assign", name, e(self.variables[name]))]
        if kind == "set" and (self.has_fields or self.variable("box")):
            owner = self.variable("box")
            field = self.choice(list(FIELDS))
            return [("set", ("name", owner) if owner else ME, field,
                     e(FIELDS[field]))]
        if kind == "if":
            return [("if", [(e("bool"), self.block(depth - 1, in_loop))
                            for _ in range(self.randint(1, 2))],
                     self.block(depth - 1, in_loop))]
        if kind == "loop":
            return self.counted_loop(depth)
        if kind == "scanner":
            return self.scanner(depth)
        if kind == "cleanup":
            return [("cleanup", self.block(depth - 1, in_loop, size=4),
                     self.handler(depth))]
        if kind == "fini":
            return [("fini", self.handler(depth))]
        if kind == "exit" and (in_loop or self.result):
            exits = [("break",), ("continue",)] * 2 * in_loop
            if self.result:
                exits.append(("return", e(self.result)))
            return [("if", [(e("bool"), [self.choice(exits)])], [])]
        return [("print", e("any"))]

    def block(self, depth, in_loop=False, size=3, last=list):
        outer = dict(self.variables)
        body = [tree for _ in range(self.randint(size // 2, size))
                for tree in self.statements(depth, in_loop)] + last()
        self.variables = outer
        return body

    def method(self, sorts, result, size):
        self.variables = {self.fresh("p"): sort for sort in sorts}
        self.result = result
        body = self.block(
            2, size=size, last=lambda: [("return", self.expression(result))])
        if self.random() < 0.2:
            body = [("cleanup", body, self.handler(2))]
        return list(self.variables), body

    def program(self):
        at = ("field", ME, "at")
        start = [("set", ME, "text", ("name", "text")),
                 ("set", ME, "at", literal(0)),
                 ("set", ME, "count", literal(0))]
        owners = BOXES + ["Shared"]
        methods = {box: {
            "birth" if box in BOXES else "start": (["text"], start),
            "peek": ([], [("return", character(("field", ME, "text"), at))]),
            "move": (["by"], [("set", ME, "at", binary("+", at, ("name", "by"))
                               ), ("return", at)]),
        } for box in owners}
        self.has_fields = True
        for _ in range(self.randint(1, 3)):
            signature = (self.fresh("f"), self.choices(SORTS, k=2),
                         self.choice(SORTS))
            for box in owners:
                methods[box][signature[0]] = self.method(*signature[1:], 3)
            self.signatures.append(signature)

        self.has_fields = False
        work = self.method([], "any", 12)
        main = [("print", call(("name", "Shared"), "start",
                               literal(self.long_text()))),
                ("print", call(ME, "work"))]
        boxes = {box: (self.sample(list(FIELDS), len(FIELDS)), methods[box])
                 for box in owners}
        boxes["Main"] = ([], {"work": work, "main": ([], main)})
        return boxes


def main(folder, first, count, *flags):
    pathlib.Path(folder).mkdir(parents=True, exist_ok=True)
    tally = {"ended": 0, "failed": 0, "skipped": 0, "wrong": 0}
    for seed in range(int(first), int(first) + int(count)):
        boxes = Generator(seed).program()
        try:
            output, fails = hako_trees.run_program(boxes, STATICS)
        except hako_values.TooLarge:
            tally["skipped"] += 1
            continue
        path = pathlib.Path(folder, "%d.hako" % seed)
        path.write_text(hako_trees.spell_program(boxes, STATICS), "utf-8")
        run = subprocess.run(["joinir-run", *flags, path],
                             capture_output=True, timeout=300)
        errors = run.stderr.splitlines()
        if (run.stdout, run.returncode, len(errors)) == (output, fails, fails):
            tally["failed" if fails else "ended"] += 1
            path.unlink()
            continue
        tally["wrong"] += 1
        path.with_suffix(".expected").write_bytes(output)
        print(path, "exits with", run.returncode, errors[:2], flush=True)
    print(", ".join("%d %s" % (n, what) for what, n in tally.items()))
    return tally["wrong"] > 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
