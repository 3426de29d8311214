// A view has upstream's greedy driver run, which takes both of these for dead.
// RUN: joinir-opt %s --joinir-finalize-llvm | FileCheck %s

// CHECK-LABEL: llvm.func @f(
//       CHECK:   llvm.inline_asm "", "~{memory}"
//       CHECK:   llvm.cond_br
func.func @f(%m: memref<8xi8>, %forever: i1) -> memref<4xi8, strided<[1]>> {
  llvm.inline_asm "", "~{memory}" : () -> ()
  scf.while : () -> () {
    scf.condition(%forever)
  } do {
    scf.yield
  }
  %view = memref.subview %m[0] [4] [1] : memref<8xi8> to memref<4xi8, strided<[1]>>
  return %view : memref<4xi8, strided<[1]>>
}
