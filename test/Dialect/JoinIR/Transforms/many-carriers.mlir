// Promotion gives this loop fifteen more carriers, and the normal form takes
// them all away again.

// RUN: joinir-opt %s --joinir-promote-carriers | FileCheck %s --check-prefix=PROMOTED
// RUN: joinir-opt %s --joinir-promote-carriers --joinir-canonicalize-loops | FileCheck %s

// PROMOTED: joinir.loop %{{[^(]+}}({{([^,]+, ){15}[^,]+}}) -> index {

// CHECK-LABEL: func @record_until_zero(
//   CHECK-NOT:   memref.load
//       CHECK:   joinir.loop %{{[^(]+}}(%i = %{{[^,]+}}) -> index {
// CHECK-COUNT-14:  memref.load
//       CHECK:     joinir.break
//       CHECK:     call @use(
//       CHECK:     joinir.continue %{{[^(]+}}(%{{[^,]+}} : index)
func.func @record_until_zero(%fields: memref<14x?xi32>) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %c6 = arith.constant 6 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  %c9 = arith.constant 9 : index
  %c10 = arith.constant 10 : index
  %c11 = arith.constant 11 : index
  %c12 = arith.constant 12 : index
  %c13 = arith.constant 13 : index
  %zero = arith.constant 0 : i32
  %end = joinir.loop %records(%i = %c0 : index) -> index {
    %f0 = memref.load %fields[%c0, %i] : memref<14x?xi32>
    %f1 = memref.load %fields[%c1, %i] : memref<14x?xi32>
    %f2 = memref.load %fields[%c2, %i] : memref<14x?xi32>
    %f3 = memref.load %fields[%c3, %i] : memref<14x?xi32>
    %f4 = memref.load %fields[%c4, %i] : memref<14x?xi32>
    %f5 = memref.load %fields[%c5, %i] : memref<14x?xi32>
    %f6 = memref.load %fields[%c6, %i] : memref<14x?xi32>
    %f7 = memref.load %fields[%c7, %i] : memref<14x?xi32>
    %f8 = memref.load %fields[%c8, %i] : memref<14x?xi32>
    %f9 = memref.load %fields[%c9, %i] : memref<14x?xi32>
    %f10 = memref.load %fields[%c10, %i] : memref<14x?xi32>
    %f11 = memref.load %fields[%c11, %i] : memref<14x?xi32>
    %f12 = memref.load %fields[%c12, %i] : memref<14x?xi32>
    %f13 = memref.load %fields[%c13, %i] : memref<14x?xi32>
    %done = arith.cmpi eq, %f13, %zero : i32
    joinir.if %done {
      joinir.break %records(%i : index)
    }
    func.call @use(%f0, %f1, %f2, %f3, %f4, %f5, %f6, %f7, %f8, %f9, %f10, %f11, %f12, %f13)
        : (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) -> ()
    %next = arith.addi %i, %c1 : index
    joinir.continue %records(%next : index)
  }
  return %end : index
}

func.func private @use(i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32)
