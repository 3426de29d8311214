# RUN: joinir-python %s
"""The generated ops, the types, the passes and the explanations."""
import importlib
import pathlib
import resource
import signal
import sys
import threading
import unittest


def get_limits():
    return ([resource.getrlimit(getattr(resource, name))
             for name in dir(resource) if name.startswith("RLIMIT_")],
            sys.getrecursionlimit(), threading.stack_size(),
            [line for line in open("/proc/self/status") if "SigCgt" in line],
            signal.getsignal(signal.SIGINT))


limits = get_limits()
from mlir_joinir import ir  # noqa: E402
from mlir_joinir.dialects import arith, func, joinir  # noqa: E402
from mlir_joinir.passmanager import PassManager  # noqa: E402
limits_after_import = get_limits()

EXAMPLE = pathlib.Path(__file__).parents[2] / "examples/json-tokenizer.mlir"


class Dialect(unittest.TestCase):
    def setUp(self):
        self.enterContext(ir.Context())
        self.enterContext(ir.Location.unknown())

    def test_import_changes_no_limit(self):
        self.assertEqual(limits, limits_after_import)

    def test_upstream_dialects_import(self):
        for name in ("affine builtin cf complex gpu index llvm math memref "
                     "scf tensor ub vector").split():
            importlib.import_module(f"mlir_joinir.dialects.{name}")

    def test_types(self):
        self.assertEqual(str(joinir.LabelType.get()), "!joinir.label")
        variable = ir.Type.parse("!joinir.var<f32>")
        self.assertIsInstance(variable, joinir.VarType)
        self.assertEqual(variable, joinir.VarType.get(variable.value_type))
        self.assertIsInstance(variable.value_type, ir.F32Type)
        digits = joinir.ByteSetAttr.get(b"2013")
        self.assertEqual(str(digits), '#joinir.bytes<"0-3">')
        self.assertEqual([byte in digits for byte in b"34"], [True, False])

    def test_generated_ops(self):
        module = ir.Module.create()
        i64 = ir.IntegerType.get_signless(64)
        with ir.InsertionPoint(module.body):
            function = func.FuncOp("f", ([], [i64]))
        with ir.InsertionPoint(function.add_entry_block()):
            loop = joinir.LoopOp([i64], [])
            body = loop.region.blocks.append(joinir.LabelType.get())
            with ir.InsertionPoint(body):
                joinir.BreakOp(body.arguments[0], [arith.constant(i64, 7)])
            func.ReturnOp(loop.results)
        self.assertTrue(module.operation.verify())
        self.assertIsInstance(body.operations[1], joinir.BreakOp)

    def test_pipelines(self):
        for pipeline, op in (("joinir-to-scf", "scf.while"),
                             ("joinir-to-llvm{via=scf}", "llvm.cond_br"),
                             ("convert-joinir-to-cf", "cf.cond_br")):
            module = ir.Module.parse(EXAMPLE.read_text())
            PassManager.parse(f"builtin.module({pipeline})").run(
                module.operation)
            self.assertIn(op, str(module))
            self.assertNotIn("joinir.loop", str(module))

    def test_explanations(self):
        module = ir.Module.parseFile(str(EXAMPLE))
        before = str(module)
        loops = {loop["function"]: loop for loop in joinir.explain(module)}
        self.assertTrue(loops["skip_blanks"]["vectorized"])
        self.assertFalse(loops["main"]["vectorized"])
        self.assertEqual(loops["skip_blanks"]["carriers"][0]["name"], "i")
        self.assertIn("skip_blanks", joinir.explain_as_text(module))
        self.assertEqual(str(module), before)
        self.assertRaises(ir.MLIRError, joinir.explain, module, cpu="abacus")

    def test_invalid_module_is_not_explained(self):
        module = ir.Module.create()
        with ir.InsertionPoint(module.body):
            joinir.LoopOp([], [])
        self.assertRaises(ir.MLIRError, joinir.explain, module)


unittest.main()
