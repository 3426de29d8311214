// Only the last exit passes a value that is read. It is computed early in a nest
// of exits that ends before that one.

// RUN: joinir-opt %s --convert-joinir-to-scf | joinir-run - --check | FileCheck %s --match-full-lines

func.func @checked_square(%x: i32) -> (i32, i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c3 = arith.constant 3 : i32
  %c4 = arith.constant 4 : i32
  %c5 = arith.constant 5 : i32
  %c6 = arith.constant 6 : i32
  %c7 = arith.constant 7 : i32
  %c8 = arith.constant 8 : i32
  %c9 = arith.constant 9 : i32
  %c10 = arith.constant 10 : i32
  %none = ub.poison : i32
  %status, %value = joinir.join %return -> (i32, i32) {
    %fails1 = arith.cmpi eq, %x, %c1 : i32
    joinir.if %fails1 { joinir.jump %return(%c1, %none : i32, i32) }
    %fails2 = arith.cmpi eq, %x, %c2 : i32
    joinir.if %fails2 { joinir.jump %return(%c2, %none : i32, i32) }
    %square = arith.muli %x, %x : i32
    %fails3 = arith.cmpi eq, %x, %c3 : i32
    joinir.if %fails3 { joinir.jump %return(%c3, %none : i32, i32) }
    %fails4 = arith.cmpi eq, %x, %c4 : i32
    joinir.if %fails4 { joinir.jump %return(%c4, %none : i32, i32) }
    %fails5 = arith.cmpi eq, %x, %c5 : i32
    joinir.if %fails5 { joinir.jump %return(%c5, %none : i32, i32) }
    %fails6 = arith.cmpi eq, %x, %c6 : i32
    joinir.if %fails6 { joinir.jump %return(%c6, %none : i32, i32) }
    %fails7 = arith.cmpi eq, %x, %c7 : i32
    joinir.if %fails7 { joinir.jump %return(%c7, %none : i32, i32) }
    %fails8 = arith.cmpi eq, %x, %c8 : i32
    joinir.if %fails8 { joinir.jump %return(%c8, %none : i32, i32) }
    %fails9 = arith.cmpi eq, %x, %c9 : i32
    joinir.if %fails9 { joinir.jump %return(%c9, %none : i32, i32) }
    %fails10 = arith.cmpi eq, %x, %c10 : i32
    joinir.if %fails10 { joinir.jump %return(%c10, %none : i32, i32) }
    joinir.jump %return(%c0, %square : i32, i32)
  }
  return %status, %value : i32, i32
}

//      CHECK: 0
// CHECK-NEXT: 144
// CHECK-NEXT: 9
func.func @main() -> (i32, i32, i32) {
  %good = arith.constant 12 : i32
  %bad = arith.constant 9 : i32
  %a:2 = call @checked_square(%good) : (i32) -> (i32, i32)
  %b:2 = call @checked_square(%bad) : (i32) -> (i32, i32)
  return %a#0, %a#1, %b#0 : i32, i32, i32
}
