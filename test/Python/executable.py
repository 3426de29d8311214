# RUN: joinir-python %s
"""Calls to compiled code, on numbers, bytes and NumPy arrays."""
import ctypes
import gc
import unittest

import numpy as np
from mlir_joinir import ir
from mlir_joinir.dialects.joinir.executable import Executable
from mlir_joinir.runtime import get_ranked_memref_descriptor

SOURCE = """
func.func @echo(%a: i1, %b: i16, %c: f32, %d: i8, %e: index, %f: f64)
    -> (i1, i16, f32, i8, index, f64) {
  return %a, %b, %c, %d, %e, %f : i1, i16, f32, i8, index, f64
}
func.func @first(%text: memref<?xi8>) -> i8
    attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %byte = memref.load %text[%c0] : memref<?xi8>
  return %byte : i8
}
func.func private @clear(%to: memref<?xi8>, %with: i8) {
  %c0 = arith.constant 0 : index
  memref.store %with, %to[%c0] : memref<?xi8>
  return
}
func.func @copy(%from: memref<?xi8>, %to: memref<?xi8>) {
  %byte = call @first(%from) : (memref<?xi8>) -> i8
  %alias = joinir.join %out -> memref<?xi8> {
    joinir.jump %out(%to : memref<?xi8>)
  }
  call @clear(%alias, %byte) : (memref<?xi8>, i8) -> ()
  return
}
func.func @corner(%m: memref<?x3xf64>) -> f64 {
  %c1 = arith.constant 1 : index
  %x = memref.load %m[%c1, %c1] : memref<?x3xf64>
  return %x : f64
}
func.func @second(%a: memref<?xi64, strided<[?], offset: ?>>) -> i64 {
  %c1 = arith.constant 1 : index
  %x = memref.load %a[%c1] : memref<?xi64, strided<[?], offset: ?>>
  return %x : i64
}
func.func @wide(%a: i128) { return }
"""
program = Executable(ir.Module.parse(SOURCE, ir.Context()))


class Calls(unittest.TestCase):
    def test_numbers(self):
        self.assertEqual(program["echo"](True, -300, 0.5, 255, 2 ** 40, 3),
                         (True, -300, 0.5, -1, 2 ** 40, 3.0))

    def test_buffers(self):
        for text in (b"a", bytearray(b"a"), memoryview(b"ba")[1:],
                     np.array([97], np.uint8)):
            self.assertEqual(program["first"](text), 97)
        to = bytearray(2)
        self.assertIsNone(program["copy"](b"x", to))
        self.assertEqual(to, b"x\0")
        self.assertEqual(program["corner"](np.arange(6.0).reshape(2, 3)), 4)
        self.assertEqual(program["second"](np.arange(9)[::-3]), 5)

    def test_wrong_arguments(self):
        matrix = np.zeros((4, 6))
        for name, arguments, message in (
                ("first", [], "takes 1 argument"),
                ("first", ["text"], "this str is no buffer"),
                ("first", [np.zeros(1)], "elements of another type"),
                ("first", [memoryview(b"abc")[::2]], "not contiguous"),
                ("copy", [b"x", b"y"], "argument 2 .* read-only"),
                ("corner", [matrix], "another shape"),
                ("corner", [matrix[0]], "number of dimensions"),
                ("corner", [matrix[:, :3]], "not contiguous"),
                ("second", [np.arange(4, dtype=">i8")], "another type"),
                ("second", [memoryview(bytes(17))[1:].cast("q")], "aligned"),
                ("echo", [1, 1.5, 0, 0, 0, 0], "this float is no such")):
            with self.subTest(message), self.assertRaisesRegex(TypeError,
                                                               message):
                program[name](*arguments)
        for arguments in ([2, 0, 0, 0, 0, 0], [0, 0, 0, 256, 0, 0],
                          [0, 0, 0, 0, 2 ** 64, 0]):
            self.assertRaises(OverflowError, program["echo"], *arguments)

    def test_functions_that_cannot_be_called(self):
        self.assertRaises(KeyError, lambda: program["clear"])
        self.assertRaisesRegex(TypeError, "i128", lambda: program["wide"])
        unlinked = Executable(ir.Module.parse("""
            func.func private @nowhere_defined()
            func.func @f() { call @nowhere_defined() : () -> ()
                             return }""", ir.Context()))
        self.assertRaises(LookupError, lambda: unlinked["f"])

    def test_wrong_options(self):
        module = ir.Module.parse(SOURCE, ir.Context())
        self.assertRaises(ValueError, Executable, module, via="affine")
        self.assertRaises(ValueError, Executable, module, cpu="a b")
        self.assertRaises(ir.MLIRError, Executable, module, cpu="abacus")

    def test_function_outlives_its_module(self):
        first = Executable(ir.Module.parse(SOURCE, ir.Context()),
                           opt_level=0, cpu="")["first"]
        gc.collect()
        self.assertEqual(first(b"\7"), 7)

    def test_upstream_engine(self):
        text, result = np.array([5], np.int8), ctypes.c_int8()
        program.engine.invoke("first", ctypes.pointer(ctypes.pointer(
            get_ranked_memref_descriptor(text))), ctypes.pointer(result))
        self.assertEqual(result.value, 5)


unittest.main()
