"""`joinir::Builder` as context managers.

The C++ builder keeps the stack of loops, checks each statement and writes the
terminators. This file only moves Python's insertion point along with it, and
finds the line of the caller.
"""
from __future__ import annotations

import contextlib
import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from ... import ir
from ..._mlir_libs import _joinir
from .. import _joinir_ops_gen as ops
from .. import arith, func

#: Builds a value each time it is needed, as the test of a loop does.
Expression = Callable[[], ir.Value]
Statements = Callable[[], object]
Attributes = Mapping[str, ir.Attribute]

#: MLIR recurses as the IR nests. This is the tools' limit, and fits 8 MiB.
MAX_DEPTH = 4000

_OWN_FILES = {__file__, contextlib.__file__}


def _locate(loc: ir.Location | None) -> ir.Location:
    """`loc`, or the current location if it is known, or the caller's line."""
    if loc is not None:
        return loc
    unknown = ir.Location.unknown()
    current = ir.Location.current
    if current is not None and current != unknown:
        return current
    frame = inspect.currentframe()
    while frame and frame.f_code.co_filename in _OWN_FILES:
        frame = frame.f_back
    if not frame:
        return unknown
    return ir.Location.file(frame.f_code.co_filename, frame.f_lineno or 0, 0)


def _fail(loc: ir.Location, message: str) -> Exception:
    """An exception like those for the mistakes that the C++ builder finds."""
    diagnostics = []

    def keep(diagnostic: ir.Diagnostic) -> bool:
        diagnostics.append(ir.DiagnosticInfo(diagnostic))
        return True

    handler: Any = loc.context.attach_diagnostic_handler(keep)
    with handler:
        loc.emit_error(message)
    return ir.MLIRError("Cannot build the statement", diagnostics)


def _value(loc: ir.Location, given: object) -> ir.Value:
    """As in upstream's builders, an op may stand for its only result."""
    if isinstance(given, ir.Value):
        return given
    if isinstance(given, (ir.Operation, ir.OpView)):
        return given.result
    raise _fail(loc, "expected an ir.Value, but this is a Python "
                f"'{type(given).__name__}'")


def _evaluate(loc: ir.Location, expression: Expression) -> ir.Value:
    if not callable(expression):
        raise _fail(loc, "this must be built where it runs, so pass a "
                    "function that builds it, such as 'lambda: ...'")
    return _value(loc, expression())


def _bound(bound: ir.Value | int, type: ir.Type,
           loc: ir.Location) -> ir.Value:
    if not isinstance(bound, int):
        return bound
    width = type.width if isinstance(type, ir.IntegerType) else 64
    if not -2 ** (width - 1) <= bound < 2 ** (width - 1):
        raise _fail(loc, f"{bound} does not fit '{type}'")
    return arith.constant(type, bound, loc=loc)


def _boolean(value: bool, loc: ir.Location) -> ir.Value:
    return arith.constant(ir.IntegerType.get_signless(1), value, loc=loc)


class Builder:
    """Builds statements at the current insertion point.

    Inside each `with`, other dialects' ops go into that statement. Code may
    follow an exit, and is dropped. A mistake raises `ir.MLIRError`, located at
    `loc`, or else at the current `ir.Location`, or else at the calling line.
    """

    def __init__(self, context: ir.Context | None = None) -> None:
        self._stack = _joinir.StackBuilder(context)

    @property
    def is_reachable(self) -> bool:
        """False after an exit, or a statement that never falls through."""
        return self._stack.is_reachable

    @contextmanager
    def _inside(self, loc: ir.Location) -> Iterator[None]:
        """Enters the block that has just been opened, and then closes it."""
        try:
            self._check_depth(loc)
            with ir.InsertionPoint(self._stack.block):
                yield
        finally:
            self._stack.end(loc, None)

    def _check_depth(self, loc: ir.Location) -> None:
        if self._stack.depth > MAX_DEPTH:
            raise _fail(loc, f"statements and defers nest more than "
                        f"{MAX_DEPTH} deep, which is the limit")

    # Variables.

    def declare(self, name: str, initial: ir.Value | ir.Type, *,
                loc: ir.Location | None = None) -> ir.Value:
        """A variable. Given only a type, it holds poison until it is set."""
        loc = _locate(loc)
        if isinstance(initial, ir.Type):
            return self._stack.declare(loc, name, initial)
        initial = _value(loc, initial)
        variable = self._stack.declare(loc, name, initial.type)
        self._stack.set(loc, variable, initial)
        return variable

    def get(self, variable: ir.Value, *,
            loc: ir.Location | None = None) -> ir.Value:
        return self._stack.get(_locate(loc), variable)

    def set(self, variable: ir.Value, value: ir.Value, *,
            loc: ir.Location | None = None) -> None:
        loc = _locate(loc)
        self._stack.set(loc, variable, _value(loc, value))

    # Functions and exits.

    @contextmanager
    def function(self, name: str, inputs: Sequence[ir.Type] = (),
                 results: Sequence[ir.Type] = (), *,
                 loc: ir.Location | None = None) -> Iterator[func.FuncOp]:
        """A `func.func`, which is verified as the `with` ends.

        After an exception the function is gone, and its module is as before.
        """
        loc = _locate(loc)
        type = ir.FunctionType.get(list(inputs), list(results))
        function = self._stack.begin_function(loc, name, type)
        try:
            with self._inside(loc):
                yield function
                self._check_returns(results, loc)
            function.verify()
        except BaseException:
            self._stack.discard(function)
            raise

    @contextmanager
    def return_scope(self, results: Sequence[ir.Type] = (), *,
                     loc: ir.Location | None = None) -> Iterator[ops.JoinOp]:
        """What `return_` leaves, in a function op of your own.

        The results of the op are the values returned.
        """
        loc = _locate(loc)
        join = self._stack.begin_return_scope(loc, list(results))
        with self._inside(loc):
            yield join
            self._check_returns(results, loc)

    def _check_returns(self, results: Sequence[ir.Type],
                       loc: ir.Location) -> None:
        if results and self.is_reachable:
            raise _fail(loc, "the function can end without a 'return'")

    def return_(self, *values: ir.Value,
                loc: ir.Location | None = None) -> None:
        at = _locate(loc)
        self._stack.return_(at, [_value(at, value) for value in values])

    def break_(self, label: str = "", *,
               loc: ir.Location | None = None) -> None:
        """Leaves the innermost loop, or the loop or block with that label."""
        self._stack.break_(_locate(loc), label)

    def continue_(self, label: str = "", *,
                  loc: ir.Location | None = None) -> None:
        self._stack.continue_(_locate(loc), label)

    def unreachable(self, *, loc: ir.Location | None = None) -> None:
        """States that control never gets here."""
        self._stack.unreachable(_locate(loc))

    @contextmanager
    def block(self, label: str = "", *,
              loc: ir.Location | None = None) -> Iterator[ops.JoinOp]:
        """A block that `break_(label)` leaves, and that bounds a `defer`."""
        loc = _locate(loc)
        join = self._stack.begin_block(loc, label)
        with self._inside(loc):
            yield join

    # Branches.

    @contextmanager
    def if_(self, condition: ir.Value, *,
            loc: ir.Location | None = None) -> Iterator[ops.IfOp]:
        loc = _locate(loc)
        branch = self._stack.begin_if(loc, _value(loc, condition))
        with self._inside(loc):
            yield branch

    @contextmanager
    def else_(self, *, loc: ir.Location | None = None) -> Iterator[None]:
        """Follows an `if_`, or a loop, where it runs if no `break_` did."""
        loc = _locate(loc)
        self._stack.begin_else(loc)
        with self._inside(loc):
            yield

    def switch(self, value: ir.Value,
               cases: Sequence[tuple[Sequence[int], Statements]],
               default: Statements = lambda: None, *,
               loc: ir.Location | None = None) -> None:
        """Runs the case that lists `value`. None falls into the next."""
        loc = _locate(loc)
        self._stack.begin_switch(loc, _value(loc, value),
                                 [list(listed) for listed, _ in cases])
        with self._inside(loc):
            for _, arm in cases:
                with ir.InsertionPoint(self._stack.block):
                    arm()
                self._stack.next_arm(loc, None)
            with ir.InsertionPoint(self._stack.block):
                default()

    def conditional(self, type: ir.Type, condition: ir.Value, then: Expression,
                    otherwise: Expression, *,
                    loc: ir.Location | None = None) -> ir.Value:
        """`then() if condition else otherwise()`, where both give a `type`."""
        at = _locate(loc)

        def build(arm: Expression) -> ir.Value:
            with ir.InsertionPoint(self._stack.block):
                value = _evaluate(at, arm)
                if value.type != type:
                    raise _fail(at, f"an arm gives '{value.type}' where "
                                f"'{type}' is expected")
                return value

        branch: ops.IfOp = self._stack.begin_conditional(
            at, type, _value(at, condition))
        last = None
        try:
            self._check_depth(at)
            self._stack.next_arm(at, build(then))
            last = build(otherwise)
        finally:
            self._stack.end(at, last)
        return branch.result

    def logical_and(self, left: ir.Value, right: Expression, *,
                    loc: ir.Location | None = None) -> ir.Value:
        """`left and right()`: the right side runs only if it is needed."""
        at = _locate(loc)
        return self.conditional(_value(at, left).type, left, right,
                                lambda: _boolean(False, at), loc=at)

    def logical_or(self, left: ir.Value, right: Expression, *,
                   loc: ir.Location | None = None) -> ir.Value:
        at = _locate(loc)
        return self.conditional(_value(at, left).type, left,
                                lambda: _boolean(True, at), right, loc=at)

    def logical_not(self, condition: ir.Value, *,
                    loc: ir.Location | None = None) -> ir.Value:
        loc = _locate(loc)
        return self._stack.logical_not(loc, _value(loc, condition))

    # Loops. `attributes` go on the loop op, and reach what it is lowered to.

    @contextmanager
    def while_(self, condition: Expression | None = None, *,
               step: Statements | None = None,
               condition_after: Expression | None = None, label: str = "",
               attributes: Attributes = {},
               loc: ir.Location | None = None) -> Iterator[ops.LoopOp]:
        """A loop that tests `condition` before each trip, if there is one.

        After the body, and after `continue_`, it runs `step` and then tests
        `condition_after`. These give C's `for` and `do ... while`.
        """
        loc = _locate(loc)
        loop = self._stack.begin_loop(loc)
        with self._inside(loc):
            for name, attribute in attributes.items():
                loop.attributes[name] = attribute
            if condition is not None:
                self._stack.leave_unless(loc, _evaluate(loc, condition))
            if step is not None or condition_after is not None:
                self._stack.start_step(loc)
            if step is not None:
                step()
            self._stack.begin_body(loc, label)
            with self._inside(loc):
                yield loop
            if condition_after is not None:
                self._stack.leave_unless(loc, _evaluate(loc, condition_after))

    @contextmanager
    def range(self, start: ir.Value | int, stop: ir.Value | int | None = None,
              step: ir.Value | int = 1, *, is_step_positive: bool = False,
              name: str = "", label: str = "", attributes: Attributes = {},
              loc: ir.Location | None = None) -> Iterator[ir.Value]:
        """`for name in range(start, stop, step)`, on signed values.

        An `int` takes the type of the other values, or else `index`. A step
        that is zero at run time gives no trips. `is_step_positive` promises
        that it is positive and that the counter does not overflow, so that an
        `scf.for` can take this very step.
        """
        loc = _locate(loc)
        given = (0, start, step) if stop is None else (start, stop, step)
        bounds: list[ir.Value | int] = [
            bound if isinstance(bound, int) else _value(loc, bound)
            for bound in given]
        type = next((bound.type for bound in bounds
                     if isinstance(bound, ir.Value)), ir.IndexType.get())
        if not isinstance(type, (ir.IntegerType, ir.IndexType)):
            raise _fail(loc, f"a range needs integers, but has '{type}'")
        first, end, stride = (_bound(bound, type, loc) for bound in bounds)
        loop, value = self._stack.begin_range(loc, first, end, stride,
                                              is_step_positive, name, label)
        with self._inside(loc):
            for key, attribute in attributes.items():
                loop.attributes[key] = attribute
            yield value

    # Cleanups.

    @contextmanager
    def scope(self, *,
              loc: ir.Location | None = None) -> Iterator[ops.ScopeOp]:
        """A block for the `cleanup` that follows, as `try` is."""
        loc = _locate(loc)
        scope = self._stack.begin_scope(loc)
        with self._inside(loc):
            yield scope

    @contextmanager
    def cleanup(self, *, loc: ir.Location | None = None) -> Iterator[None]:
        """Runs on each way out of the `scope` before it. No exit leaves it."""
        loc = _locate(loc)
        self._stack.begin_cleanup(loc)
        with self._inside(loc):
            yield

    @contextmanager
    def defer(self, *, loc: ir.Location | None = None) -> Iterator[None]:
        """A cleanup for the rest of the enclosing `with` of this builder."""
        loc = _locate(loc)
        self._stack.begin_defer(loc)
        with self._inside(loc):
            yield
