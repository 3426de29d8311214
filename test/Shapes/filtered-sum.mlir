// RUN: joinir-opt %s --joinir-explain -o /dev/null | FileCheck %s --check-prefix=SHAPE
// RUN: joinir-opt %s --joinir-canonicalize-loops | FileCheck %s --check-prefix=NORMAL
// RUN: joinir-opt %s --joinir-promote-carriers | FileCheck %s --check-prefix=PROMOTED
// RUN: bash %S/Inputs/check.sh %s filtered_sum '' 0 '0123456789' 25
// RUN: bash %S/Inputs/check.sh %s skipping '0123456789' 0

// If the index is even, step and continue; else add and step.
// SHAPE-LABEL: loop in 'filtered_sum', route: continue
// SHAPE: carrier i: counter, constant step +1
// SHAPE-NEXT: carrier sum: accumulator, conditional, live after the loop
// SHAPE-NOT: promoted
// SHAPE: counted: scf.for
// NORMAL-LABEL: func @filtered_sum(
// NORMAL: joinir.loop
// NORMAL-NEXT: arith.cmpi uge, %i,
// NORMAL-NEXT: joinir.if
// NORMAL-NEXT: joinir.break
// NORMAL-NEXT: }
// NORMAL: joinir.if
// NORMAL-NEXT: arith.addi %i, %c1
// NORMAL-NEXT: joinir.continue
// NORMAL-NEXT: }
// NORMAL: joinir.continue
// PROMOTED-LABEL: func @filtered_sum(
// PROMOTED-NOT: joinir.join %tested
// PROMOTED: joinir.loop %loop(%i = %c0 : index, %sum = %c0_i64 : i64)
func.func @filtered_sum(%text: memref<?xi8>, %size: index) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i64
  %two = arith.constant 2 : i64
  %total = joinir.loop %loop(%i = %c0 : index, %sum = %zero : i64) -> i64 {
    %done = arith.cmpi uge, %i, %size : index
    joinir.if %done {
      joinir.break %loop(%sum : i64)
    }
    %wide = arith.index_cast %i : index to i64
    %parity = arith.remui %wide, %two : i64
    %even = arith.cmpi eq, %parity, %zero : i64
    joinir.if %even {
      %skip = arith.addi %i, %c1 : index
      joinir.continue %loop(%skip, %sum : index, i64)
    }
    %more = arith.addi %sum, %wide : i64
    %next = arith.addi %i, %c1 : index
    joinir.continue %loop(%next, %more : index, i64)
  }
  return %total : i64
}

// The `continue` steps by two, so the loop cannot be counted.
// SHAPE-LABEL: loop in 'skipping', route: continue
// SHAPE: carrier i: counter, conditional
// SHAPE: not counted [step-not-constant]
// NORMAL-LABEL: func @skipping(
// NORMAL: arith.addi %i, %c2
// NORMAL: arith.addi %i, %c1
// PROMOTED-LABEL: func @skipping(
// PROMOTED-NOT: joinir.join %tested
// PROMOTED: joinir.loop %loop(%i = %c0 : index, %sum = %c0_i64 : i64)
func.func @skipping(%text: memref<?xi8>, %size: index) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0 : i64
  %two = arith.constant 2 : i64
  %total = joinir.loop %loop(%i = %c0 : index, %sum = %zero : i64) -> i64 {
    %done = arith.cmpi uge, %i, %size : index
    joinir.if %done {
      joinir.break %loop(%sum : i64)
    }
    %wide = arith.index_cast %i : index to i64
    %parity = arith.remui %wide, %two : i64
    %even = arith.cmpi eq, %parity, %zero : i64
    joinir.if %even {
      %skip = arith.addi %i, %c2 : index
      joinir.continue %loop(%skip, %sum : index, i64)
    }
    %more = arith.addi %sum, %wide : i64
    %next = arith.addi %i, %c1 : index
    joinir.continue %loop(%next, %more : index, i64)
  }
  return %total : i64
}
