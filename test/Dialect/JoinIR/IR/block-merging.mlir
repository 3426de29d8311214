// Any pass that rewrites greedily merges blocks that differ only in operands.
// That must not make a variable a block argument.

// RUN: joinir-opt %s --int-range-optimizations | FileCheck %s
// RUN: joinir-opt %s --fold-memref-alias-ops | FileCheck %s
// RUN: joinir-opt %s --canonicalize=region-simplify=aggressive -o %t
// RUN: FileCheck %s < %t
// RUN: joinir-run %t --entry main --check | FileCheck %s --check-prefix=RESULT --match-full-lines

// CHECK-LABEL: func @sets_of_two_variables(
//       CHECK:   %[[A:.*]] = joinir.var "a"
//       CHECK:   %[[B:.*]] = joinir.var "b"
//       CHECK: ^bb1:
//  CHECK-NEXT:   joinir.set %[[A]]
//       CHECK: ^bb2:
//  CHECK-NEXT:   joinir.set %[[B]]
func.func @sets_of_two_variables(%c: i1, %old: i32, %new: i32) -> (i32, i32) {
  %a = joinir.var "a" : i32
  %b = joinir.var "b" : i32
  joinir.set %a, %old : i32
  joinir.set %b, %old : i32
  cf.cond_br %c, ^left, ^right
^left:
  joinir.set %a, %new : i32
  cf.br ^end
^right:
  joinir.set %b, %new : i32
  cf.br ^end
^end:
  %x = joinir.get %a : i32
  %y = joinir.get %b : i32
  return %x, %y : i32, i32
}

// CHECK-LABEL: func @gets_of_two_variables(
//       CHECK:   %[[A:.*]] = joinir.var "a"
//       CHECK:   %[[B:.*]] = joinir.var "b"
//       CHECK:   joinir.get %[[A]]
//       CHECK:   joinir.get %[[B]]
func.func @gets_of_two_variables(%c: i1, %first: i32, %second: i32) -> i32 {
  %a = joinir.var "a" : i32
  %b = joinir.var "b" : i32
  joinir.set %a, %first : i32
  joinir.set %b, %second : i32
  cf.cond_br %c, ^left, ^right
^left:
  %x = joinir.get %a : i32
  return %x : i32
^right:
  %y = joinir.get %b : i32
  return %y : i32
}

// CHECK-LABEL: func @other_blocks_still_merge(
//       CHECK:   arith.muli
//   CHECK-NOT:   arith.muli
// CHECK-LABEL: func @main(
func.func @other_blocks_still_merge(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^left, ^right
^left:
  %xx = arith.muli %x, %x : i32
  return %xx : i32
^right:
  %yy = arith.muli %y, %y : i32
  return %yy : i32
}

//      RESULT: 1
// RESULT-NEXT: 2
// RESULT-NEXT: 2
func.func @main() -> (i32, i32, i32) {
  %false = arith.constant false
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %a, %b = call @sets_of_two_variables(%false, %one, %two) : (i1, i32, i32) -> (i32, i32)
  %read = call @gets_of_two_variables(%false, %one, %two) : (i1, i32, i32) -> i32
  return %a, %b, %read : i32, i32, i32
}
