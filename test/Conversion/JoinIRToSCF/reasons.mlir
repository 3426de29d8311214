// RUN: joinir-opt %s --convert-joinir-to-scf --remarks-filter=joinir -o /dev/null 2>&1 | FileCheck %s

// CHECK: Tag=counter-moves-away
func.func @steps_down_toward_an_upper_bound(%n: i32) {
  %c1 = arith.constant 1 : i32
  joinir.loop %l(%i = %c1 : i32) {
    %done = arith.cmpi sge, %i, %n : i32
    joinir.if %done { joinir.break %l }
    %next = arith.subi %i, %c1 overflow<nsw> : i32
    joinir.continue %l(%next : i32)
  }
  return
}

// CHECK: Tag=step-not-positive
func.func @steps_by_anything(%n: i32, %step: i32) {
  joinir.loop %l(%i = %step : i32) {
    %done = arith.cmpi sge, %i, %n : i32
    joinir.if %done { joinir.break %l }
    %next = arith.addi %i, %step overflow<nsw> : i32
    joinir.continue %l(%next : i32)
  }
  return
}
