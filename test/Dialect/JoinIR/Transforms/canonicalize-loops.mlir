// RUN: joinir-opt %s --joinir-canonicalize-loops | FileCheck %s

// The shapes of test/Shapes have the rest. Running the pass again changes
// nothing, on random programs too.
// RUN: joinir-fuzz --count 200 --print --pipeline=symbol-dce \
// RUN:   | awk '!/^[0-9]+ programs/ && (!/private @(trace|poke)/ || !seen[$0]++)' > %t.mlir
// RUN: joinir-opt %t.mlir --joinir-canonicalize-loops -o %t.once
// RUN: joinir-opt %t.mlir --joinir-canonicalize-loops --joinir-canonicalize-loops -o %t.twice
// RUN: diff %t.once %t.twice
// RUN: grep -q joinir.in_set %t.once

func.func private @effect()

// CHECK-LABEL: func @switch_becomes_guard(
//       CHECK:   %[[CH:.*]] = memref.load
//  CHECK-NEXT:   %[[STOP:.*]] = joinir.in_set %[[CH]], <not "\09 ">
//  CHECK-NEXT:   joinir.if %[[STOP]] {
//  CHECK-NEXT:     joinir.break
//  CHECK-NEXT:   }
//  CHECK-NEXT:   arith.addi
//  CHECK-NEXT:   joinir.continue
func.func @switch_becomes_guard(%text: memref<?xi8>, %start: index) -> index {
  %c1 = arith.constant 1 : index
  %end = joinir.loop %l(%i = %start : index) -> index {
    %ch = memref.load %text[%i] : memref<?xi8>
    joinir.switch %ch : i8
    case 9, 32 {
      %next = arith.addi %i, %c1 : index
      joinir.continue %l(%next : index)
    }
    default {
      joinir.break %l(%i : index)
    }
    ub.unreachable
  }
  return %end : index
}

// A wide value outside the bytes is in no set, so the negation stays outside.
// CHECK-LABEL: func @wide_subject(
//       CHECK:   %[[DIGIT:.*]] = joinir.in_set %{{.*}}, <"0-9"> : i32
//  CHECK-NEXT:   %[[STOP:.*]] = arith.xori %[[DIGIT]], %true
//  CHECK-NEXT:   joinir.if %[[STOP]]
func.func @wide_subject(%text: memref<?xi32>, %start: index) -> index {
  %c1 = arith.constant 1 : index
  %first = arith.constant 48 : i32
  %last = arith.constant 57 : i32
  %end = joinir.loop %l(%i = %start : index) -> index {
    %ch = memref.load %text[%i] : memref<?xi32>
    %low = arith.cmpi slt, %ch, %first : i32
    joinir.if %low { joinir.break %l(%i : index) }
    %high = arith.cmpi sgt, %ch, %last : i32
    joinir.if %high { joinir.break %l(%i : index) }
    %next = arith.addi %i, %c1 : index
    joinir.continue %l(%next : index)
  }
  return %end : index
}

// This holds for -1 but not for 256.
// CHECK-LABEL: func @wide_test_is_no_set(
//   CHECK-NOT:   in_set
func.func @wide_test_is_no_set(%text: memref<?xi32>, %start: index) -> index {
  %c1 = arith.constant 1 : index
  %first = arith.constant 48 : i32
  %last = arith.constant 57 : i32
  %end = joinir.loop %l(%i = %start : index) -> index {
    %ch = memref.load %text[%i] : memref<?xi32>
    %low = arith.cmpi slt, %ch, %first : i32
    %same = arith.cmpi eq, %ch, %last : i32
    %stop = arith.ori %low, %same : i1
    joinir.if %stop { joinir.break %l(%i : index) }
    %next = arith.addi %i, %c1 : index
    joinir.continue %l(%next : index)
  }
  return %end : index
}

// The odd bytes would be 128 comparisons.
// CHECK-LABEL: func @scattered_set_stays_arithmetic(
//   CHECK-NOT:   in_set
func.func @scattered_set_stays_arithmetic(%text: memref<?xi8>, %start: index) -> index {
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i8
  %end = joinir.loop %l(%i = %start : index) -> index {
    %ch = memref.load %text[%i] : memref<?xi8>
    %bit = arith.andi %ch, %one : i8
    %odd = arith.cmpi eq, %bit, %one : i8
    joinir.if %odd { joinir.break %l(%i : index) }
    %next = arith.addi %i, %c1 : index
    joinir.continue %l(%next : index)
  }
  return %end : index
}

// The first exit keeps a zero from the division.
// CHECK-LABEL: func @guard_stays_before_division(
//       CHECK:   joinir.break
//       CHECK:   arith.divui
//       CHECK:   joinir.break
func.func @guard_stays_before_division(%text: memref<?xi8>, %start: index, %n: i8) -> (index, i8) {
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i8
  %space = arith.constant 32 : i8
  %end:2 = joinir.loop %l(%i = %start : index, %last = %n : i8) -> (index, i8) {
    %ch = memref.load %text[%i] : memref<?xi8>
    %nul = arith.cmpi eq, %ch, %zero : i8
    joinir.if %nul { joinir.break %l(%i, %last : index, i8) }
    %share = arith.divui %n, %ch : i8
    %blank = arith.cmpi eq, %ch, %space : i8
    joinir.if %blank { joinir.break %l(%i, %last : index, i8) }
    %next = arith.addi %i, %c1 : index
    joinir.continue %l(%next, %share : index, i8)
  }
  return %end#0, %end#1 : index, i8
}

// CHECK-LABEL: func @read_again_after_effect(
//       CHECK:   memref.load
//       CHECK:   call @effect
//       CHECK:   memref.load
//   CHECK-NOT:   in_set
func.func @read_again_after_effect(%text: memref<?xi8>, %i: index) {
  %tab = arith.constant 9 : i8
  %space = arith.constant 32 : i8
  joinir.loop %l {
    %before = memref.load %text[%i] : memref<?xi8>
    func.call @effect() : () -> ()
    %after = memref.load %text[%i] : memref<?xi8>
    %isTab = arith.cmpi eq, %before, %tab : i8
    %isSpace = arith.cmpi eq, %after, %space : i8
    %stop = arith.ori %isTab, %isSpace : i1
    joinir.if %stop { joinir.break %l }
    joinir.continue %l
  }
  return
}

// The bound's exit gives another result than the flag's, and comes first.
// CHECK-LABEL: func @flag_behind_another_exit(
//       CHECK:   joinir.loop %l(%i = %{{.*}} : index, %done = %false : i1)
func.func @flag_behind_another_exit(%text: memref<?xi1>, %start: index, %n: index) -> index {
  %c1 = arith.constant 1 : index
  %false = arith.constant false
  %end = joinir.loop %l(%i = %start : index, %done = %false : i1) -> index {
    %past = arith.cmpi uge, %i, %n : index
    joinir.if %past { joinir.break %l(%start : index) }
    joinir.if %done { joinir.break %l(%i : index) }
    %found = memref.load %text[%i] : memref<?xi1>
    %next = arith.addi %i, %c1 : index
    joinir.continue %l(%next, %found : index, i1)
  }
  return %end : index
}

// CHECK-LABEL: func @endless_loop_stays(
//  CHECK-NEXT:   joinir.loop %l {
//  CHECK-NEXT:     joinir.continue %l
func.func @endless_loop_stays(%c: i1) {
  joinir.loop %l {
    joinir.if %c { joinir.continue %l }
    joinir.continue %l
  }
  return
}
