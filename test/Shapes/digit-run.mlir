// RUN: joinir-opt %s --joinir-explain -o /dev/null | FileCheck %s --check-prefix=SHAPE
// RUN: joinir-opt %s --joinir-canonicalize-loops | FileCheck %s --check-prefix=NORMAL
// RUN: joinir-opt %s --joinir-promote-carriers | FileCheck %s --check-prefix=PROMOTED

// The same loops in Hakorune, run as they are written and promoted.
// RUN: joinir-run %S/Inputs/digit-run.hako --check > %t.written
// RUN: FileCheck %s --match-full-lines < %t.written
// RUN: joinir-translate --import-hako %S/Inputs/digit-run.hako \
// RUN:   | joinir-opt --joinir-promote-carriers -o %t.mlir
// RUN: FileCheck %s --check-prefix=SLICED < %t.mlir
// RUN: joinir-run %t.mlir --check | diff %t.written -
// CHECK:      [] []
// CHECK-NEXT: [40961] [4400996611]
// CHECK-NEXT: [961] [996611]
// CHECK-NEXT: [12] [1122]
// CHECK-NEXT: [] []
// CHECK-NEXT: [] []
// SLICED: hako.append_bytes

// Look the character up among the digits; break if it is absent; append it.
// SHAPE-LABEL: loop in 'digit_run', route: break
// SHAPE-NEXT: skeleton: header, body, break, body, update
// SHAPE-NEXT: carrier i: counter, constant step +1
// SHAPE-NEXT: carrier run: accumulator, append, live after the loop
// SHAPE: an exit tests digit_pos, from code, from ch
// SHAPE-NEXT: promoted: is_digit_pos{{$}}
// SHAPE-NEXT: vectorized: "0-9", appending
// NORMAL-LABEL: func @digit_run(
// NORMAL: hako.byte
// NORMAL: %[[STOP:.*]] = joinir.in_set %{{.*}}, <not "0-9">
// NORMAL-NEXT: joinir.if %[[STOP]]
// NORMAL-NEXT: joinir.break
// NORMAL: hako.append
// PROMOTED-LABEL: func @digit_run(
// PROMOTED-SAME: %[[TEXT:.*]]: !hako.string, %[[START:.*]]: i64
// PROMOTED: joinir.loop %loop(%i = %[[START]] : i64, %is_digit_pos = %{{[^ ]*}} : i1)
// PROMOTED: joinir.if
// PROMOTED-NEXT: %[[BYTES:.*]] = hako.bytes %[[TEXT]]
// PROMOTED-NEXT: %[[FROM:.*]] = arith.index_castui %[[START]]
// PROMOTED-NEXT: %[[TO:.*]] = arith.index_castui %i
// PROMOTED-NEXT: %[[SLICE:.*]] = hako.append_bytes %{{.*}}, %[[BYTES]][%[[FROM]] to %[[TO]]]
// PROMOTED-NEXT: joinir.break %loop(%[[SLICE]] :
// PROMOTED-NOT: hako.append
func.func @digit_run(%text: !hako.string, %start: i64) -> !hako.string {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %digits = hako.literal "0123456789"
  %empty = hako.literal ""
  %size = hako.length %text
  %all = joinir.loop %loop(%i = %start : i64, %run = %empty : !hako.string) -> !hako.string {
    %done = arith.cmpi uge, %i, %size : i64
    joinir.if %done {
      joinir.break %loop(%run : !hako.string)
    }
    %ch = hako.byte %text[%i]
    %code = arith.extui %ch : i8 to i32
    %digit_pos = hako.find %code in %digits loc("digit_pos")
    %missing = arith.cmpi slt, %digit_pos, %zero : i64
    joinir.if %missing {
      joinir.break %loop(%run : !hako.string)
    }
    %longer = hako.append %run, %code
    %next = arith.addi %i, %one : i64
    joinir.continue %loop(%next, %longer : i64, !hako.string)
  }
  return %all : !hako.string
}

// This one takes every other byte, so what it appends is no slice.
// SHAPE-LABEL: loop in 'every_other', route: break
// SHAPE: carrier i: counter, constant step +2
// NORMAL-LABEL: func @every_other(
// NORMAL: hako.append
// PROMOTED-LABEL: func @every_other(
// PROMOTED-NOT: hako.append_bytes
// PROMOTED: joinir.loop %loop({{.*}}%run =
// PROMOTED-NOT: hako.append_bytes
// PROMOTED: hako.append %run
func.func @every_other(%text: !hako.string, %start: i64) -> !hako.string {
  %two = arith.constant 2 : i64
  %space = arith.constant 32 : i8
  %empty = hako.literal ""
  %size = hako.length %text
  %all = joinir.loop %loop(%i = %start : i64, %run = %empty : !hako.string) -> !hako.string {
    %done = arith.cmpi uge, %i, %size : i64
    joinir.if %done {
      joinir.break %loop(%run : !hako.string)
    }
    %ch = hako.byte %text[%i]
    %blank = arith.cmpi eq, %ch, %space : i8
    joinir.if %blank {
      joinir.break %loop(%run : !hako.string)
    }
    %code = arith.extui %ch : i8 to i32
    %longer = hako.append %run, %code
    %next = arith.addi %i, %two : i64
    joinir.continue %loop(%next, %longer : i64, !hako.string)
  }
  return %all : !hako.string
}
