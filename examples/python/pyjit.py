"""`@jit` compiles a Python function on numbers, bytes and NumPy arrays.

`Translator` does the statements, so this file holds only types and operators.
An `int` has 64 bits and wraps around. Otherwise the meaning is Python's, with
its exceptions. Globals are constants, read when the function is first called.
"""
from __future__ import annotations

import ast
import copy
import functools
import inspect
import math
import sys
import typing
from collections.abc import Callable, Sequence
from typing import Any, Literal

from mlir_joinir import ir
from mlir_joinir.dialects import arith, func, joinir, memref, ub
from mlir_joinir.dialects import math as math_ops
from mlir_joinir.dialects.joinir.executable import Executable
from mlir_joinir.dialects.joinir.flow import Flow
from mlir_joinir.dialects.joinir.translator import Place, Result, Translator
from mlir_joinir.passmanager import PassManager

Value = ir.Value
Int, Float = arith.CmpIPredicate, arith.CmpFPredicate

context = ir.Context()
BOOL, BYTE, INT32, INT, FLOAT32, FLOAT, INDEX = (
    ir.Type.parse(name, context)
    for name in ("i1", "i8", "i32", "i64", "f32", "f64", "index"))
#: The types of elements, by their letters in a `memoryview`.
ELEMENTS = {"B": BYTE, "i": INT32, "l": INT, "q": INT, "f": FLOAT32,
            "d": FLOAT}
COMPARISONS = {ast.Eq: (Int.eq, Float.OEQ), ast.NotEq: (Int.ne, Float.UNE),
               ast.Lt: (Int.slt, Float.OLT), ast.LtE: (Int.sle, Float.OLE),
               ast.Gt: (Int.sgt, Float.OGT), ast.GtE: (Int.sge, Float.OGE)}
ON_INTS = {ast.Add: arith.addi, ast.Sub: arith.subi, ast.Mult: arith.muli}
ON_BITS = {ast.BitAnd: arith.andi, ast.BitOr: arith.ori,
           ast.BitXor: arith.xori}
ON_FLOATS = {ast.Add: arith.addf, ast.Sub: arith.subf, ast.Mult: arith.mulf,
             ast.Div: arith.divf}
#: In Python these give a negative number only if they are given one.
KEEP_SIGN = {"arith.addi", "arith.muli", "arith.select", "arith.extui",
             "arith.index_cast"}
DIVISIONS = (ast.Div, ast.FloorDiv, ast.Mod)


def integer(value: int) -> Value:
    return arith.constant(INT, value)


def array_type(element: ir.Type, dimensions: int = 1) -> ir.Type:
    return ir.Type.parse(f"memref<{'?x' * dimensions}{element}>", context)


def divide_ints(left: Value, right: Value) -> tuple[Value, Value]:
    """`divmod`, which rounds down where the processor rounds toward zero."""
    # The processor also traps on the smallest integer divided by -1.
    negates = arith.cmpi(Int.eq, right, integer(-1))
    divisor = arith.select(negates, integer(1), right)
    rest = arith.remsi(left, divisor)
    quotient = arith.select(negates, arith.subi(integer(0), left),
                            arith.divsi(left, divisor))
    too_high = arith.andi(arith.cmpi(Int.ne, rest, integer(0)), arith.cmpi(
        Int.slt, arith.xori(rest, right), integer(0)))
    return (arith.subi(quotient, arith.extui(INT, too_high)),
            arith.select(too_high, arith.addi(rest, right), rest))


def divide_floats(left: Value, right: Value) -> tuple[Value, Value]:
    """`divmod`. The remainder is exact, and the quotient follows from it."""
    zero = arith.constant(FLOAT, 0.0)
    rest = arith.remf(left, right)
    too_high = arith.andi(arith.cmpf(Float.ONE, rest, zero), arith.xori(
        arith.cmpf(Float.OLT, rest, zero), arith.cmpf(Float.OLT, right, zero)))
    near = arith.subf(arith.divf(arith.subf(left, rest), right),
                      arith.uitofp(FLOAT, too_high))
    whole = math_ops.floor(near)
    whole = arith.addf(whole, arith.uitofp(FLOAT, arith.cmpf(
        Float.OGT, arith.subf(near, whole), arith.constant(FLOAT, 0.5))))
    rest = arith.select(too_high, arith.addf(rest, right), rest)
    # A result of zero has a sign too.
    return (math_ops.copysign(whole, arith.divf(left, right)),
            math_ops.copysign(rest, right))


def may_turn_negative(op: ir.Operation) -> bool:
    if op.name == "arith.constant":
        return ir.IntegerAttr(op.attributes["value"]).value < 0
    # `Flow` follows what the ops of these dialects pass on.
    return (op.name not in KEEP_SIGN
            and not op.name.startswith(("joinir.", "func.", "ub.")))


class Program:
    """A module with one function, and the functions that it calls.

    Each takes the depth of calls last. Each returns a number first: zero, or
    the place in `errors`, from 1, of the exception that it raised.
    """

    def __init__(self, entry: Callable[..., Any],
                 arrays: dict[int, ir.Type]) -> None:
        self.errors: list[Exception] = []
        self.functions: dict[Any, Language] = {}
        #: Each index, and the test that it is out of range from the end too.
        self.indices: list[tuple[Value, ir.OpView]] = []
        with context, ir.Location.unknown():
            self.module = ir.Module.create()
            self.entry = self.add(entry, arrays)
            self.drop_indexing_from_the_end()

    def add(self, function: Callable[..., Any],
            arrays: dict[int, ir.Type]) -> Language:
        key = (function, *arrays.values())
        if key not in self.functions:
            count = len(self.functions)
            language = self.functions[key] = Language(function, self)
            # LLVM would take a plain `fmod` or `strlen` for the C library's.
            language.name += f".{count}"
            with ir.InsertionPoint(self.module.body):
                op = language.translate(language.name, arrays)
            language.is_built = True
            if count:
                op.sym_visibility = ir.StringAttr.get("private")
        return self.functions[key]

    def drop_indexing_from_the_end(self) -> None:
        """It slows a loop by a third, and most indices are never negative."""
        flow = Flow(self.module)
        unknown = self.entry.arguments + [
            result for op in flow.ops for result in op.results
            if result.type == INT and may_turn_negative(op)]
        may_be_negative = flow.spread(unknown, KEEP_SIGN)
        for index, test in self.indices:
            if index not in may_be_negative:
                # `length >= length` always holds.
                test.operands[0] = test.operands[1]


class Language(Translator):
    has_exceptions = True
    is_built = False

    def __init__(self, function: Callable[..., Any], program: Program) -> None:
        super().__init__(function)
        self.name = function.__name__
        self.program = program

    # Types.

    def type_of(self, annotation: Any) -> ir.Type:
        if annotation in (bytes, bytearray):
            return array_type(BYTE)
        if annotation in (bool, int, float):
            return {bool: BOOL, int: INT, float: FLOAT}[annotation]
        return super().type_of(annotation)

    def constant(self, value: Any) -> Result:
        if isinstance(value, (bytes, tuple)) and all(
                isinstance(each, (int, float)) for each in value):
            return tuple(self.number(each) for each in value)
        return self.number(value)

    def number(self, value: Any) -> Value:
        if isinstance(value, int) and not -2 ** 63 <= value < 2 ** 63:
            self.refuse(f"{value} does not fit in 64 bits")
        for kind in (bool, int, float):
            if isinstance(value, kind):
                return arith.constant(self.type_of(kind), value)
        self.refuse(f"a '{type(value).__name__}' is not supported here")

    def convert(self, value: Value, type: ir.Type) -> Value:
        if value.type == BOOL and type in (INT, FLOAT):
            return self.value_as(arith.extui(INT, value), type)
        if value.type == INT and type == FLOAT:
            return arith.sitofp(FLOAT, value)
        return super().convert(value, type)

    def widen(self, *values: Value) -> list[Value]:
        """Numbers as ints, or as floats if one of them is."""
        type = FLOAT if any(each.type == FLOAT for each in values) else INT
        return [self.value_as(each, type) for each in values]

    # Operators.

    def truth(self, value: Value) -> Value:
        if value.type == BOOL:
            return value
        return self.compare(ast.NotEq(), value, integer(0))

    def compare(self, op: ast.cmpop, left: Value, right: Value) -> Value:
        if type(op) not in COMPARISONS:
            return super().compare(op, left, right)
        on_ints, on_floats = COMPARISONS[type(op)]
        left, right = self.widen(left, right)
        if left.type == INT:
            return arith.cmpi(on_ints, left, right)
        return arith.cmpf(on_floats, left, right)

    def unary(self, op: ast.unaryop, operand: Value) -> Value:
        [value] = self.widen(operand)
        if isinstance(op, ast.USub):
            return (arith.negf(value) if value.type == FLOAT
                    else arith.subi(integer(0), value))
        if isinstance(op, ast.Invert):
            return arith.xori(self.value_as(value, INT), integer(-1))
        return value

    def binary(self, op: ast.operator, left: Value, right: Value) -> Value:
        kind = type(op)
        if kind in ON_BITS and left.type == right.type == BOOL:
            return ON_BITS[kind](left, right)
        left, right = self.widen(left, right)
        if kind in DIVISIONS:
            self.raise_if(self.builder.logical_not(self.truth(right)),
                          ZeroDivisionError("division by zero"))
        if kind in (ast.FloorDiv, ast.Mod):
            divide = divide_ints if left.type == INT else divide_floats
            return divide(left, right)[kind is ast.Mod]
        if kind in ON_FLOATS and (left.type == FLOAT or kind is ast.Div):
            return ON_FLOATS[kind](self.value_as(left, FLOAT),
                                   self.value_as(right, FLOAT))
        if left.type == INT and kind in ON_INTS | ON_BITS:
            return (ON_INTS | ON_BITS)[kind](left, right)
        if left.type == INT and kind in (ast.LShift, ast.RShift):
            self.raise_if(arith.cmpi(Int.slt, right, integer(0)),
                          ValueError("negative shift count"))
            count = arith.minsi(right, integer(63))
            if kind is ast.RShift:
                return arith.shrsi(left, count)
            return arith.select(arith.cmpi(Int.eq, count, right),
                                arith.shli(left, count), integer(0))
        return super().binary(op, left, right)

    # Bytes and arrays.

    def length(self, array: Value, axis: int = 0) -> Value:
        if not isinstance(array.type, ir.MemRefType) or not array.type.rank:
            self.refuse("expected bytes or an array")
        size = memref.dim(array, arith.constant(INDEX, axis))
        return arith.index_cast(INT, size)

    def position(self, array: Value, axis: int, index: Value) -> Value:
        length, index = self.length(array, axis), self.value_as(index, INT)

        def from_the_end() -> Value:
            shifted = arith.addi(index, length)
            is_outside = arith.cmpi(Int.uge, shifted, length)
            self.program.indices.append((index, is_outside.owner))
            self.raise_if(is_outside, IndexError("index out of range"))
            return shifted

        # One unsigned test lets the usual index through.
        return arith.index_cast(INDEX, self.builder.conditional(
            INT, arith.cmpi(Int.ult, index, length), lambda: index,
            from_the_end))

    def load(self, array: Value, indices: Sequence[Value]) -> Value:
        value = memref.load(array, indices)
        if value.type in (INT, FLOAT):
            return value
        if value.type == FLOAT32:
            return arith.extf(FLOAT, value)
        return (arith.extui if value.type == BYTE else arith.extsi)(INT, value)

    def narrow(self, value: Value, type: ir.Type) -> Value:
        if type == FLOAT32:
            return arith.truncf(type, self.value_as(value, FLOAT))
        if type not in (BYTE, INT32):
            return self.value_as(value, type)
        value = self.value_as(value, INT)
        low, high = (0, 255) if type == BYTE else (-2 ** 31, 2 ** 31 - 1)
        self.raise_if(arith.cmpi(Int.ugt, arith.subi(value, integer(low)),
                                 integer(high - low)),
                      ValueError(f"the value must be from {low} to {high}"))
        return arith.trunci(type, value)

    def place(self, target: ast.expr) -> Place:
        if not isinstance(target, ast.Subscript):
            return super().place(target)
        array, given = self.value(target.value), self.values(target.slice)
        type = array.type
        if not isinstance(type, ir.MemRefType) or type.rank != len(given):
            self.refuse("expected bytes or an array, and an index for each "
                        "of its dimensions")
        element = type.element_type
        indices = [self.position(array, *each) for each in enumerate(given)]

        def store(value: Value) -> None:
            memref.store(self.narrow(value, element), array, indices)

        return lambda: self.load(array, indices), store

    def visit_Subscript(self, node: ast.Subscript) -> Value:
        if getattr(node.value, "attr", "") != "shape":
            return self.place(node)[0]()
        shape, axis = self.values(node.value), ast.unparse(node.slice)
        if axis not in map(str, range(-len(shape), len(shape))):
            self.refuse(f"expected a literal index below {len(shape)}")
        return shape[int(axis)]

    def visit_Attribute(self, node: ast.Attribute) -> Result:
        if node.attr == "shape":
            array = self.value(node.value)
            if isinstance(array.type, ir.MemRefType):
                return tuple(self.length(array, axis)
                             for axis in range(array.type.rank))
        return super().visit_Attribute(node)

    def iterate(self, sequence: Value
                ) -> tuple[Value, Callable[[Value], Value]]:
        if not (isinstance(sequence.type, ir.MemRefType)
                and sequence.type.rank == 1):
            return super().iterate(sequence)
        return self.length(sequence), lambda index: self.load(
            sequence, [arith.index_cast(INDEX, index)])

    # Calls.

    def visit_Call(self, node: ast.Call) -> Result:
        callee = self.resolve(node.func)
        if node.keywords:
            self.refuse("keyword arguments are not supported")
        if callee is ord and len(node.args) == 1 and isinstance(
                node.args[0], ast.Constant):
            return self.number(ord(node.args[0].value))
        if not isinstance(callee, Jitted) and callee not in (
                len, bool, int, float, abs, min, max, math.sqrt):
            self.refuse(f"calling '{ast.unparse(node.func)}' is not supported")
        values = [self.value(argument) for argument in node.args]
        if isinstance(callee, Jitted):
            return self.call(callee, values)
        if (len(values) > 1) != (callee in (min, max)) or not values:
            self.refuse("this number of arguments is not supported")
        return self.builtin(callee, values[0], values[1:])

    def builtin(self, callee: Any, value: Value, more: list[Value]) -> Value:
        if callee in (len, bool):
            return self.length(value) if callee is len else self.truth(value)
        value, *more = self.widen(value, *more)
        for other in more:
            is_better = self.compare(ast.Lt() if callee is min else ast.Gt(),
                                     other, value)
            value = arith.select(is_better, other, value)
        if callee is abs:
            is_int = value.type == INT
            return math_ops.absi(value) if is_int else math_ops.absf(value)
        if callee is int and value.type == FLOAT:
            self.raise_if(arith.cmpf(Float.UNO, value, value),
                          ValueError("cannot convert float NaN to integer"))
            self.raise_if(arith.cmpf(Float.OGE, math_ops.absf(value),
                                     self.number(2.0 ** 63)),
                          OverflowError("the integer does not fit in 64 bits"))
            return arith.fptosi(INT, value)
        if callee is math.sqrt:
            self.raise_if(self.compare(ast.Lt(), value, integer(0)),
                          ValueError("math domain error"))
            return math_ops.sqrt(self.value_as(value, FLOAT))
        return self.value_as(value, FLOAT) if callee is float else value

    def call(self, callee: Jitted, values: list[Value]) -> Result:
        if len(values) != len(callee.annotations):
            self.refuse(f"expected {len(callee.annotations)} argument(s)")
        values = [value if is_array(annotation)
                  else self.value_as(value, self.type_of(annotation))
                  for value, annotation in zip(values, callee.annotations)]
        target = self.program.add(callee.function, {
            index: values[index].type for index in callee.arrays})
        depth = arith.addi(self.arguments[-1], integer(1))
        if not target.is_built:
            limit = integer(min(sys.getrecursionlimit(), 10_000))
            self.raise_if(arith.cmpi(Int.sgt, depth, limit),
                          RecursionError("maximum recursion depth exceeded"))
        error, *results = func.CallOp(
            [INT, *target.result_types], target.name, [*values, depth]).results
        with self.builder.if_(self.truth(error)):
            self.return_error(error)
        return results[0] if len(results) == 1 else tuple(results)

    # Exceptions.

    def signature(self, inputs: list[ir.Type], results: list[ir.Type]
                  ) -> tuple[list[ir.Type], list[ir.Type]]:
        if any(isinstance(type, ir.MemRefType) for type in results):
            self.refuse("only numbers can be returned")
        return [*inputs, INT], [INT, *results]

    def return_values(self, values: Sequence[Value]) -> None:
        self.emit_return([integer(0), *values])

    def return_error(self, number: Value) -> None:
        self.emit_return([number, *map(ub.poison, self.result_types)])

    def raise_error(self, error: Exception) -> None:
        # Python 3.11 and later show this below the message.
        vars(error)["__notes__"] = [
            f"raised at {self.source.code.co_filename}:{self.node.lineno}"]
        self.program.errors.append(error)
        self.return_error(integer(len(self.program.errors)))

    def may_raise(self, node: ast.AST) -> bool:
        return isinstance(node, (ast.Call, ast.Subscript, ast.LShift,
                                 ast.RShift, *DIVISIONS))


def is_array(annotation: Any) -> bool:
    """NumPy's arrays and Python's own are known without importing them."""
    kind = typing.get_origin(annotation) or annotation
    return getattr(kind, "__name__", "") in ("ndarray", "array", "memoryview")


class Jitted:
    """A function that is compiled when it is first called.

    It is compiled again for arrays of another element type or dimension.
    """

    def __init__(self, function: Callable[..., Any],
                 via: Literal["cf", "scf"]) -> None:
        functools.update_wrapper(self, function)
        self.function, self.via = function, via
        self.compiled: dict[Any, tuple[Any, list[Exception]]] = {}

    @functools.cached_property
    def annotations(self) -> list[Any]:
        translator = Translator(self.function)
        return list(map(translator.annotation, translator.parameters()))

    @functools.cached_property
    def arrays(self) -> list[int]:
        return [i for i, each in enumerate(self.annotations) if is_array(each)]

    def program(self, *arguments: Any) -> Program:
        """The IR. The arguments matter only if the function takes arrays."""
        types = {}
        for index in self.arrays:
            view = memoryview(arguments[index])
            if view.format not in ELEMENTS:
                raise TypeError(f"argument {index + 1} must hold uint8, "
                                "int32, int64, float32 or float64")
            types[index] = array_type(ELEMENTS[view.format], view.ndim)
        return Program(self.function, types)

    def explain(self, *arguments: Any) -> list[joinir.Explanation]:
        return joinir.explain(self.program(*arguments).module, cpu="native")

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        if named or len(arguments) != len(self.annotations):
            bound = inspect.signature(self.function).bind(*arguments, **named)
            bound.apply_defaults()
            arguments = bound.args
        key: tuple[object, ...] = ()
        for index in self.arrays:
            view = memoryview(arguments[index])
            key += view.format, view.ndim
        if key not in self.compiled:
            program = self.program(*arguments)
            # The checks make these helpers larger than the pipeline expects.
            PassManager.parse("builtin.module(joinir-inline-helpers"
                              "{max-size=1500})", context
                              ).run(program.module.operation)
            code = Executable(program.module, via=self.via)[program.entry.name]
            self.compiled[key] = code, program.errors
        code, errors = self.compiled[key]
        results = code(*arguments, 0)
        if not isinstance(results, tuple):
            results = results, None
        if results[0]:
            raise copy.copy(errors[results[0] - 1])
        return results[1] if len(results) == 2 else results[1:]


def jit(function: Callable[..., Any] | None = None, *,
        via: Literal["cf", "scf"] = "cf") -> Any:
    """Use as `@jit`, or as `@jit(via="scf")` to lower through `scf`."""
    if function is None:
        return functools.partial(jit, via=via)
    return Jitted(function, via)
