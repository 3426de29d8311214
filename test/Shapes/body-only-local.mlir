// RUN: joinir-opt %s --joinir-explain -o /dev/null | FileCheck %s --check-prefix=SHAPE
// RUN: joinir-opt %s --joinir-canonicalize-loops | FileCheck %s --check-prefix=NORMAL
// RUN: joinir-opt %s --joinir-promote-carriers | FileCheck %s --check-prefix=PROMOTED
// RUN: bash %S/Inputs/check.sh %s body_only '' 0 'dddddddddd' 600
// RUN: bash %S/Inputs/check.sh %s tested 'dddddddddd' 200

// A local feeds the sum, and the break tests the sum.
// SHAPE-LABEL: loop in 'body_only', route: break
// SHAPE: carrier i: counter, constant step +1
// SHAPE-NEXT: carrier sum: accumulator, arbitrary, live after the loop
// SHAPE-NOT: {{promoted|an exit tests}}
// SHAPE: not counted [early-exit]
// NORMAL-LABEL: func @body_only(
// NORMAL: joinir.loop
// NORMAL-NEXT: arith.cmpi uge, %i,
// NORMAL-NEXT: joinir.if
// NORMAL-NEXT: joinir.break
// NORMAL-NEXT: }
// NORMAL: arith.cmpi sgt
// NORMAL-NEXT: joinir.if
// PROMOTED-LABEL: func @body_only(
// PROMOTED-NOT: joinir.join %tested
// PROMOTED: joinir.loop %loop(%i = %c0 : index, %sum = %c0_i64 : i64)
func.func @body_only(%text: memref<?xi8>, %size: index) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i64
  %limit = arith.constant 500 : i64
  %total = joinir.loop %loop(%i = %c0 : index, %sum = %zero : i64) -> i64 {
    %done = arith.cmpi uge, %i, %size : index
    joinir.if %done {
      joinir.break %loop(%sum : i64)
    }
    %ch = memref.load %text[%i] : memref<?xi8>
    %wide = arith.extui %ch : i8 to i64
    %more = arith.addi %sum, %wide : i64
    %full = arith.cmpi sgt, %more, %limit : i64
    joinir.if %full {
      joinir.break %loop(%more : i64)
    }
    %next = arith.addi %i, %c1 : index
    joinir.continue %loop(%next, %more : index, i64)
  }
  return %total : i64
}

// Here the break tests the local, which the sum also uses.
// SHAPE-LABEL: loop in 'tested', route: break
// SHAPE: an exit tests wide, from ch
// SHAPE-NEXT: not promoted [not-cleaner] {{.*}} one more value to carry
// NORMAL-LABEL: func @tested(
// NORMAL: joinir.loop
// NORMAL-NEXT: arith.cmpi uge, %i,
// NORMAL-NEXT: joinir.if
// NORMAL-NEXT: joinir.break
// NORMAL-NEXT: }
// NORMAL-NEXT: memref.load
// PROMOTED-LABEL: func @tested(
// PROMOTED: joinir.loop %loop({{.*}}, %goes_on = %{{.*}} : i1, %value = %{{.*}} : i64)
func.func @tested(%text: memref<?xi8>, %size: index) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i64
  %total = joinir.loop %loop(%i = %c0 : index, %sum = %zero : i64) -> i64 {
    %done = arith.cmpi uge, %i, %size : index
    joinir.if %done {
      joinir.break %loop(%sum : i64)
    }
    %ch = memref.load %text[%i] : memref<?xi8>
    %wide = arith.extui %ch : i8 to i64
    %full = arith.cmpi slt, %wide, %sum : i64
    joinir.if %full {
      joinir.break %loop(%sum : i64)
    }
    %more = arith.addi %sum, %wide : i64
    %next = arith.addi %i, %c1 : index
    joinir.continue %loop(%next, %more : index, i64)
  }
  return %total : i64
}
