#!/usr/bin/env python3
"""Transcribes plain C to joinir on memrefs, statement by statement.

Tests and benchmarks use this to give JoinIR and a C compiler the very same
program. It optimises nothing, and knows only the C that scanners need.

An array pointer becomes a memref and a position in it. A public function takes
the memref alone, and a pointer to a struct becomes the struct's fields. A
parameter that is only dereferenced is a reference: a memref of rank 0.

usage: c_to_joinir.py FILE.c [CLANG_ARGS...] > FILE.mlir
"""

import ast
import json
import re
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Iterator

Node = dict[str, Any]

SCALARS = {"char": "i8", "short": "i16", "int": "i32", "long": "i64",
           "float": "f32", "double": "f64", "void": "i8",
           "__ptrdiff_t": "i64"}
# Signed, unsigned and floating-point forms.
ARITHMETIC = {
    "+": "addi addi addf", "-": "subi subi subf", "*": "muli muli mulf",
    "/": "divsi divui divf", "%": "remsi remui", "<<": "shli shli",
    ">>": "shrsi shrui", "&": "andi andi", "|": "ori ori", "^": "xori xori"}
COMPARISONS = {
    "==": "eq eq oeq", "!=": "ne ne une", "<": "slt ult olt",
    "<=": "sle ule ole", ">": "sgt ugt ogt", ">=": "sge uge oge"}


@dataclass
class Value:
    name: str
    type: str
    unsigned: bool = False

    @property
    def form(self) -> int:
        return 2 if self.type[0] == "f" else int(self.unsigned)


# A scalar or a reference is one value, and an array pointer two.
Values = list[Value]


def walk(node: Node) -> Iterator[Node]:
    yield node
    for child in filter(None, node.get("inner", [])):
        yield from walk(child)


def bare(node: Node) -> Node:
    while node["kind"] in ("ParenExpr", "ImplicitCastExpr"):
        node = node["inner"][0]
    return node


def operands_of(root: Node, opcode: str) -> list[str]:
    """The declarations that the unary operator is applied to in `root`."""
    return [bare(node["inner"][0]).get("referencedDecl", {}).get("id")
            for node in walk(root) if node.get("opcode") == opcode
            and node["kind"] == "UnaryOperator"]


class Writer:
    """Writes ops, and knows how C's types and arithmetic map to them."""

    def __init__(self, unit: Node) -> None:
        self.lines: list[str] = []
        self.globals: list[str] = []
        self.count = 0
        self.left_block = False
        self.typedefs = {node["name"]: node["type"] for node in unit["inner"]
                         if node["kind"] == "TypedefDecl"}

    def line(self, text: str) -> None:
        self.lines.append(text)

    def fresh(self) -> str:
        self.count += 1
        return f"%v{self.count}"

    def op(self, text: str, type: str, unsigned: bool = False) -> Value:
        result = Value(self.fresh(), type, unsigned)
        self.line(f"{result.name} = {text}")
        return result

    def leave(self, op: str, values: Values) -> None:
        """Ends the block, unless an exit has; `op` has {} for the values."""
        if not self.left_block:
            self.line(op.format(self.listed(values)))
        self.left_block = True

    @contextmanager
    def region(self, head: str) -> Iterator[None]:
        self.line(head + " {")
        yield
        self.leave("joinir.yield", [])
        self.left_block = False
        self.line("}")

    @staticmethod
    def listed(values: Values) -> str:
        return (", ".join(value.name for value in values) + " : " +
                ", ".join(value.type for value in values))

    def element(self, spelling: str) -> Value:
        """A nameless value of the type, or of the type that it points to."""
        words = re.findall(r"\b(?!const\b)[A-Za-z_]\w*", spelling)
        if words[-1] in self.typedefs:
            return self.element(self.typedefs[words[-1]]["qualType"])
        return Value("", SCALARS[words[-1]], "unsigned" in words)

    def constant(self, number: float, like: Value) -> Value:
        text = f"{number:.17e}" if like.form == 2 else int(number)
        return self.op(f"arith.constant {text} : {like.type}", like.type,
                       like.unsigned)

    def convert(self, value: Value, to: Value) -> Value:
        if value.type == to.type:
            return Value(value.name, to.type, to.unsigned)
        if "index" in (value.type, to.type):
            name = "index_castui" if value.unsigned else "index_cast"
        elif int(value.type[1:]) > int(to.type[1:]):
            name = "trunci"
        else:
            name = ("extsi", "extui", "extf")[value.form]
        return self.op(f"arith.{name} {value.name} : {value.type} to "
                       f"{to.type}", to.type, to.unsigned)

    def compare(self, opcode: str, a: Value, b: Value) -> Value:
        predicate = COMPARISONS[opcode].split()[a.form]
        return self.op(f"arith.cmp{a.type[0]} {predicate}, {a.name}, {b.name}"
                       f" : {a.type}", "i1", unsigned=True)

    def compute(self, opcode: str, left: Values, b: Value) -> Values:
        *buffer, a = left
        name = ARITHMETIC[opcode].split()[a.form]
        return [*buffer, self.op(
            f"arith.{name} {a.name}, {self.convert(b, a).name} : {a.type}",
            a.type, a.unsigned)]

    def start_of(self, buffer: Value) -> Values:
        return [buffer, self.constant(0, Value("", "index"))]

    def table(self, numbers: list[int], element: Value) -> Values:
        name = f"@table{len(self.globals)}"
        fixed = f"memref<{len(numbers)}x{element.type}>"
        self.globals.append(f'memref.global "private" constant {name} : '
                            f"{fixed} = dense<{numbers}>")
        table = self.op(f"memref.get_global {name} : {fixed}", fixed)
        type = f"memref<?x{element.type}>"
        return self.start_of(self.op(
            f"memref.cast {table.name} : {fixed} to {type}", type))


class Expressions(Writer):
    def __init__(self, unit: Node) -> None:
        super().__init__(unit)
        self.declared = {node["id"]: node for node in walk(unit)
                         if "id" in node and "loc" in node}
        # By declaration: its joinir.vars, or the reference that holds it.
        self.places: dict[str, Values] = {}

    def type_of(self, node: Node) -> Value:
        return self.element(node["type"]["qualType"])

    def locate(self, node: Node) -> Values:
        """Variables, a reference, or a memref and a position."""
        inner = node.get("inner", [])
        if node["kind"] == "ParenExpr":
            return self.locate(inner[0])
        if node["kind"] == "DeclRefExpr":
            return self.places[node["referencedDecl"]["id"]]
        if node["kind"] == "MemberExpr":
            return self.places[node["referencedMemberDecl"]]
        if node["kind"] == "ArraySubscriptExpr":
            return self.compute("+", self.values(inner[0]),
                                self.value(inner[1]))
        return self.values(inner[0])

    def read(self, place: Values, node: Node) -> Values:
        scalar = self.type_of(node)
        if place[0].type.startswith("memref"):
            position = "".join(value.name for value in place[1:])
            return [self.op(f"memref.load {place[0].name}[{position}] : "
                            f"{place[0].type}", scalar.type, scalar.unsigned)]
        types = [var.type[len("!joinir.var<"):-1] for var in place]
        return [self.op(f"joinir.get {var.name} : {type}", type, var.unsigned)
                for var, type in zip(place, types)]

    def write(self, place: Values, values: Values) -> Values:
        if place[0].type.startswith("memref"):
            position = "".join(value.name for value in place[1:])
            self.line(f"memref.store {values[0].name}, {place[0].name}"
                      f"[{position}] : {place[0].type}")
        else:
            for var, value in zip(place, values):
                self.line(f"joinir.set {var.name}, {value.name} : "
                          f"{value.type}")
        return values

    def truth(self, node: Node) -> Value:
        value = self.value(node)
        if value.type == "i1":
            return value
        return self.compare("!=", value, self.constant(0, value))

    def negate(self, truth: Value) -> Value:
        return self.compute("^", [truth], self.constant(1, truth))[0]

    def value(self, node: Node) -> Value:
        return self.values(node)[0]

    def number(self, node: Node) -> Value:
        """As `value`, but a truth is widened to the type that C gives it."""
        return self.convert(self.value(node), self.type_of(node))

    def operand(self, node: Node) -> Values:
        is_pointer = "*" in node["type"]["qualType"]
        return self.values(node) if is_pointer else [self.number(node)]

    def choose(self, test: Node, arms: list[Node | bool], to: Value) -> Value:
        result = Value(self.fresh(), to.type, to.unsigned)
        heads = [f"{result.name} = joinir.if {self.truth(test).name} -> "
                 f"{to.type}", "else"]
        for head, arm in zip(heads, arms):
            with self.region(head):
                self.leave("joinir.yield {}", [
                    self.constant(arm, to) if isinstance(arm, bool) else
                    self.truth(arm) if to.type == "i1" else self.number(arm)])
        return result

    def cast(self, node: Node) -> Values:
        kind, inner = node["castKind"], node["inner"][0]
        if kind == "LValueToRValue":
            return self.read(self.locate(inner), inner)
        if kind in ("IntegralCast", "FloatingCast"):
            return [self.convert(self.value(inner), self.type_of(node))]
        if kind == "ArrayToPointerDecay":
            return self.array(bare(inner))
        values = self.values(inner)
        to = self.type_of(node).type
        if kind != "BitCast" or values[0].type == f"memref<?x{to}>":
            return values
        buffer, position = values
        zero = self.constant(0, position)
        size = self.op(f"memref.dim {buffer.name}, {zero.name} : "
                       f"{buffer.type}", "index", unsigned=True)
        count = self.compute("/", self.compute("-", [size], position),
                             self.constant(int(to[1:]) // 8, size))[0]
        return self.start_of(self.op(
            f"memref.view {buffer.name}[{position.name}][{count.name}] : "
            f"{buffer.type} to memref<?x{to}>", f"memref<?x{to}>"))

    def array(self, node: Node) -> Values:
        if node["kind"] == "DeclRefExpr":
            node = self.declared[node["referencedDecl"]["id"]]["inner"][0]
        size = int(re.findall(r"\[(\d+)\]", node["type"]["qualType"])[0])
        text = ast.literal_eval("b" + node["value"])
        return self.table(list(text.ljust(size, b"\0")), Value("", "i8"))

    def unary(self, node: Node) -> Values:
        opcode, inner = node["opcode"], node["inner"][0]
        if opcode == "!":
            return [self.negate(self.truth(inner))]
        if opcode == "&":
            return self.locate(inner)
        if opcode in ("++", "--"):
            place = self.locate(inner)
            old = self.read(place, inner)
            new = self.compute(opcode[0], old, self.constant(1, old[-1]))
            self.write(place, new)
            return old if node["isPostfix"] else new
        value = self.number(inner)
        return self.compute({"-": "*", "~": "^"}[opcode], [value],
                            self.constant(-1, value))

    def binary(self, node: Node) -> Values:
        opcode, (left, right) = node["opcode"], node["inner"]
        if opcode in ("&&", "||"):
            arms = [right, False] if opcode == "&&" else [True, right]
            return [self.choose(left, arms, Value("", "i1", unsigned=True))]
        if opcode == "=":
            values = self.operand(right)
            return self.write(self.locate(left), values)
        a, b = self.operand(left), self.operand(right)
        if opcode == ",":
            return b
        if opcode in COMPARISONS:
            return [self.compare(opcode, a[-1], b[-1])]
        if len(b) == 2:
            return [self.convert(self.compute(opcode, a, b[1])[1],
                                 self.type_of(node))]
        return self.compute(opcode, a, b[0])

    def update(self, node: Node) -> Values:
        left, right = node["inner"]
        step, place = self.number(right), self.locate(left)
        old = self.read(place, left)
        if len(old) == 2:
            return self.write(place, self.compute(node["opcode"][:-1], old,
                                                  step))
        wide = self.element(node["computeResultType"]["qualType"])
        new = self.compute(node["opcode"][:-1], [self.convert(old[0], wide)],
                           step)
        return self.write(place, [self.convert(new[0], old[0])])

    def call(self, node: Node) -> Values:
        callee, *arguments = node["inner"]
        values = [value for each in arguments for value in self.operand(each)]
        names, types = self.listed(values).split(" : ")
        result = self.type_of(node)
        name = bare(callee)["referencedDecl"]["name"]
        return [self.op(f"func.call @{name}({names}) : ({types}) -> "
                        f"{result.type}", result.type, result.unsigned)]

    def values(self, node: Node) -> Values:
        kind = node["kind"]
        if kind in ("IntegerLiteral", "CharacterLiteral", "FloatingLiteral"):
            number = ast.literal_eval(str(node["value"]))
            return [self.constant(number, self.type_of(node))]
        if kind == "ParenExpr":
            return self.values(node["inner"][0])
        if kind == "ConditionalOperator":
            test, *arms = node["inner"]
            return [self.choose(test, arms, self.type_of(node))]
        return {"ImplicitCastExpr": self.cast, "CStyleCastExpr": self.cast,
                "UnaryOperator": self.unary, "BinaryOperator": self.binary,
                "CompoundAssignOperator": self.update,
                "CallExpr": self.call}[kind](node)


class Statements(Expressions):
    def __init__(self, unit: Node) -> None:
        super().__init__(unit)
        self.address_taken = set(operands_of(unit, "&"))
        self.fields = [node for node in walk(unit)
                       if node["kind"] == "FieldDecl"
                       and node.get("isReferenced")]
        self.exits: dict[str, str] = {}

    def declare(self, node: Node, values: Values) -> None:
        scalar = self.type_of(node)
        if node["id"] in self.address_taken:
            type = f"memref<{scalar.type}>"
            place = [self.op(f"memref.alloca() : {type}", type)]
        else:
            place = [self.op(f'joinir.var "{node["name"]}" : {value.type}',
                             f"!joinir.var<{value.type}>", value.unsigned)
                     for value in values or [scalar]]
        self.places[node["id"]] = place
        if values:
            self.write(place, values)

    def loop(self, test: Node, body: Node, step: Node,
             test_last: bool = False) -> None:
        label, rest, outer = self.fresh(), self.fresh(), self.exits

        def break_unless_test() -> None:
            ends = self.negate(self.truth(test))
            with self.region(f"joinir.if {ends.name}"):
                self.leave(f"joinir.break {label}", [])

        self.exits = {"BreakStmt": f"joinir.break {label}",
                      "ContinueStmt": f"joinir.jump {rest}"}
        with self.region(f"joinir.loop {label}"):
            if test and not test_last:
                break_unless_test()
            with self.region(f"joinir.join {rest}"):
                self.statement(body)
                self.leave(f"joinir.jump {rest}", [])
            self.statement(step)
            if test_last:
                break_unless_test()
            self.leave(f"joinir.continue {label}", [])
        self.exits = outer

    def statement(self, node: Node) -> None:
        kind, inner = node.get("kind", "NullStmt"), node.get("inner", [])
        if self.left_block:
            return
        if kind in ("CompoundStmt", "DeclStmt", "NullStmt"):
            for each in inner:
                self.statement(each)
        elif kind == "VarDecl":
            self.declare(node, self.operand(inner[0]) if inner else [])
        elif kind == "IfStmt":
            heads = [f"joinir.if {self.truth(inner[0]).name}", "else"]
            for head, arm in zip(heads, inner[1:]):
                with self.region(head):
                    self.statement(arm)
        elif kind == "WhileStmt":
            self.loop(inner[0], inner[1], {})
        elif kind == "DoStmt":
            self.loop(inner[1], inner[0], {}, test_last=True)
        elif kind == "ForStmt":
            self.statement(inner[0])
            self.loop(inner[2], inner[4], inner[3])
        elif kind in self.exits:
            self.leave(self.exits[kind], [])
        elif kind == "ReturnStmt":
            self.leave("joinir.jump %return({})", [self.number(inner[0])])
        else:
            self.values(node)

    def function(self, node: Node) -> None:
        is_public = node.get("storageClass") != "static"
        parameters = [each for each in node["inner"]
                      if each["kind"] == "ParmVarDecl"]
        if any(each["kind"] == "MemberExpr" for each in walk(node)):
            parameters = self.fields
        dereferenced = operands_of(node, "*")
        uses = [each["referencedDecl"]["id"] for each in walk(node)
                if each["kind"] == "DeclRefExpr"]
        arguments: list[Values] = []
        for each in parameters:
            scalar = self.type_of(each)
            types = [f"memref<?x{scalar.type}>"] + ["index"] * (not is_public)
            if "*" not in each["type"]["qualType"]:
                types = [scalar.type]
            elif 0 < dereferenced.count(each["id"]) == uses.count(each["id"]):
                types = [f"memref<{scalar.type}>"]
            arguments.append([Value(self.fresh(), type, type[0] == "i"
                                    and type != "index" and scalar.unsigned)
                              for type in types])

        result = self.element(node["type"]["qualType"].split("(")[0]).type
        signature = ", ".join(f"{value.name}: {value.type}"
                              for values in arguments for value in values)
        with self.region(f"func.func {'' if is_public else 'private '}"
                         f"@{node['name']}({signature}) -> {result}"):
            for each, values in zip(parameters, arguments):
                if is_public and "?" in values[0].type:
                    values = self.start_of(values[0])
                self.declare(each, values)
            with self.region(f"%result = joinir.join %return -> {result}"):
                self.statement(next(each for each in node["inner"]
                                    if each["kind"] == "CompoundStmt"))
                self.leave("ub.unreachable", [])
            self.leave("return {}", [Value("%result", result)])


def main() -> None:
    unit = json.loads(subprocess.run(
        ["clang", "-fsyntax-only", "-Xclang", "-ast-dump=json", *sys.argv[1:]],
        check=True, stdout=subprocess.PIPE).stdout)
    writer = Statements(unit)
    for node in unit["inner"]:
        has_body = any(each["kind"] == "CompoundStmt"
                       for each in node.get("inner", []))
        if has_body and (node.get("isUsed") or "storageClass" not in node):
            writer.function(node)
    print("\n".join(writer.globals + writer.lines))


if __name__ == "__main__":
    main()
