// RUN: joinir-opt %s --joinir-explain -o /dev/null | FileCheck %s --check-prefix=SHAPE
// RUN: joinir-opt %s --joinir-canonicalize-loops | FileCheck %s --check-prefix=NORMAL
// RUN: joinir-opt %s --joinir-promote-carriers | FileCheck %s --check-prefix=PROMOTED
// RUN: bash %S/Inputs/check.sh %s if_sum '' '0 0' '12345' '9 2'
// RUN: bash %S/Inputs/check.sh %s plain_sum '12345' 10

// An if/else updates two accumulators, from 1 up to the size.
// SHAPE-LABEL: loop in 'if_sum', route: if-join
// SHAPE: carrier i: counter, constant step +1
// SHAPE-NEXT: carrier sum: accumulator, conditional, live after the loop
// SHAPE-NEXT: carrier count: accumulator, conditional, live after the loop
// SHAPE-NOT: promoted
// SHAPE: counted: scf.for
// NORMAL-LABEL: func @if_sum(
// NORMAL: %[[EVEN:.*]] = arith.cmpi eq
// NORMAL-NEXT: joinir.if %[[EVEN]] -> (i64, i64)
// NORMAL-NEXT: arith.addi %count
// PROMOTED-LABEL: func @if_sum(
// PROMOTED-NOT: joinir.join %tested
// PROMOTED: joinir.loop %loop(%i = %c1 : index, %sum = %c0_i64 : i64, %count = %c0_i64 : i64)
func.func @if_sum(%text: memref<?xi8>, %size: index) -> (i64, i64) {
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %two = arith.constant 2 : i64
  %odds, %evens = joinir.loop %loop(%i = %c1 : index, %sum = %zero : i64, %count = %zero : i64) -> (i64, i64) {
    %done = arith.cmpi ugt, %i, %size : index
    joinir.if %done {
      joinir.break %loop(%sum, %count : i64, i64)
    }
    %wide = arith.index_cast %i : index to i64
    %parity = arith.remui %wide, %two : i64
    %odd = arith.cmpi ne, %parity, %zero : i64
    %newSum, %newCount = joinir.if %odd -> (i64, i64) {
      %more = arith.addi %sum, %wide : i64
      joinir.yield %more, %count : i64, i64
    } else {
      %counted = arith.addi %count, %one : i64
      joinir.yield %sum, %counted : i64, i64
    }
    %next = arith.addi %i, %c1 : index
    joinir.continue %loop(%next, %newSum, %newCount : index, i64, i64)
  }
  return %odds, %evens : i64, i64
}

// No `if` chooses a value here.
// SHAPE-LABEL: loop in 'plain_sum', route: simple
// SHAPE: carrier i: counter, constant step +1
// SHAPE-NEXT: carrier sum: accumulator, arbitrary, live after the loop
// SHAPE-NOT: promoted
// SHAPE: counted: scf.for
// NORMAL-LABEL: func @plain_sum(
// NORMAL: joinir.loop
// NORMAL-NEXT: arith.cmpi uge, %i,
// NORMAL-NEXT: joinir.if
// NORMAL-NEXT: joinir.break
// NORMAL-NEXT: }
// NORMAL-NOT: joinir.if
// PROMOTED-LABEL: func @plain_sum(
// PROMOTED-NOT: joinir.join %tested
// PROMOTED: joinir.loop %loop(%i = %c0 : index, %sum = %c0_i64 : i64)
func.func @plain_sum(%text: memref<?xi8>, %size: index) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i64
  %total = joinir.loop %loop(%i = %c0 : index, %sum = %zero : i64) -> i64 {
    %done = arith.cmpi uge, %i, %size : index
    joinir.if %done {
      joinir.break %loop(%sum : i64)
    }
    %wide = arith.index_cast %i : index to i64
    %more = arith.addi %sum, %wide : i64
    %next = arith.addi %i, %c1 : index
    joinir.continue %loop(%next, %more : index, i64)
  }
  return %total : i64
}
