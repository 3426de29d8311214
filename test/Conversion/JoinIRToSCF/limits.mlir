// Counters at the ends of their types make the same trips as in the source,
// also once upstream has inlined and folded the bounds.

// RUN: joinir-run %s --check | FileCheck %s --match-full-lines
// RUN: joinir-opt %s --joinir-to-scf -o %t
// RUN: not grep scf.while %t
// RUN: joinir-run %t --check | FileCheck %s --match-full-lines
// RUN: mlir-opt %t --inline --canonicalize --cse | joinir-run - --check | FileCheck %s --match-full-lines

func.func @up(%from: i8, %to: i8) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %step = arith.constant 1 : i8
  %trips = joinir.loop %l(%i = %from : i8, %n = %c0 : i32) -> i32 {
    %done = arith.cmpi sge, %i, %to : i8
    joinir.if %done { joinir.break %l(%n : i32) }
    %more = arith.addi %n, %c1 : i32
    %next = arith.addi %i, %step : i8
    joinir.continue %l(%next, %more : i8, i32)
  }
  vector.print %trips : i32
  return
}

func.func @down(%from: i16, %to: i16) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %step = arith.constant 1 : i16
  %trips = joinir.loop %l(%i = %from : i16, %n = %c0 : i32) -> i32 {
    %done = arith.cmpi sle, %i, %to : i16
    joinir.if %done { joinir.break %l(%n : i32) }
    %more = arith.addi %n, %c1 : i32
    %next = arith.subi %i, %step : i16
    joinir.continue %l(%next, %more : i16, i32)
  }
  vector.print %trips : i32
  return
}

func.func @strides(%from: i32, %to: i32) {
  %step = arith.constant 1000000000 : i32
  joinir.loop %l(%i = %from : i32) {
    %done = arith.cmpi sge, %i, %to : i32
    joinir.if %done { joinir.break %l }
    vector.print %i : i32
    %next = arith.addi %i, %step overflow<nsw> : i32
    joinir.continue %l(%next : i32)
  }
  return
}

func.func @unsigned_span(%at: memref<i8>) attributes {no_inline} {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %step = arith.constant 1 : i8
  %span = arith.constant 200 : i8
  %from = memref.load %at[] : memref<i8>
  %to = arith.addi %from, %span overflow<nuw> : i8
  %trips = joinir.loop %l(%i = %from : i8, %n = %c0 : i32) -> i32 {
    %done = arith.cmpi uge, %i, %to : i8
    joinir.if %done { joinir.break %l(%n : i32) }
    %more = arith.addi %n, %c1 : i32
    %next = arith.addi %i, %step : i8
    joinir.continue %l(%next, %more : i8, i32)
  }
  vector.print %trips : i32
  return
}

func.func @main() {
  %low = arith.constant -90 : i8
  %high = arith.constant 120 : i8
  // CHECK: 210
  call @up(%low, %high) : (i8, i8) -> ()
  // CHECK-NEXT: 0
  call @up(%high, %low) : (i8, i8) -> ()
  %top = arith.constant 20000 : i16
  %bottom = arith.constant -20000 : i16
  // CHECK-NEXT: 40000
  call @down(%top, %bottom) : (i16, i16) -> ()
  %first = arith.constant -2000000000 : i32
  %end = arith.constant 500000000 : i32
  // CHECK-NEXT: -2000000000
  // CHECK-NEXT: -1000000000
  // CHECK-NEXT: 0
  call @strides(%first, %end) : (i32, i32) -> ()
  %cell = memref.alloca() : memref<i8>
  %three = arith.constant 3 : i8
  memref.store %three, %cell[] : memref<i8>
  // CHECK-NEXT: 200
  call @unsigned_span(%cell) : (memref<i8>) -> ()
  return
}
