// The body of an scf.for is an allocation scope, and that of a joinir.loop is not.

// RUN: joinir-opt %s --joinir-to-scf -o %t
// RUN: FileCheck %s < %t
// RUN: joinir-run %t --check | FileCheck %s --check-prefix=RUNS --match-full-lines

// CHECK-LABEL: func @scratch(
//       CHECK:   scf.for
func.func @scratch(%n: index, %out: memref<?xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  joinir.loop %l(%i = %c0 : index) {
    %done = arith.cmpi sge, %i, %n : index
    joinir.if %done { joinir.break %l }
    %cells = memref.alloca() : memref<2xindex>
    %view = memref.cast %cells : memref<2xindex> to memref<?xindex>
    memref.store %i, %view[%c1] : memref<?xindex>
    %x = memref.load %cells[%c1] : memref<2xindex>
    memref.store %x, %out[%i] : memref<?xindex>
    %next = arith.addi %i, %c1 : index
    joinir.continue %l(%next : index)
  }
  return
}

// CHECK-LABEL: func @address_is_stored(
//   CHECK-NOT:   scf.for
//       CHECK:   scf.while
func.func @address_is_stored(%n: index, %out: memref<?xmemref<2xindex>>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  joinir.loop %l(%i = %c0 : index) {
    %done = arith.cmpi sge, %i, %n : index
    joinir.if %done { joinir.break %l }
    %cells = memref.alloca() : memref<2xindex>
    memref.store %cells, %out[%i] : memref<?xmemref<2xindex>>
    %next = arith.addi %i, %c1 : index
    joinir.continue %l(%next : index)
  }
  return
}

// Each trip adds its counter to what the trip before it left.
// CHECK-LABEL: func @main(
//   CHECK-NOT:   scf.for
//       CHECK:   scf.while
// RUNS: 6
func.func @main() -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %first = memref.alloca(%c1) : memref<?xindex>
  memref.store %c0, %first[%c0] : memref<?xindex>
  %last = joinir.loop %l(%i = %c0 : index, %old = %first : memref<?xindex>) -> memref<?xindex> {
    %done = arith.cmpi sge, %i, %c4 : index
    joinir.if %done { joinir.break %l(%old : memref<?xindex>) }
    %cells = memref.alloca() : memref<2xindex>
    %new = memref.cast %cells : memref<2xindex> to memref<?xindex>
    %x = memref.load %old[%c0] : memref<?xindex>
    %sum = arith.addi %x, %i : index
    memref.store %sum, %new[%c0] : memref<?xindex>
    %next = arith.addi %i, %c1 : index
    joinir.continue %l(%next, %new : index, memref<?xindex>)
  }
  %r = memref.load %last[%c0] : memref<?xindex>
  return %r : index
}
