// RUN: joinir-opt %s --joinir-form-scans | FileCheck %s

// LLVM freezes a carrier in each trip. Once before the run is enough.
// CHECK-LABEL: func @frozen(
//       CHECK:   %[[KEPT:.*]] = llvm.freeze %arg2
//       CHECK:   joinir.scan
//       CHECK:   joinir.jump %{{.*}}(%{{.*}}, %[[KEPT]] :
func.func @frozen(%text: memref<?xi8>, %from: index, %first: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %last = joinir.loop %l(%i = %from : index, %value = %first : i32) -> i32 {
    %frozen = llvm.freeze %value : i32
    %byte = memref.load %text[%i] : memref<?xi8>
    %ends = joinir.in_set %byte, <","> : i8
    joinir.if %ends { joinir.break %l(%frozen : i32) }
    %next = arith.addi %i, %c1 : index
    joinir.continue %l(%next, %frozen : index, i32)
  }
  return %last : i32
}
