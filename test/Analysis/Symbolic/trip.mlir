// REQUIRES: assertions
// RUN: joinir-opt %s --joinir-form-scans --trace=joinir-form-scans -o /dev/null 2>&1 | FileCheck %s

// Two comparisons of one byte fold to one set, and two additions to one.
//      CHECK: trip repeats if in(read(%arg0, c0), "0-9")
// CHECK-NEXT:   opaque if 0
// CHECK-NEXT:   next c0 = add(c0, 1)
// CHECK-NEXT:   next c1 = add(c1, 5)
// CHECK-NEXT:   read(%arg0, c0) if 1
// CHECK-NEXT:   joinir.break if in(read(%arg0, c0), not "0-9")
// CHECK-NEXT: run while in(read(%arg0, c0), "0-9")
// CHECK-NEXT:   c0 steps by 1
// CHECK-NEXT:   c1 steps by 5
// CHECK-NEXT:   is the whole loop
func.func @digits(%text: memref<?xi8>, %start: index) -> index {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 48 : i8
  %nine = arith.constant 57 : i8
  %end = joinir.loop %l(%i = %start : index, %n = %start : index) -> index {
    %byte = memref.load %text[%i] : memref<?xi8>
    %below = arith.cmpi ult, %byte, %zero : i8
    %above = arith.cmpi ugt, %byte, %nine : i8
    %other = arith.ori %below, %above : i1
    joinir.if %other { joinir.break %l(%n : index) }
    %next = arith.addi %i, %c1 : index
    %some = arith.addi %n, %c2 : index
    %more = arith.addi %some, %c3 : index
    joinir.continue %l(%next, %more : index, index)
  }
  return %end : index
}

func.func private @escape()

// A call ends the paths that meet it, and the run leaves those to the loop.
//      CHECK: trip repeats if
// CHECK-NEXT:   opaque if select(uge(c0, %arg2), 0, in(read(%arg0, c0), "\\"))
//      CHECK: run while in(read(%arg0, c0), not "\\")
// CHECK-NEXT:   bound c0 ult %arg2
// CHECK-NEXT:   c0 steps by 1
//  CHECK-NOT:   the loop
func.func @escapes(%text: memref<?xi8>, %start: index, %size: index) {
  %c1 = arith.constant 1 : index
  %backslash = arith.constant 92 : i8
  joinir.loop %l(%i = %start : index) {
    %done = arith.cmpi uge, %i, %size : index
    joinir.if %done { joinir.break %l }
    %byte = memref.load %text[%i] : memref<?xi8>
    %rare = arith.cmpi eq, %byte, %backslash : i8
    joinir.if %rare { func.call @escape() : () -> () }
    %next = arith.addi %i, %c1 : index
    joinir.continue %l(%next : index)
  }
  return
}
