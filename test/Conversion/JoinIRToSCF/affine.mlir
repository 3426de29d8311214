// A join is an affine scope. An affine op that loses it is lowered.

// RUN: joinir-opt %s --joinir-to-scf | mlir-opt | FileCheck %s
// RUN: joinir-opt %s --canonicalize --joinir-promote-carriers --convert-joinir-to-cf | mlir-opt -o /dev/null
// RUN: joinir-opt %s --joinir-to-llvm -o /dev/null

// CHECK-LABEL: func @before_any_return(
//       CHECK:   affine.for
func.func @before_any_return(%data: memref<?xf32>, %size: memref<index>, %x: f32) {
  joinir.join %return {
    %n = affine.load %size[] : memref<index>
    affine.for %i = 0 to %n {
      affine.store %x, %data[%i] : memref<?xf32>
    }
    joinir.jump %return
  }
  return
}

// CHECK-LABEL: func @after_a_return(
//       CHECK:   scf.if
//  CHECK-NEXT:     affine.load
//       CHECK:     scf.for
//  CHECK-NEXT:       memref.store
func.func @after_a_return(%data: memref<?xf32>, %size: memref<index>, %x: f32, %skip: i1) {
  joinir.join %return {
    joinir.if %skip { joinir.jump %return }
    %n = affine.load %size[] : memref<index>
    affine.for %i = 0 to %n {
      affine.store %x, %data[%i] : memref<?xf32>
    }
    joinir.jump %return
  }
  return
}

// CHECK-LABEL: func @inside_a_loop(
//   CHECK-NOT:   affine.for
func.func @inside_a_loop(%data: memref<?xf32>, %size: memref<index>, %x: f32, %stop: i1) {
  joinir.loop %l {
    joinir.join %step {
      %n = memref.load %size[] : memref<index>
      affine.for %i = 0 to %n {
        affine.store %x, %data[%i] : memref<?xf32>
      }
      joinir.jump %step
    }
    joinir.if %stop { joinir.break %l }
    joinir.continue %l
  }
  return
}
