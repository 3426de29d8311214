// RUN: joinir-opt %s --joinir-to-scf=early-exit=for -o %t
// RUN: mlir-opt %t --cse | FileCheck %s
// RUN: joinir-run %s --check | FileCheck %s --check-prefix=RUNS --match-full-lines
// RUN: joinir-run %t --check | FileCheck %s --check-prefix=RUNS --match-full-lines

// CHECK-LABEL: func @root(
//       CHECK:   scf.for %[[I:.+]] = %c0_i32 to %arg0 step %c1_i32 iter_args({{.+}}, %[[GOING:[^ ]+]] = %true)
//  CHECK-NEXT:     scf.if %[[GOING]]
//  CHECK-NEXT:       arith.muli %[[I]], %[[I]]
//       CHECK:   } {unroll = 2 : i64}
func.func @root(%n: i32, %square: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %none = arith.constant -1 : i32
  %r = joinir.loop %l(%i = %c0 : i32) -> i32 attributes {unroll = 2} {
    %done = arith.cmpi sge, %i, %n : i32
    joinir.if %done { joinir.break %l(%none : i32) }
    %product = arith.muli %i, %i : i32
    %found = arith.cmpi eq, %product, %square : i32
    joinir.if %found { joinir.break %l(%i : i32) }
    %next = arith.addi %i, %c1 : i32
    joinir.continue %l(%next : i32)
  }
  return %r : i32
}

// The inner loop returns, or starts the outer one's next trip.
// CHECK-LABEL: func @factor(
//   CHECK-NOT:   scf.while
//       CHECK:   scf.for
//   CHECK-NOT:   scf.while
//       CHECK:   scf.for
func.func @factor(%n: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %r = joinir.join %return -> i32 {
    joinir.loop %rows(%i = %c2 : i32) {
      %done = arith.cmpi sge, %i, %n : i32
      joinir.if %done { joinir.break %rows }
      %below = arith.addi %i, %c1 : i32
      joinir.loop %columns(%j = %c2 : i32) {
        %rowDone = arith.cmpi sge, %j, %n : i32
        joinir.if %rowDone { joinir.break %columns }
        %product = arith.muli %i, %j : i32
        %past = arith.cmpi sgt, %product, %n : i32
        joinir.if %past { joinir.continue %rows(%below : i32) }
        %found = arith.cmpi eq, %product, %n : i32
        joinir.if %found { joinir.jump %return(%j : i32) }
        %right = arith.addi %j, %c1 : i32
        joinir.continue %columns(%right : i32)
      }
      joinir.continue %rows(%below : i32)
    }
    joinir.jump %return(%c1 : i32)
  }
  return %r : i32
}

// The break comes before the counter would overflow, but the idle trips do not.
// CHECK-LABEL: func @stops_before_it_overflows(
//       CHECK:   scf.for unsigned {{.+}} : i8
func.func @stops_before_it_overflows(%to: i8) -> i8 {
  %c0 = arith.constant 0 : i8
  %step = arith.constant 50 : i8
  %r = joinir.loop %l(%i = %c0 : i8) -> i8 {
    %done = arith.cmpi sge, %i, %to : i8
    joinir.if %done { joinir.break %l(%c0 : i8) }
    %found = arith.cmpi eq, %i, %step : i8
    joinir.if %found { joinir.break %l(%i : i8) }
    %next = arith.addi %i, %step overflow<nsw> : i8
    joinir.continue %l(%next : i8)
  }
  return %r : i8
}

// Only the break ends this loop for the largest bound.
// CHECK-LABEL: func @may_never_reach_its_bound(
//   CHECK-NOT:   scf.for
//       CHECK:   scf.while
func.func @may_never_reach_its_bound(%to: i8, %wanted: i8) -> i8 {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %r = joinir.loop %l(%i = %c0 : i8) -> i8 {
    %done = arith.cmpi sgt, %i, %to : i8
    joinir.if %done { joinir.break %l(%c0 : i8) }
    %found = arith.cmpi eq, %i, %wanted : i8
    joinir.if %found { joinir.break %l(%i : i8) }
    %next = arith.addi %i, %c1 : i8
    joinir.continue %l(%next : i8)
  }
  return %r : i8
}

//      RUNS: 7
// RUNS-NEXT: -1
// RUNS-NEXT: 7
// RUNS-NEXT: 1
// RUNS-NEXT: 50
func.func @main() -> (i32, i32, i32, i32, i8) {
  %c7 = arith.constant 7 : i32
  %c49 = arith.constant 49 : i32
  %largest = arith.constant 127 : i8
  %a = call @root(%c49, %c49) : (i32, i32) -> i32
  %b = call @root(%c7, %c49) : (i32, i32) -> i32
  %c = call @factor(%c49) : (i32) -> i32
  %d = call @factor(%c7) : (i32) -> i32
  %e = call @stops_before_it_overflows(%largest) : (i8) -> i8
  return %a, %b, %c, %d, %e : i32, i32, i32, i32, i8
}
