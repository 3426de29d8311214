// LLVM 22's vectorizer never finishes on the first loop.
// RUN: joinir-opt %s --joinir-to-llvm | FileCheck %s
// RUN: joinir-opt %s --joinir-to-llvm='triple=x86_64-linux-gnu cpu=haswell' \
// RUN:   | mlir-translate --mlir-to-llvmir | timeout 60 opt -O2 -disable-output

// CHECK: #[[NEVER:.+]] = #llvm.loop_vectorize<disable = true>
// CHECK: #[[SCALAR:.+]] = #llvm.loop_annotation<vectorize = #[[NEVER]]>

// CHECK-LABEL: llvm.func @stores_ahead(
//       CHECK:   llvm.br {{.*}}loop_annotation = #[[SCALAR]]
func.func @stores_ahead(%a: memref<700xi24>) {
  %c1 = arith.constant 1 : index
  %c36 = arith.constant 36 : index
  affine.for %i = 0 to 135 {
    %v = memref.load %a[%i] : memref<700xi24>
    %w = arith.muli %v, %v : i24
    %j = arith.addi %i, %c36 : index
    memref.store %w, %a[%j] : memref<700xi24>
  }
  return
}

func.func @copy(%a: memref<700xi48>, %from: index, %to: index) {
  %v = memref.load %a[%from] : memref<700xi48>
  memref.store %v, %a[%to] : memref<700xi48>
  return
}

// CHECK-LABEL: llvm.func @after_inlining(
//       CHECK:   llvm.br {{.*}}loop_annotation = #[[SCALAR]]
func.func @after_inlining(%a: memref<700xi48>) {
  %c36 = arith.constant 36 : index
  affine.for %i = 0 to 135 {
    %j = arith.addi %i, %c36 : index
    func.call @copy(%a, %i, %j) : (memref<700xi48>, index, index) -> ()
  }
  return
}

// CHECK-LABEL: llvm.func @usual_width(
//   CHECK-NOT:   loop_annotation
func.func @usual_width(%a: memref<700xi32>, %v: i32) {
  affine.for %i = 0 to 135 {
    memref.store %v, %a[%i] : memref<700xi32>
  }
  return
}
