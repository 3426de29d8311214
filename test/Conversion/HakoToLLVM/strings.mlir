// RUN: joinir-opt %s --convert-to-llvm | FileCheck %s
// RUN: joinir-run %s --check | FileCheck %s --check-prefix=VALUE --match-full-lines

// CHECK-LABEL: func @lookup_in_a_constant_is_a_table
//   CHECK-NOT:   llvm.call
//       CHECK:   llvm.load
func.func @lookup_in_a_constant_is_a_table(%ch: i32) -> i64 {
  %digits = hako.literal "0123456789"
  %digit = hako.find %ch in %digits
  return %digit : i64
}

// CHECK-LABEL: func @lookup_in_a_variable_is_a_call
//       CHECK:   llvm.call @hakoIndexOf
func.func @lookup_in_a_variable_is_a_call(%ch: i32, %text: !hako.string) -> i64 {
  %at = hako.find %ch in %text
  return %at : i64
}

// Bytes that may change are copied, even onto an empty string.
// CHECK-LABEL: func @main
//       CHECK:   llvm.call @hakoAppendCopy
//       CHECK:   llvm.call @hakoConcat
// VALUE:      a
// VALUE-NEXT: aa
// VALUE-NEXT: 0
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = arith.constant 97 : i8
  %b = arith.constant 98 : i8
  %buffer = memref.alloca(%c1) : memref<?xi8>
  memref.store %a, %buffer[%c0] : memref<?xi8>
  %empty = hako.literal ""
  %copy = hako.append_bytes %empty, %buffer[%c0 to %c1] : memref<?xi8>
  memref.store %b, %buffer[%c0] : memref<?xi8>
  %bytes = hako.bytes %copy
  %twice = hako.append_bytes %copy, %bytes[%c0 to %c1] : memref<?xi8>
  %0 = hako.call "Print"(%copy) : (!hako.string) -> !hako.value
  %1 = hako.call "Print"(%twice) : (!hako.string) -> !hako.value
  %none = arith.constant -1 : i32
  %at = call @lookup_in_a_constant_is_a_table(%none) : (i32) -> i64
  return %at : i64
}
