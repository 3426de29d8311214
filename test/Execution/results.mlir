// Results of every scalar type print alike on every engine.
// RUN: joinir-run %s --check | FileCheck %s --match-full-lines
// RUN: joinir-run %s -o %t && %t | FileCheck %s --match-full-lines

func.func @main() -> (i1, i8, i64, index, ui64, i128, i128, f16, f32, f64, f64) {
  // CHECK: 1
  %true = arith.constant true
  // CHECK-NEXT: -128
  %byte = arith.constant -128 : i8
  // CHECK-NEXT: -9223372036854775808
  %least = arith.constant -9223372036854775808 : i64
  // CHECK-NEXT: -1
  %none = arith.constant -1 : index
  // CHECK-NEXT: 9223372036854775808
  %unsigned = builtin.unrealized_conversion_cast %least : i64 to ui64
  // CHECK-NEXT: -100000000000000000000000000000001
  %wide = arith.constant -100000000000000000000000000000001 : i128
  // CHECK-NEXT: 0
  %zero = arith.constant 0 : i128
  // CHECK-NEXT: 1.5
  %half = arith.constant 1.5 : f16
  // CHECK-NEXT: 0.1
  %single = arith.constant 0.1 : f32
  // CHECK-NEXT: 0.30000000000000004
  %double = arith.constant 0.30000000000000004 : f64
  // CHECK-NEXT: nan
  %nan = arith.constant 0xFFF8000000000000 : f64
  return %true, %byte, %least, %none, %unsigned, %wide, %zero, %half, %single, %double, %nan
      : i1, i8, i64, index, ui64, i128, i128, f16, f32, f64, f64
}
