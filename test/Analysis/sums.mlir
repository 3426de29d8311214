// REQUIRES: assertions
// RUN: joinir-opt %s --joinir-explain --trace=joinir-explain -o /dev/null 2>&1 >/dev/null | FileCheck %s

// A chain keeps only the promises that all its links make.
//      CHECK: next i = %i + 2 nsw{{$}}
// A choice gives a sum for each path.
// CHECK-NEXT: next j = %j + 3{{$}}
// CHECK-NEXT: next j = %j + 0
// CHECK-NEXT: next v = 10 * %v + %arg0 + 0{{$}}
// A product of two values is no sum.
// CHECK-NEXT: next w = %{{[0-9]+}} + 0
func.func @sums(%digit: i64, %which: i1) {
  %c1 = arith.constant 1 : i64
  %c3 = arith.constant 3 : i64
  joinir.loop %l(%i = %c1 : i64, %j = %c1 : i64, %v = %c1 : i64, %w = %c1 : i64) {
    %far = arith.addi %c3, %i overflow<nsw, nuw> : i64
    %i2 = arith.subi %far, %c1 overflow<nsw> : i64
    %ahead = arith.addi %j, %c3 : i64
    %j2 = arith.select %which, %ahead, %j : i64
    %eight = arith.shli %v, %c3 : i64
    %two = arith.addi %v, %v : i64
    %ten = arith.addi %eight, %two : i64
    %v2 = arith.addi %ten, %digit : i64
    %0 = arith.muli %w, %digit : i64
    joinir.continue %l(%i2, %j2, %v2, %0 : i64, i64, i64, i64)
  }
  return
}
