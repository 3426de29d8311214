// RUN: joinir-opt %s --joinir-to-llvm -o %t.mlir && FileCheck %s < %t.mlir
// RUN: joinir-opt %t.mlir --gpu-lower-to-nvvm-pipeline=cubin-format=isa \
// RUN:   | mlir-translate --mlir-to-llvmir | FileCheck %s --check-prefix=IR

func.func private @is_done(%i: index) -> i1

// CHECK-LABEL: llvm.func @threads(
//       CHECK:   omp.parallel
//       CHECK:     llvm.cond_br
//       CHECK:     omp.terminator
//      IR-DAG: call {{.*}} @__kmpc_fork_call
func.func @threads(%from: index) {
  %c1 = arith.constant 1 : index
  omp.parallel {
    joinir.loop %l(%i = %from : index) {
      %done = func.call @is_done(%i) : (index) -> i1
      joinir.if %done { joinir.break %l }
      %next = arith.addi %i, %c1 : index
      joinir.continue %l(%next : index)
    }
    omp.terminator
  }
  return
}

// CHECK-LABEL: llvm.func @kernel(
//       CHECK:   gpu.launch_func
//       CHECK: gpu.module
//       CHECK:   cf.cond_br
//      IR-DAG: .visible .entry kernel_kernel
//      IR-DAG: call void @mgpuLaunchKernel
func.func @kernel(%next: memref<?xindex>, %n: index) {
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %n, %sy = %c1, %sz = %c1) {
    %root = joinir.loop %l(%i = %tx : index) -> index {
      %up = memref.load %next[%i] : memref<?xindex>
      %done = arith.cmpi eq, %up, %i : index
      joinir.if %done { joinir.break %l(%i : index) }
      joinir.continue %l(%up : index)
    }
    memref.store %root, %next[%tx] : memref<?xindex>
    gpu.terminator
  }
  return
}
