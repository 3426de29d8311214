// RUN: joinir-opt %s --convert-joinir-to-cf --canonicalize | FileCheck %s --implicit-check-not=joinir.

func.func private @test(i64) -> i1

// CHECK-LABEL: func @exit_through_two_loops(
//  CHECK-SAME:     %[[START:[^:]+]]: i64
//       CHECK:   cf.br ^[[LOOP:.*]](%[[START]] : i64)
//       CHECK: ^[[LOOP]](%[[I:.*]]: i64):
//       CHECK:   %[[DONE:.*]] = call @test(%[[I]])
//       CHECK:   cf.cond_br %[[DONE]], ^[[END:.*]](%[[I]] : i64),
//       CHECK: ^[[END]](%[[FOUND:.*]]: i64):
//  CHECK-NEXT:   return %[[FOUND]]
func.func @exit_through_two_loops(%start: i64) -> i64 {
  %found = joinir.loop %outer -> i64 {
    joinir.loop %inner(%i = %start : i64) {
      %done = func.call @test(%i) : (i64) -> i1
      joinir.if %done {
        joinir.break %outer(%i : i64)
      }
      %next = arith.addi %i, %i : i64
      joinir.continue %inner(%next : i64)
    }
    joinir.continue %outer
  }
  return %found : i64
}

// CHECK-LABEL: func @switch(
//       CHECK:   cf.switch %{{.*}} : i8, [
//  CHECK-NEXT:     default: ^[[END:.*]](%arg2 : i64),
//  CHECK-NEXT:     1: ^[[END]](%arg1 : i64),
//  CHECK-NEXT:     5: ^[[END]](%arg1 : i64)
func.func @switch(%byte: i8, %a: i64, %b: i64) -> i64 {
  %chosen = joinir.switch %byte : i8 -> i64
  case 1, 5 {
    joinir.yield %a : i64
  }
  default {
    joinir.yield %b : i64
  }
  return %chosen : i64
}

// An scf.for holds one block, so the branches get a region of their own.
// CHECK-LABEL: func @inside_a_foreign_region(
//       CHECK:   scf.for
//  CHECK-NEXT:     scf.execute_region
//       CHECK:       cf.cond_br
func.func @inside_a_foreign_region(%n: index, %x: i64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    joinir.loop %wait {
      %done = func.call @test(%x) : (i64) -> i1
      joinir.if %done {
        joinir.break %wait
      }
      joinir.continue %wait
    }
  }
  return
}
