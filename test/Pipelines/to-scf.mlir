// RUN: joinir-opt %s --joinir-to-scf | mlir-opt --cse | FileCheck %s

// The condition reads a carrier alone.
// CHECK-LABEL: func @promoted(
//       CHECK:   %[[FIRST:.*]] = scf.if
//       CHECK:   scf.while (%[[I:.*]] = %c0, %[[GOES:.*]] = %[[FIRST]])
//  CHECK-NEXT:     scf.condition(%[[GOES]]) %[[I]] : index
func.func @promoted(%text: memref<?xi8>, %size: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %space = arith.constant 32 : i8
  %end = joinir.loop %l(%i = %c0 : index) -> index {
    %done = arith.cmpi uge, %i, %size : index
    joinir.if %done { joinir.break %l(%i : index) }
    %ch = memref.load %text[%i] : memref<?xi8>
    %word = arith.cmpi ne, %ch, %space : i8
    joinir.if %word { joinir.break %l(%i : index) }
    %next = arith.addi %i, %c1 : index
    joinir.continue %l(%next : index)
  }
  return %end : index
}

// A lone test needs no flag, so it is not copied.
// CHECK-LABEL: func @lone_test(
//   CHECK-NOT:   memref.load
//       CHECK:   scf.while
//  CHECK-NEXT:     memref.load
//  CHECK-NEXT:     arith.cmpi eq
//  CHECK-NEXT:     scf.condition
//   CHECK-NOT:   memref.load
func.func @lone_test(%text: memref<?xi8>) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %space = arith.constant 32 : i8
  %end = joinir.loop %l(%i = %c0 : index) -> index {
    %ch = memref.load %text[%i] : memref<?xi8>
    %word = arith.cmpi ne, %ch, %space : i8
    joinir.if %word { joinir.break %l(%i : index) }
    %next = arith.addi %i, %c1 : index
    joinir.continue %l(%next : index)
  }
  return %end : index
}

// CHECK-LABEL: func @arithmetic_test(
//       CHECK:   arith.muli
//   CHECK-NOT:   arith.muli
func.func @arithmetic_test(%n: i64, %limit: i64) -> i64 {
  %c1 = arith.constant 1 : i64
  %root = joinir.loop %l(%i = %c1 : i64) -> i64 {
    %done = arith.cmpi sge, %i, %n : i64
    joinir.if %done { joinir.break %l(%n : i64) }
    %square = arith.muli %i, %i : i64
    %large = arith.cmpi sgt, %square, %limit : i64
    joinir.if %large { joinir.break %l(%i : i64) }
    %next = arith.addi %i, %c1 : i64
    joinir.continue %l(%next : i64)
  }
  return %root : i64
}

// The normal form shows that a loop driven by a flag is counted.
// CHECK-LABEL: func @flag_becomes_for(
//   CHECK-NOT:   memref.alloca
//       CHECK:   scf.for
func.func @flag_becomes_for(%data: memref<?xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %true = arith.constant true
  %false = arith.constant false
  %slot = memref.alloca() : memref<index>
  memref.store %c0, %slot[] : memref<index>
  joinir.loop %l(%done = %false : i1) {
    joinir.if %done { joinir.break %l }
    %i = memref.load %slot[] : memref<index>
    %past = arith.cmpi sge, %i, %n : index
    joinir.if %past { joinir.continue %l(%true : i1) }
    memref.store %i, %data[%i] : memref<?xindex>
    %next = arith.addi %i, %c1 : index
    memref.store %next, %slot[] : memref<index>
    joinir.continue %l(%false : i1)
  }
  return
}
