// RUN: joinir-opt %s --inline="default-pipeline=" | FileCheck %s

func.func private @early_return(%c: i1, %a: i8, %b: i8) -> i8 {
  %r = joinir.join %return -> i8 {
    joinir.if %c {
      joinir.jump %return(%a : i8)
    }
    joinir.jump %return(%b : i8)
  }
  return %r : i8
}

// CHECK-LABEL: func @callee_exits_stay_in_the_callee(
//       CHECK:   joinir.loop %l(%x =
//  CHECK-NEXT:     %[[R:.*]] = joinir.join %[[K:.*]] -> i8
//       CHECK:       joinir.jump %[[K]](%x : i8)
//       CHECK:     joinir.continue %l(%[[R]] : i8)
func.func @callee_exits_stay_in_the_callee(%c: i1, %a: i8) {
  joinir.loop %l(%x = %a : i8) {
    %r = func.call @early_return(%c, %x, %a) : (i1, i8, i8) -> i8
    joinir.continue %l(%r : i8)
  }
  return
}

func.func private @branches() {
  cf.br ^next
^next:
  return
}

llvm.func @never_returns() {
  llvm.unreachable
}

// CHECK-LABEL: func @body_stays_one_block(
//       CHECK:   func.call @branches
//       CHECK:   llvm.call @never_returns
func.func @body_stays_one_block() {
  joinir.loop %l {
    func.call @branches() : () -> ()
    llvm.call @never_returns() : () -> ()
    joinir.continue %l
  }
  return
}
