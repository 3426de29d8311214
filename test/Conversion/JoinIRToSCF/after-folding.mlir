// Upstream's canonicalize miscompiles an scf.condition that passes one result of
// an scf.if twice. These loops come to that only once an addition has folded.

// RUN: joinir-run %s --check | FileCheck %s --match-full-lines
// RUN: joinir-opt %s --joinir-to-scf | mlir-opt --canonicalize | joinir-run - --check | FileCheck %s --match-full-lines
// RUN: joinir-opt %s --convert-joinir-to-scf | mlir-opt --canonicalize | joinir-run - --check | FileCheck %s --match-full-lines

func.func @twice(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32
  return %y : i32
}

func.func @one_copy_goes_on(%start: i32, %limit: i32) -> (i32, i32) {
  %zero = arith.constant 0 : i32
  %r:2 = joinir.loop %l(%x = %start : i32) -> (i32, i32) {
    %small = arith.cmpi slt, %x, %limit : i32
    %y = joinir.if %small -> i32 {
      %doubled = func.call @twice(%x) : (i32) -> i32
      joinir.yield %doubled : i32
    } else {
      joinir.yield %limit : i32
    }
    %same = arith.addi %y, %zero : i32
    joinir.if %small { joinir.continue %l(%same : i32) }
    joinir.break %l(%x, %y : i32, i32)
  }
  return %r#0, %r#1 : i32, i32
}

func.func @both_copies_go_on(%start: i32, %limit: i32) -> (i32, i32) {
  %zero = arith.constant 0 : i32
  %r:2 = joinir.loop %l(%x = %start : i32, %last = %zero : i32) -> (i32, i32) {
    %small = arith.cmpi slt, %x, %limit : i32
    %y = joinir.if %small -> i32 {
      %doubled = func.call @twice(%x) : (i32) -> i32
      joinir.yield %doubled : i32
    } else {
      joinir.yield %limit : i32
    }
    %same = arith.addi %y, %zero : i32
    joinir.if %small { joinir.continue %l(%y, %same : i32, i32) }
    %sum = arith.addi %same, %last : i32
    joinir.break %l(%x, %sum : i32, i32)
  }
  return %r#0, %r#1 : i32, i32
}

//      CHECK: 12
// CHECK-NEXT: 10
// CHECK-NEXT: 12
// CHECK-NEXT: 22
func.func @main() -> (i32, i32, i32, i32) {
  %start = arith.constant 3 : i32
  %limit = arith.constant 10 : i32
  %a:2 = call @one_copy_goes_on(%start, %limit) : (i32, i32) -> (i32, i32)
  %b:2 = call @both_copies_go_on(%start, %limit) : (i32, i32) -> (i32, i32)
  return %a#0, %a#1, %b#0, %b#1 : i32, i32, i32, i32
}
