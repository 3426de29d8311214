# RUN: joinir-python %s
"""Programs that the builder makes, and the mistakes that it reports."""
import contextlib
import gc
import inspect
import itertools
import unittest

from mlir_joinir import ir
from mlir_joinir.dialects import arith, func, joinir, scf
from mlir_joinir.dialects.joinir.builder import MAX_DEPTH
from mlir_joinir.dialects.joinir.executable import Executable
from mlir_joinir.passmanager import PassManager


class Case(unittest.TestCase):
    def setUp(self):
        self.enterContext(ir.Context())
        self.enterContext(ir.Location.unknown())
        self.module = ir.Module.create()
        self.enterContext(ir.InsertionPoint(self.module.body))
        self.i64 = ir.IntegerType.get_signless(64)
        self.b = joinir.Builder()

    def number(self, value):
        return arith.constant(self.i64, value)

    def equal(self, value, number):
        return arith.cmpi(arith.CmpIPredicate.eq, value, self.number(number))

    @contextlib.contextmanager
    def traced(self):
        """A function of one argument, which returns the digits it records."""
        with self.b.function("f", [self.i64], [self.i64]) as function:
            self.trace = self.b.declare("trace", self.number(0))
            with self.b.block("body"):
                yield function.arguments[0]
            self.b.return_(self.b.get(self.trace))

    def record(self, digit):
        digit = self.number(digit) if isinstance(digit, int) else digit
        self.b.set(self.trace, arith.addi(
            arith.muli(self.b.get(self.trace), self.number(10)), digit))

    def expect(self, traces):
        for via in ("cf", "scf"):
            function = Executable(self.module, via=via)["f"]
            self.assertEqual({n: function(n) for n in traces}, traces)


class Programs(Case):
    def test_range_with_else(self):
        b = self.b
        with self.traced() as n:
            with b.range(1, n) as i:
                with b.if_(self.equal(i, 2)):
                    b.continue_()
                with b.else_(), b.if_(self.equal(i, 5)):
                    b.break_()
                self.record(i)
            with b.else_():
                self.record(9)
        self.expect({0: 9, 4: 139, 5: 1349, 6: 134})

    def test_every_kind_of_range(self):
        b, byte = self.b, ir.IntegerType.get_signless(8)
        with b.function("f", [byte] * 3, [self.i64]) as function:
            total = b.declare("total", self.number(0))
            with b.range(*function.arguments) as i:
                b.set(total, arith.addi(b.get(total), arith.addi(
                    arith.extsi(self.i64, i), self.number(1000))))
            b.return_(b.get(total))
        values = [-128, -127, -100, -2, -1, 1, 2, 3, 64, 126, 127]
        for via in ("cf", "scf"):
            function = Executable(self.module, via=via)["f"]
            for bounds in itertools.product(values, repeat=3):
                self.assertEqual(function(*bounds),
                                 sum(i + 1000 for i in range(*bounds)), bounds)

    def test_step_test_after_and_labels(self):
        b = self.b
        with self.traced() as n:
            i = b.declare("i", n)
            one = self.number(1)
            with b.while_(
                    step=lambda: b.set(i, arith.addi(b.get(i), one)),
                    condition_after=lambda: b.logical_not(
                        self.equal(b.get(i), 4)), label="outer"):
                self.record(b.get(i))
                with b.while_():
                    with b.if_(self.equal(b.get(i), 6)):
                        b.break_("outer")
                    b.continue_("outer")
                self.assertFalse(b.is_reachable)
        self.expect({1: 123, 4: 456})

    def test_switch_and_short_circuits(self):
        b = self.b

        def test(digit, value):
            self.record(digit)
            return value

        with self.traced() as n:
            b.switch(n, [([1, 2], lambda: self.record(7)),
                         ([3], lambda: b.break_("body"))],
                     lambda: self.record(8))
            is_one = self.equal(n, 1)
            b.logical_and(is_one, lambda: test(1, is_one))
            b.logical_or(is_one, lambda: test(2, is_one))
        self.expect({1: 71, 2: 72, 3: 0, 4: 82})

    def test_cleanups(self):
        b = self.b
        with self.traced() as n:
            with b.defer():
                self.record(1)
            with b.scope(), b.if_(self.equal(n, 0)):
                b.break_("body")
            with b.cleanup():
                self.record(2)
            with b.defer():
                self.record(3)
            self.record(4)
        self.expect({0: 21, 1: 2431})

    def test_code_after_an_exit_is_dropped(self):
        b = self.b
        with self.traced():
            b.break_("body")
            dead = arith.addi(b.get(self.trace), self.number(5))
            with b.range(3):
                self.record(dead)
        gc.collect()
        self.assertIn("arith.addi", str(dead))
        self.assertEqual(dead.owner.operands[0].type, self.i64)
        self.expect({0: 0})

    def test_function_op_of_ones_own(self):
        function = func.FuncOp("f", ([self.i64], [self.i64]))
        with ir.InsertionPoint(function.add_entry_block()):
            with self.b.return_scope([self.i64]) as scope:
                self.b.return_(function.arguments[0])
            func.ReturnOp(scope.results)
        self.expect({3: 3})

    def test_loop_attributes_reach_scf(self):
        with self.traced() as n:
            with self.b.range(0, 9, n, is_step_positive=True,
                              attributes={"my.hint": ir.UnitAttr.get()}) as i:
                self.record(i)
        self.expect({4: 48})
        PassManager.parse("builtin.module(joinir-to-scf)").run(
            self.module.operation)
        self.assertRegex(str(self.module),
                         r"(?s)(%\w+) = arith.maxsi .* step \1 .*my.hint")

    def test_deepest_nest(self):
        with self.traced() as n, contextlib.ExitStack() as stack:
            for depth in range(MAX_DEPTH - 3):
                stack.enter_context(self.b.if_(
                    self.b.logical_not(self.equal(n, depth))))
            self.record(1)
            self.assertRaisesRegex(ir.MLIRError, "limit", stack.enter_context,
                                   self.b.block())
        PassManager.parse("builtin.module(joinir-to-scf)").run(
            self.module.operation)
        self.assertEqual(str(self.module).count("joinir."), 0)


class Mistakes(Case):
    @contextlib.contextmanager
    def refused(self, message):
        """The first line of the `with` raises, and is named in the error."""
        line = inspect.currentframe().f_back.f_back.f_lineno + 1
        with self.assertRaises(ir.MLIRError) as caught:
            yield
        self.assertIn(message, str(caught.exception))
        self.assertIn(f'builder.py":{line}:', str(caught.exception))

    def test_building_goes_on_after_each(self):
        b = self.b
        with self.traced() as n:
            with self.refused("'break' is not inside a loop"):
                b.break_()
            with self.refused("'body' does not label a loop"):
                b.continue_("body")
            with self.refused("returns () from a function that returns"):
                b.return_()
            with self.refused("must be a boolean, but has type 'i64'"):
                b.if_(n).__enter__()
            with self.refused("'trace' holds 'i64', and cannot be given 'i1'"):
                b.set(self.trace, self.equal(n, 0))
            with self.refused("only a variable can be read"):
                b.get(n)
            with self.refused("only a variable can be assigned to"):
                b.set(n, n)
            with self.refused("'else' does not follow"):
                b.else_().__enter__()
            with self.refused("does not follow a scope"):
                b.cleanup().__enter__()
            with self.refused("must not be zero"):
                b.range(0, n, 0).__enter__()
            with self.refused("does not fit 'i64'"):
                b.range(n, 2 ** 63).__enter__()
            with self.refused("this is a Python 'bool'"):
                b.if_(True).__enter__()
            with ir.InsertionPoint(scf.ForOp(n, n, self.number(1)).body):
                with self.refused("'return' cannot leave 'scf.for'"):
                    b.return_(n)
                scf.YieldOp([])
            with b.defer():
                with self.refused("'return' cannot leave a cleanup"):
                    b.return_(n)
            self.record(n)
        self.expect({5: 5})

    def test_failed_function_is_removed(self):
        b = self.b

        def ends_without_return(n):
            pass

        def gives_a_value_as_a_test(n):
            with b.while_(self.equal(n, 0)):
                pass

        def uses_a_value_outside_its_block(n):
            with b.if_(self.equal(n, 0)):
                inner = self.number(1)
            b.return_(inner)

        def gives_another_type(n):
            b.conditional(self.i64, self.equal(n, 0), lambda: n,
                          lambda: self.equal(n, 1))

        def reads_a_value_by_the_op(n):
            b.return_(joinir.GetOp(n))

        for body, message in (
                (reads_a_value_by_the_op, "must be mutable variable"),
                (ends_without_return, "without a 'return'"),
                (gives_a_value_as_a_test, "lambda"),
                (uses_a_value_outside_its_block, "dominate"),
                (gives_another_type, "an arm gives 'i1'")):
            with self.assertRaisesRegex(ir.MLIRError, message):
                with b.function("f", [self.i64], [self.i64]) as function:
                    body(function.arguments[0])
            self.assertEqual(len(self.module.body.operations), 0)

    def test_value_of_another_context(self):
        with ir.Context():
            foreign = ir.IntegerType.get_signless(1)
        self.assertRaisesRegex(ValueError, "another context",
                               self.b.declare, "x", foreign)

    def test_no_insertion_point(self):
        with ir.Context():
            self.assertRaisesRegex(ValueError, "no insertion point",
                                   joinir.Builder().break_)


unittest.main()
