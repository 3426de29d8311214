// RUN: joinir-opt %s --joinir-finalize-llvm --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: llvm.func @ops_that_need_preparing(
//       CHECK:   llvm.sdiv
//       CHECK:   llvm.cond_br
//       CHECK:   llvm.store
func.func @ops_that_need_preparing(%buffer: memref<?xi32>, %a: i32, %b: i32, %n: index) {
  %quotient = arith.floordivsi %a, %b : i32
  %part = memref.subview %buffer[%n] [%n] [1] : memref<?xi32> to memref<?xi32, strided<[1], offset: ?>>
  affine.for %i = 0 to %n {
    memref.store %quotient, %part[%i] : memref<?xi32, strided<[1], offset: ?>>
  }
  return
}

// -----

func.func @tensors(%i: index) -> i32 {
  // expected-error @below {{'tensor.empty' has no lowering to the llvm dialect here}}
  %tensor = tensor.empty() : tensor<4xi32>
  %element = tensor.extract %tensor[%i] : tensor<4xi32>
  return %element : i32
}
