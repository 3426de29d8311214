"""What a language supplies, and the expressions that are control flow."""
from __future__ import annotations

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NoReturn, Union

from ... import ir
from .. import arith
from .builder import Builder
from .source import Source
from .variables import Locals

#: What an expression gives. A tuple exists only while translating.
Result = Union[ir.Value, tuple[ir.Value, ...]]
#: Reads and writes the target of an assignment, which is evaluated once.
Place = tuple[Callable[[], ir.Value], Callable[[ir.Value], None]]


class ExpressionTranslator:
    """The half of `Translator` that deals with expressions.

    A node `X` goes to the method `visit_X`, and is refused if there is none.
    """

    #: Whether the language implements `raise_error`.
    has_exceptions = False

    builder: Builder
    source: Source
    locals: Locals
    #: The node that is being translated.
    node: ast.AST

    # A language overrides these. Each one refuses until then.

    def type_of(self, annotation: Any) -> ir.Type:
        """The type that an annotation, as an object, stands for."""
        self.refuse(f"the type {annotation!r} is not supported")

    def constant(self, value: Any) -> Result:
        """A literal, or what a global holds when the function is compiled."""
        self.refuse(f"a value of type '{type(value).__name__}' is not "
                    "supported")

    def unary(self, op: ast.unaryop, operand: ir.Value) -> ir.Value:
        self.refuse_operator(op, operand)

    def binary(self, op: ast.operator, left: ir.Value,
               right: ir.Value) -> ir.Value:
        self.refuse_operator(op, left, right)

    def compare(self, op: ast.cmpop, left: ir.Value,
                right: ir.Value) -> ir.Value:
        """Gives an `i1`. `x in (a, b)` comes here as `x == a or x == b`."""
        self.refuse_operator(op, left, right)

    def truth(self, value: ir.Value) -> ir.Value:
        """`bool(value)`, as an `i1`."""
        return value

    def convert(self, value: ir.Value, type: ir.Type) -> ir.Value:
        """`value`, for a place that is annotated with another type."""
        self.refuse(f"expected '{type}', but this is '{value.type}'")

    def place(self, target: ast.expr) -> Place:
        """A target of an assignment that is no name, such as `a[i]`."""
        self.refuse("assigning to this is not supported")

    def iterate(self, sequence: ir.Value
                ) -> tuple[ir.Value, Callable[[ir.Value], ir.Value]]:
        """For `for x in sequence`: its length, and how to read an element."""
        self.refuse(f"a loop over '{sequence.type}' is not supported")

    def raise_error(self, error: Exception) -> None:
        """Builds code that raises `error` when it runs, with `emit_return`."""
        self.refuse(f"this may raise {type(error).__name__}: {error}")

    def may_raise(self, node: ast.AST) -> bool:
        """Whether `node` itself may call `raise_error`. True is safe."""
        return self.has_exceptions

    # A language calls these.

    def refuse(self, message: str) -> NoReturn:
        """Raises a `TranslationError` at the current node."""
        raise self.source.error(self.node, message) from None

    def refuse_operator(self, op: ast.AST, *operands: ir.Value) -> NoReturn:
        types = " and ".join(f"'{operand.type}'" for operand in operands)
        self.refuse(f"the operator {type(op).__name__} is not supported "
                    f"on {types}")

    def raise_if(self, condition: ir.Value, error: Exception) -> None:
        with self.builder.if_(condition):
            self.raise_error(error)

    @contextmanager
    def at(self, node: ast.AST) -> Iterator[None]:
        """Makes `node` the location of new ops, and of errors."""
        outer, self.node = self.node, node
        try:
            with self.source.locate(node):
                yield
        except ir.MLIRError as error:
            self.refuse(error.error_diagnostics[0].message
                        if error.error_diagnostics else error.message)
        finally:
            self.node = outer

    def visit(self, node: ast.AST) -> Any:
        kind = type(node).__name__
        with self.at(node):
            method = getattr(self, f"visit_{kind}", None)
            if method is None:
                self.refuse(f"{kind} is not supported")
            return method(node)

    def values(self, node: ast.expr) -> tuple[ir.Value, ...]:
        result = self.visit(node)
        return result if isinstance(result, tuple) else (result,)

    def value(self, node: ast.expr) -> ir.Value:
        result = self.visit(node)
        if not isinstance(result, ir.Value):
            raise self.source.error(node, "expected a single value")
        return result

    def value_as(self, value: ir.Value, type: ir.Type) -> ir.Value:
        return value if value.type == type else self.convert(value, type)

    def resolve(self, node: ast.expr) -> Any:
        """The object that a global or a dotted name stands for, or None."""
        try:
            return self._look_up(node)
        except KeyError:
            return None

    def _look_up(self, node: ast.expr) -> Any:
        if isinstance(node, ast.Name) and not self.source.is_local(node.id):
            return self.source.look_up(node.id)
        if isinstance(node, ast.Attribute):
            owner = self._look_up(node.value)
            if hasattr(owner, node.attr):
                return getattr(owner, node.attr)
        raise KeyError(node)

    # Names and literals.

    def visit_Constant(self, node: ast.Constant) -> Result:
        return self.constant(node.value)

    def visit_Tuple(self, node: ast.Tuple) -> Result:
        return tuple(self.value(element) for element in node.elts)

    def visit_Attribute(self, node: ast.Attribute) -> Result:
        return self._global(node)

    def _global(self, node: ast.expr) -> Result:
        try:
            value = self._look_up(node)
        except KeyError:
            self.refuse(f"'{ast.unparse(node)}' is not a known constant")
        return self.constant(value)

    def visit_Name(self, node: ast.Name) -> Result:
        if not self.source.is_local(node.id):
            return self._global(node)
        local = self.locals.find(node.id)
        if local is None:
            self.refuse(f"'{node.id}' is read before its first assignment; "
                        f"give it a value or a type above")
        if not self.locals.is_assigned(node.id):
            is_assigned = self.locals.get_flag(local)
            self.raise_if(self.builder.logical_not(is_assigned),
                          UnboundLocalError(f"'{node.id}' is not assigned"))
            self.locals.assigned |= local.bit
        return self.builder.get(local.variable)

    def visit_NamedExpr(self, node: ast.NamedExpr) -> Result:
        return self.assign_name(node.target.id, self.value(node.value))

    def assign_name(self, name: str, value: ir.Value) -> ir.Value:
        local = (self.locals.find(name)
                 or self.locals.declare(name, value.type, is_annotated=False))
        if local.is_annotated:
            value = self.value_as(value, local.type)
        elif value.type != local.type:
            self.refuse(f"'{name}' has held '{local.type}', and cannot be "
                        f"given '{value.type}'")
        self.locals.assign(local, value)
        return value

    # Operators.

    def visit_UnaryOp(self, node: ast.UnaryOp) -> Result:
        if isinstance(node.op, ast.Not):
            return self.condition(node)
        operand = node.operand
        if (isinstance(node.op, ast.USub) and isinstance(operand, ast.Constant)
                and type(operand.value) in (int, float)):
            return self.constant(-operand.value)
        return self.unary(node.op, self.value(operand))

    def visit_BinOp(self, node: ast.BinOp) -> Result:
        # A long sum nests to the left, further than Python may recurse.
        chain = [node]
        while isinstance(chain[-1].left, ast.BinOp):
            chain.append(chain[-1].left)
        result = self.value(chain[-1].left)
        for link in reversed(chain):
            result = self.binary(link.op, result, self.value(link.right))
        return result

    def condition(self, node: ast.expr) -> ir.Value:
        """`bool(node)`, as an `i1`."""
        with self.at(node):
            if isinstance(node, ast.Constant):
                return arith.constant(ir.IntegerType.get_signless(1),
                                      bool(node.value))
            if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
                return self.builder.logical_not(self.condition(node.operand))
            if isinstance(node, ast.BoolOp):
                return self._short_circuit(node.op, self.condition,
                                           node.values)
            return self.truth(self.value(node))

    def _short_circuit(self, op: ast.boolop, test: Callable[[Any], ir.Value],
                       operands: Sequence[Any]) -> ir.Value:
        combine = (self.builder.logical_and if isinstance(op, ast.And)
                   else self.builder.logical_or)
        result = test(operands[0])
        assigned = self.locals.assigned
        for operand in operands[1:]:
            result = combine(result, lambda: test(operand))
        self.locals.assigned = assigned
        return result

    def visit_Compare(self, node: ast.Compare) -> Result:
        # The middle of `a < b < c` is evaluated once, in the first test.
        left = self.value(node.left)
        middle: ir.Value | None = None

        def test(index: int) -> ir.Value:
            nonlocal middle
            op, right = node.ops[index], node.comparators[index]
            before = left if middle is None else self.builder.get(middle)
            is_last = index == len(node.ops) - 1
            if isinstance(op, (ast.In, ast.NotIn)) and is_last:
                return self._is_member(op, before, right)
            after = self.value(right)
            if not is_last:
                middle = self.locals.temporary(after)
            return self.compare(op, before, after)

        return self._short_circuit(ast.And(), test, range(len(node.ops)))

    def _is_member(self, op: ast.cmpop, value: ir.Value,
                   node: ast.expr) -> ir.Value:
        members = (tuple(map(self.value, node.elts))
                   if isinstance(node, (ast.List, ast.Set))
                   else self.visit(node))
        if not isinstance(members, tuple) or not members:
            self.refuse("'in' needs a tuple of one or more values")
        found = self.compare(ast.Eq(), value, members[0])
        for member in members[1:]:
            found = arith.ori(found, self.compare(ast.Eq(), value, member))
        is_in = isinstance(op, ast.In)
        return found if is_in else self.builder.logical_not(found)

    def visit_BoolOp(self, node: ast.BoolOp) -> Result:
        """As in Python, this gives one of its operands."""
        first = self.value(node.values[0])
        result = self.locals.temporary(first)
        assigned = self.locals.assigned
        for operand in node.values[1:]:
            goes_on = self.truth(self.builder.get(result))
            if isinstance(node.op, ast.Or):
                goes_on = self.builder.logical_not(goes_on)
            with self.builder.if_(goes_on):
                self.builder.set(result, self._same_type(operand, first))
        self.locals.assigned = assigned
        return self.builder.get(result)

    def visit_IfExp(self, node: ast.IfExp) -> Result:
        condition = self.condition(node.test)
        before = self.locals.assigned
        with self.builder.if_(condition):
            first = self.value(node.body)
            result = self.locals.temporary(first)
        in_first, self.locals.assigned = self.locals.assigned, before
        with self.builder.else_():
            self.builder.set(result, self._same_type(node.orelse, first))
        self.locals.assigned &= in_first
        return self.builder.get(result)

    def _same_type(self, node: ast.expr, other: ir.Value) -> ir.Value:
        value = self.value(node)
        if value.type != other.type:
            self.refuse(f"this gives either '{other.type}' or '{value.type}', "
                        "and needs one type")
        return value
