// RUN: joinir-run %s --check | FileCheck %s --match-full-lines

// The first pair (i, j) with j < i < 10 and i * j == %product, as 10 * i + j,
// or -1. Leaves one loop, two loops, and the function.
func.func private @factor(%product: i64) -> i64 {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c10 = arith.constant 10 : i64
  %none = arith.constant -1 : i64
  %found = joinir.join %return -> i64 {
    joinir.loop %outer(%i = %c0 : i64) {
      %nextI = arith.addi %i, %c1 : i64
      joinir.loop %inner(%j = %c0 : i64) {
        %last = arith.cmpi eq, %i, %c10 : i64
        joinir.if %last {
          joinir.break %outer
        }
        %rowDone = arith.cmpi eq, %j, %i : i64
        joinir.if %rowDone {
          joinir.continue %outer(%nextI : i64)
        }
        %p = arith.muli %i, %j : i64
        %hit = arith.cmpi eq, %p, %product : i64
        joinir.if %hit {
          %tens = arith.muli %i, %c10 : i64
          %pair = arith.addi %tens, %j : i64
          joinir.jump %return(%pair : i64)
        }
        %nextJ = arith.addi %j, %c1 : i64
        joinir.continue %inner(%nextJ : i64)
      }
      ub.unreachable
    }
    joinir.jump %return(%none : i64)
  }
  return %found : i64
}

// The carriers trade places, so they must be assigned all at once.
func.func private @swap_three_times(%x: i64, %y: i64) -> i64 {
  %c1 = arith.constant 1 : i64
  %c3 = arith.constant 3 : i64
  %r = joinir.loop %l(%n = %c1 : i64, %a = %x : i64, %b = %y : i64) -> i64 {
    %done = arith.cmpi sgt, %n, %c3 : i64
    joinir.if %done {
      %difference = arith.subi %a, %b : i64
      joinir.break %l(%difference : i64)
    }
    %next = arith.addi %n, %c1 : i64
    joinir.continue %l(%next, %b, %a : i64, i64, i64)
  }
  return %r : i64
}

func.func private @classify(%byte: i8) -> i64 {
  %class = joinir.var "class" : i64
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c2 = arith.constant 2 : i64
  joinir.set %class, %c0 : i64
  joinir.switch %byte : i8
  case 9, 32 {
    joinir.set %class, %c1 : i64
    joinir.yield
  }
  case 255 {
    joinir.set %class, %c2 : i64
    joinir.yield
  }
  default {
    joinir.yield
  }
  %result = joinir.get %class : i64
  return %result : i64
}

func.func private @triangle(%n: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%s = %c0) -> i32 : i32 {
    %next = arith.addi %s, %i : i32
    scf.yield %next : i32
  }
  return %sum : i32
}

func.func private @gcd(%x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %r:2 = scf.while (%a = %x, %b = %y) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi ne, %b, %c0 : i32
    scf.condition(%more) %a, %b : i32, i32
  } do {
  ^bb0(%a: i32, %b: i32):
    %rest = arith.remui %a, %b : i32
    scf.yield %b, %rest : i32, i32
  }
  return %r#0 : i32
}

func.func private @factorial(%n: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  cf.switch %n : i32, [default: ^recur, 0: ^done(%c1 : i32)]
^recur:
  %less = arith.subi %n, %c1 : i32
  %self = func.constant @factorial : (i32) -> i32
  %rest = func.call_indirect %self(%less) : (i32) -> i32
  %product = arith.muli %n, %rest : i32
  cf.br ^done(%product : i32)
^done(%result: i32):
  return %result : i32
}

func.func @main() -> (i64, i64, i64, i64, i64, i64, i32, i32, i32) {
  %c12 = arith.constant 12 : i64
  %c11 = arith.constant 11 : i64
  // CHECK: 43
  %0 = call @factor(%c12) : (i64) -> i64
  // CHECK-NEXT: -1
  %1 = call @factor(%c11) : (i64) -> i64
  // CHECK-NEXT: 1
  %2 = call @swap_three_times(%c11, %c12) : (i64, i64) -> i64

  %space = arith.constant 32 : i8
  %high = arith.constant -1 : i8
  %letter = arith.constant 65 : i8
  // CHECK-NEXT: 1
  %3 = call @classify(%space) : (i8) -> i64
  // CHECK-NEXT: 2
  %4 = call @classify(%high) : (i8) -> i64
  // CHECK-NEXT: 0
  %5 = call @classify(%letter) : (i8) -> i64

  %c6 = arith.constant 6 : i32
  %c15 = arith.constant 15 : i32
  // CHECK-NEXT: 15
  %6 = call @triangle(%c6) : (i32) -> i32
  // CHECK-NEXT: 3
  %7 = call @gcd(%c6, %c15) : (i32, i32) -> i32
  // CHECK-NEXT: 720
  %8 = call @factorial(%c6) : (i32) -> i32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8
      : i64, i64, i64, i64, i64, i64, i32, i32, i32
}
