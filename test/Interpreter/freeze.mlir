// A freeze keeps a value, and makes poison one that may be branched on.

// RUN: joinir-run %s --engine=interp | FileCheck %s --match-full-lines

//      CHECK: 42
// CHECK-NEXT: 7
func.func @main() -> (i32, i32) {
  %number = arith.constant 42.0 : f32
  %kept = llvm.freeze %number : f32
  %whole = arith.fptosi %kept : f32 to i32
  %poison = ub.poison : f32
  %any = llvm.freeze %poison : f32
  %less = arith.cmpf olt, %any, %number : f32
  %seven = arith.constant 7 : i32
  cf.cond_br %less, ^end, ^end
^end:
  return %whole, %seven : i32, i32
}
