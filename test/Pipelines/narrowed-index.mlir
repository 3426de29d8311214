// Upstream's canonicalization would drop these casts, and with them the truncation.

// RUN: joinir-opt %s --joinir-to-llvm | FileCheck %s

// CHECK-LABEL: func @low_half(
//       CHECK:   %[[LOW:.*]] = llvm.trunc %{{.*}} : i64 to i32
//       CHECK:   %[[WIDE:.*]] = llvm.zext %[[LOW]] : i32 to i64
//       CHECK:   llvm.return %[[WIDE]]
func.func @low_half(%x: index) -> index {
  %low = arith.index_castui %x : index to i32
  %wide = arith.index_castui %low : i32 to index
  return %wide : index
}
