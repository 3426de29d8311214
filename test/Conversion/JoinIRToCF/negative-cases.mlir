// cf.switch cannot read back a negative 64-bit case that it has printed.
// RUN: joinir-opt %s --convert-joinir-to-cf | joinir-run - --check | FileCheck %s --match-full-lines

func.func private @classify(%x: i64) -> i64 {
  %r = joinir.switch %x : i64 -> i64
  case -1, 5 {
    %c10 = arith.constant 10 : i64
    joinir.yield %c10 : i64
  }
  case -2 {
    %c20 = arith.constant 20 : i64
    joinir.yield %c20 : i64
  }
  default {
    joinir.yield %x : i64
  }
  return %r : i64
}

func.func @main() -> (i64, i64, i64, i64) {
  %m1 = arith.constant -1 : i64
  %m2 = arith.constant -2 : i64
  %m3 = arith.constant -3 : i64
  %c5 = arith.constant 5 : i64
  %a = call @classify(%m1) : (i64) -> i64  // CHECK: 10
  %b = call @classify(%m2) : (i64) -> i64  // CHECK-NEXT: 20
  %c = call @classify(%m3) : (i64) -> i64  // CHECK-NEXT: -3
  %d = call @classify(%c5) : (i64) -> i64  // CHECK-NEXT: 10
  return %a, %b, %c, %d : i64, i64, i64, i64
}
