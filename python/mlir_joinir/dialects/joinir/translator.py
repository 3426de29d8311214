"""Translates Python's statements, for a language that supplies expressions."""
from __future__ import annotations

import ast
import inspect
import typing
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from types import NoneType
from typing import Any

from ... import ir
from .. import arith, func
from .builder import Builder
from .expressions import ExpressionTranslator
from .expressions import Place as Place
from .expressions import Result as Result
from .source import Source
from .source import TranslationError as TranslationError
from .variables import EVERYTHING, Locals, LocalSet

__all__ = ["Place", "Result", "TranslationError", "Translator"]

Exit = type[ast.Break] | type[ast.Continue] | type[ast.Return]


@dataclass
class _Loop:
    #: What is assigned at every `break` so far.
    assigned: LocalSet = EVERYTHING


@dataclass
class _Detour:
    """A `try` whose `finally` may itself leave, which no cleanup may.

    Each exit from the body notes its number and goes to the `finally`, which
    is ordinary code. The exit is taken afterwards, unless that code left.
    """
    label: str
    number: ir.Value
    #: The kinds of exit met, and what is assigned at all of each kind.
    exits: dict[Exit, LocalSet] = field(default_factory=dict)
    returned: list[ir.Value] = field(default_factory=list)


class Translator(ExpressionTranslator):
    """Builds a `func.func` from the source of one Python function.

    A language derives from this, and overrides `type_of`, `constant`, `binary`
    and their kin. What neither class supports raises `TranslationError`.
    """

    #: The types that the function's annotation says it returns.
    result_types: list[ir.Type]

    def __init__(self, function: Callable[..., Any]) -> None:
        self.source = Source(function)
        self.node = self.source.tree
        self._enclosing: list[_Loop | _Detour] = []

    def translate(self, name: str | None = None,
                  argument_types: Mapping[int, ir.Type] = {}
                  ) -> func.FuncOp:
        """Builds the function at the current insertion point.

        `argument_types` go by position, and take the place of annotations.
        """
        self.builder = Builder()
        with self.at(self.source.tree):
            names = self.parameters()
            types = [argument_types[index] if index in argument_types
                     else self.type_of(self.annotation(parameter))
                     for index, parameter in enumerate(names)]
            self.result_types = self._get_result_types()
            inputs, results = self.signature(types, self.result_types)
            with self.builder.function(name or self.source.tree.name, inputs,
                                       results) as function:
                self.locals = Locals(self.builder)
                self.arguments = list(function.arguments)
                for parameter, value in zip(names, self.arguments):
                    value.set_location(ir.Location.name(parameter,
                                                        value.location))
                    self.locals.assign(
                        self.locals.declare(parameter, value.type, True),
                        value)
                self.statements(self.source.tree.body)
                if self.builder.is_reachable:
                    if self.result_types:
                        self.refuse("the function can end without a 'return'")
                    self.return_values([])
        return function

    def signature(self, inputs: list[ir.Type], results: list[ir.Type]
                  ) -> tuple[list[ir.Type], list[ir.Type]]:
        """A language may append hidden arguments here, and add results."""
        return inputs, results

    def return_values(self, values: Sequence[ir.Value]) -> None:
        """A language with hidden results adds them here."""
        self.emit_return(values)

    def emit_return(self, values: Sequence[ir.Value]) -> None:
        """Returns all of the results, by way of each `finally`."""
        self._leave(ast.Return, values)

    def annotation(self, name: str) -> Any:
        """That of a parameter, or of "return", which is None by default."""
        try:
            hints = typing.get_type_hints(self.source.function)
        except Exception as error:
            self.refuse(f"cannot evaluate the annotations: {error}")
        if name not in hints and name != "return":
            self.refuse(f"the parameter '{name}' needs an annotation")
        return None if hints.get(name) is NoneType else hints.get(name)

    def parameters(self) -> list[str]:
        code, parameters = self.source.code, self.source.tree.args
        if isinstance(self.source.tree, ast.AsyncFunctionDef):
            self.refuse("an async function is not supported")
        if code.co_flags & inspect.CO_GENERATOR:
            self.node = next(node for node in ast.walk(self.source.tree)
                             if isinstance(node, (ast.Yield, ast.YieldFrom)))
            self.refuse("a generator is not supported")
        if parameters.vararg or parameters.kwarg or parameters.kwonlyargs:
            self.refuse("'*' and '**' in parameters are not supported")
        return list(code.co_varnames[:code.co_argcount])

    def _get_result_types(self) -> list[ir.Type]:
        annotation = self.annotation("return")
        if typing.get_origin(annotation) is tuple:
            if len(typing.get_args(annotation)) < 2:
                self.refuse("a tuple of fewer than two is not supported")
            return [self.type_of(each) for each in typing.get_args(annotation)]
        return [] if annotation is None else [self.type_of(annotation)]

    def statements(self, body: Sequence[ast.stmt]) -> None:
        for statement in body:
            try:
                if self.builder.is_reachable:
                    self.visit(statement)
            except RecursionError:
                raise self.source.error(statement,
                                        "this nests too deeply") from None

    # Simple statements.

    def visit_Pass(self, node: ast.Pass) -> None:
        pass

    def visit_Expr(self, node: ast.Expr) -> None:
        # A constant here is a docstring, or `...`.
        if not isinstance(node.value, ast.Constant):
            self.visit(node.value)

    def visit_Assign(self, node: ast.Assign) -> None:
        result = self.visit(node.value)
        for target in node.targets:
            self.assign(target, result)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> None:
        if not isinstance(node.target, ast.Name):
            self.refuse("only a name can be annotated")
        annotation = self.resolve(node.annotation)
        if annotation is None:
            self.refuse("the annotation of a variable must be a name")
        type = self.type_of(annotation)
        local = (self.locals.find(node.target.id)
                 or self.locals.declare(node.target.id, type, True))
        if local.type != type:
            self.refuse(f"'{node.target.id}' already holds '{local.type}'")
        if node.value:
            self.locals.assign(local,
                               self.value_as(self.value(node.value), type))

    def visit_AugAssign(self, node: ast.AugAssign) -> None:
        load, store = self._place(node.target)
        store(self.binary(node.op, load(), self.value(node.value)))

    def _place(self, target: ast.expr) -> Place:
        if not isinstance(target, ast.Name):
            return self.place(target)
        name = target.id

        def store(value: ir.Value) -> None:
            self.assign_name(name, value)

        return lambda: self.value(target), store

    def assign(self, target: ast.expr, result: Result) -> None:
        with self.at(target):
            if isinstance(target, (ast.Tuple, ast.List)):
                if not (isinstance(result, tuple)
                        and len(result) == len(target.elts)):
                    self.refuse(f"expected {len(target.elts)} values")
                for element, value in zip(target.elts, result):
                    self.assign(element, value)
            elif isinstance(result, tuple):
                self.refuse("expected a single value")
            else:
                self._place(target)[1](result)

    def visit_Raise(self, node: ast.Raise) -> None:
        call = node.exc if isinstance(node.exc, ast.Call) else None
        kind = node.exc and self.resolve(call.func if call else node.exc)
        if (node.cause or (call and call.keywords) or not inspect.isclass(kind)
                or not issubclass(kind, Exception)):
            self.refuse("'raise' needs a class of exception")
        self.raise_error(kind(*self._literals(call.args if call else [])))

    def visit_Assert(self, node: ast.Assert) -> None:
        message = self._literals([node.msg] if node.msg else [])
        if __debug__:
            self.raise_if(self.builder.logical_not(self.condition(node.test)),
                          AssertionError(*message))

    def _literals(self, nodes: Sequence[ast.expr]) -> list[object]:
        try:
            return [ast.literal_eval(node) for node in nodes]
        except ValueError:
            self.refuse("the message of an exception must be a literal")

    # Branches and loops.

    def visit_If(self, node: ast.If) -> None:
        if self._get_elif(node):
            return self._translate_chain(node)
        after = self._arm(node)
        if node.orelse:
            with self.builder.else_():
                self.statements(node.orelse)
                self.locals.assigned = self.locals.assigned_if_reached()
        self.locals.assigned &= after

    @staticmethod
    def _get_elif(node: ast.If) -> ast.If | None:
        only = node.orelse[0] if len(node.orelse) == 1 else None
        return only if isinstance(only, ast.If) else None

    def _arm(self, node: ast.If, then_leave: str = "") -> LocalSet:
        """Builds the first arm, and gives what is assigned at its end."""
        with self.at(node), self.builder.if_(self.condition(node.test)):
            before = self.locals.assigned
            self.statements(node.body)
            after = self.locals.assigned_if_reached()
            if then_leave and self.builder.is_reachable:
                self.builder.break_(then_leave)
        self.locals.assigned = before
        return after

    def _translate_chain(self, node: ast.If) -> None:
        """The arms of `elif` stand in a row, since there may be thousands."""
        with self.builder.block("if"):
            after = self._arm(node, "if")
            while following := self._get_elif(node):
                node = following
                after &= self._arm(node, "if")
            self.statements(node.orelse)
            self.locals.assigned = after & self.locals.assigned_if_reached()

    def visit_While(self, node: ast.While) -> None:
        with self.builder.while_(lambda: self.condition(node.test)):
            with self._loop_body() as loop:
                self.statements(node.body)
        self._loop_else(node, loop)

    def visit_For(self, node: ast.For) -> None:
        call = node.iter
        read: Callable[[ir.Value], ir.Value] | None = None
        if isinstance(call, ast.Call) and self.resolve(call.func) is range:
            with self.at(call):
                bounds = self._range_bounds(call)
        else:
            length, read = self.iterate(self.value(call))
            bounds = [length]
        name = "" if read else ast.unparse(node.target)
        with self.builder.range(*bounds, name=name) as index:
            with self._loop_body() as loop:
                self.assign(node.target, read(index) if read else index)
                self.statements(node.body)
        self._loop_else(node, loop)

    def _range_bounds(self, call: ast.Call) -> list[ir.Value]:
        if call.keywords or not 1 <= len(call.args) <= 3:
            self.refuse("'range' takes one to three arguments")
        bounds = [self.value(argument) for argument in call.args]
        step = bounds[-1]
        if (len(bounds) == 3 and self.has_exceptions
                and not isinstance(step.owner, arith.ConstantOp)):
            self.raise_if(self.builder.logical_not(self.truth(step)),
                          ValueError("range() arg 3 must not be zero"))
        return bounds

    @contextmanager
    def _loop_body(self) -> Iterator[_Loop]:
        # No variable becomes unassigned, so the first trip is the worst case.
        before, loop = self.locals.assigned, _Loop()
        self._enclosing.append(loop)
        yield loop
        self._enclosing.pop()
        self.locals.assigned = before

    def _loop_else(self, node: ast.For | ast.While, loop: _Loop) -> None:
        if (isinstance(node, ast.While) and isinstance(node.test, ast.Constant)
                and node.test.value):
            self.locals.assigned = EVERYTHING
        elif node.orelse:
            with self.builder.else_():
                self.statements(node.orelse)
                self.locals.assigned = self.locals.assigned_if_reached()
        self.locals.assigned &= loop.assigned

    # Exits.

    def visit_Break(self, node: ast.Break) -> None:
        self._leave(ast.Break)

    def visit_Continue(self, node: ast.Continue) -> None:
        self._leave(ast.Continue)

    def visit_Return(self, node: ast.Return) -> None:
        is_bare = node.value is None or (
            isinstance(node.value, ast.Constant) and node.value.value is None)
        values = self.values(node.value) if node.value and not is_bare else ()
        if len(values) != len(self.result_types):
            self.refuse(f"this returns {len(values)} value(s), but the "
                        f"function's annotation says {len(self.result_types)}")
        self.return_values([self.value_as(value, type) for value, type
                            in zip(values, self.result_types)])

    def _leave(self, kind: Exit, values: Sequence[ir.Value] = ()) -> None:
        assigned = self.locals.assigned_if_reached()
        for target in reversed(self._enclosing):
            if isinstance(target, _Detour):
                return self._take_detour(target, kind, values)
            if kind is ast.Break:
                target.assigned &= assigned
                return self.builder.break_()
            if kind is ast.Continue:
                return self.builder.continue_()
        self.builder.return_(*values)

    def visit_Try(self, node: ast.Try) -> None:
        if node.handlers:
            self.node = node.handlers[0]
            self.refuse("'except' is not supported")
        before = self.locals.assigned
        if any(self._may_leave(inner) for statement in node.finalbody
               for inner in ast.walk(statement)):
            return self._translate_with_detour(node)
        with self.builder.scope():
            self.statements(node.body)
            after = self.locals.assigned_if_reached()
        self.locals.assigned = before
        with self.builder.cleanup():
            self.statements(node.finalbody)
        self.locals.assigned |= after

    def _may_leave(self, node: ast.AST) -> bool:
        if isinstance(node, ast.Name):
            return (self.has_exceptions and self.source.is_local(node.id)
                    and not self.locals.is_assigned(node.id))
        return self.may_raise(node) or isinstance(
            node, (ast.Assert, ast.Break, ast.Continue, ast.Raise, ast.Return))

    @staticmethod
    def _exit_number(number: int) -> ir.Value:
        return arith.constant(ir.IntegerType.get_signless(32), number)

    def _take_detour(self, detour: _Detour, kind: Exit,
                     values: Sequence[ir.Value]) -> None:
        detour.exits[kind] = (detour.exits.get(kind, EVERYTHING)
                              & self.locals.assigned_if_reached())
        if values and not detour.returned:
            detour.returned = [self.locals.temporary(value.type)
                               for value in values]
        for variable, value in zip(detour.returned, values):
            self.builder.set(variable, value)
        self.builder.set(detour.number,
                         self._exit_number(list(detour.exits).index(kind) + 1))
        self.builder.break_(detour.label)

    def _translate_with_detour(self, node: ast.Try) -> None:
        builder, before = self.builder, self.locals.assigned
        detour = _Detour(f"try {len(self._enclosing)}",
                         self.locals.temporary(self._exit_number(0)))
        self._enclosing.append(detour)
        with builder.block(detour.label):
            self.statements(node.body)
            completes = builder.is_reachable
            after = self.locals.assigned_if_reached()
        self._enclosing.pop()
        self.locals.assigned = before
        self.statements(node.finalbody)
        in_finally = self.locals.assigned

        def resume(kind: Exit) -> None:
            self.locals.assigned = in_finally | detour.exits[kind]
            returned = detour.returned if kind is ast.Return else []
            self._leave(kind, [builder.get(each) for each in returned])

        for number, kind in enumerate(detour.exits, 1):
            if number == len(detour.exits) and not completes:
                resume(kind)
                continue
            with builder.if_(arith.cmpi(
                    arith.CmpIPredicate.eq, builder.get(detour.number),
                    self._exit_number(number))):
                resume(kind)
        self.locals.assigned = in_finally | after
