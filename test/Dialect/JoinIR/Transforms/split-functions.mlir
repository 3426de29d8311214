// RUN: joinir-opt %s --joinir-split-functions=part-size=4 -o %t.mlir && FileCheck %s < %t.mlir
// RUN: joinir-run %t.mlir --check | FileCheck %s --check-prefix=VALUE
// RUN: joinir-opt %s --joinir-split-functions | FileCheck %s --check-prefix=SMALL
// RUN: joinir-fuzz --count 150 --pipeline='joinir-infer-carriers,joinir-split-functions{part-size=6}'

// SMALL-NOT: .part

// An exit leaves the part by a number, and the loop takes it.
// CHECK-LABEL: func private @main.part1(
//  CHECK-SAME:     passthrough = ["noinline"]
//       CHECK:   arith.muli
// CHECK-LABEL: func private @main.part2(
//       CHECK:   joinir.loop %[[LOOP:[a-z0-9]+]]
//       CHECK:     %[[PART:.*]]:3 = func.call @main.part1
//       CHECK:     arith.cmpi eq, %[[PART]]#2
//       CHECK:       joinir.break %[[LOOP]](%[[PART]]#1 : i64)
//       CHECK:     joinir.continue %[[LOOP]](%[[PART]]#0 : i64)
// VALUE: 81
func.func @main() -> i64 {
  %three = arith.constant 3 : i64
  %limit = arith.constant 100 : i64
  %last = joinir.loop %powers(%power = %three : i64) -> i64 {
    %next = arith.muli %power, %three : i64
    %done = arith.cmpi sgt, %next, %limit : i64
    joinir.if %done {
      joinir.break %powers(%power : i64)
    }
    joinir.continue %powers(%next : i64)
  }
  return %last : i64
}

// The buffer would not outlive a part.
//  CHECK-NOT: @has_a_stack_buffer.part
func.func @has_a_stack_buffer(%x: i64) -> i64 {
  %buffer = memref.alloca() : memref<i64>
  %0 = arith.muli %x, %x : i64
  %1 = arith.muli %0, %x : i64
  %2 = arith.muli %1, %x : i64
  %3 = arith.muli %2, %x : i64
  %4 = arith.muli %3, %x : i64
  memref.store %4, %buffer[] : memref<i64>
  %5 = memref.load %buffer[] : memref<i64>
  return %5 : i64
}
