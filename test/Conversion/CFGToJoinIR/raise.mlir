// RUN: joinir-opt %s --joinir-raise --split-input-file --verify-diagnostics | FileCheck %s

func.func private @test(i64) -> i1
func.func private @work(i64)

// Two exits, with no flag and no copy of code.
// CHECK-LABEL: func @two_exits(
//       CHECK:   joinir.loop %[[LOOP:[^(]*]](%[[I:[^ ]*]] = %arg0 : i64)
//  CHECK-NEXT:     %[[FIRST:.*]] = func.call @test(%[[I]])
//  CHECK-NEXT:     joinir.if %[[FIRST]] {
//       CHECK:     func.call @test(
//   CHECK-NOT:     call @test(
//       CHECK:     joinir.continue %[[LOOP]](
//   CHECK-NOT:   cf.
func.func @two_exits(%start: i64) -> i64 {
  cf.br ^head(%start : i64)
^head(%i: i64):
  %first = call @test(%i) : (i64) -> i1
  cf.cond_br %first, ^found, ^body
^body:
  %next = arith.addi %i, %i : i64
  %second = call @test(%next) : (i64) -> i1
  cf.cond_br %second, ^none, ^head(%next : i64)
^found:
  return %i : i64
^none:
  return %start : i64
}

// CHECK-LABEL: func @endless(
//  CHECK-NEXT:   joinir.loop %[[LOOP:.*]] {
//  CHECK-NEXT:     joinir.continue %[[LOOP]]
func.func @endless() {
  cf.br ^spin
^spin:
  cf.br ^spin
}

// A cycle with two entries gets a selector, and each call stands once.
// CHECK-LABEL: func @irreducible(
//       CHECK:   joinir.loop
// CHECK-COUNT-2:   call @work(
//   CHECK-NOT:     call @work(
//   CHECK-NOT:   cf.
func.func @irreducible(%enter: i1, %a: i64, %b: i64) {
  cf.cond_br %enter, ^left, ^right
^left:
  call @work(%a) : (i64) -> ()
  cf.br ^right
^right:
  call @work(%b) : (i64) -> ()
  %done = call @test(%b) : (i64) -> i1
  cf.cond_br %done, ^end, ^left
^end:
  return
}

// The flag is gone, and the test breaks.
// CHECK-LABEL: func @while_with_a_flag(
//       CHECK:   joinir.loop %[[LOOP:[^(]*]](%{{[^ ]*}} = %arg0 : i64) -> i64 {
//  CHECK-NEXT:     %[[FOUND:.*]] = func.call @test(
//  CHECK-NEXT:     joinir.if %[[FOUND]] {
//  CHECK-NEXT:       joinir.break %[[LOOP]](
func.func @while_with_a_flag(%start: i64) -> i64 {
  %true = arith.constant true
  %false = arith.constant false
  %end = scf.while (%i = %start, %going = %true) : (i64, i1) -> i64 {
    scf.condition(%going) %i : i64
  } do {
  ^bb0(%i: i64):
    %found = func.call @test(%i) : (i64) -> i1
    %next, %going = scf.if %found -> (i64, i1) {
      scf.yield %i, %false : i64, i1
    } else {
      %doubled = arith.addi %i, %i : i64
      scf.yield %doubled, %true : i64, i1
    }
    scf.yield %next, %going : i64, i1
  }
  return %end : i64
}

// -----

// The byte that LLVM carries is loaded at the top again.
// CHECK-LABEL: func @rotated(
//       CHECK:   joinir.loop %{{[^(]*}}(%[[P:[^ ]*]] = %arg0 : !llvm.ptr)
//  CHECK-NEXT:     llvm.load %[[P]]
llvm.func @rotated(%text: !llvm.ptr) -> !llvm.ptr {
  %nul = llvm.mlir.constant(0 : i8) : i8
  %comma = llvm.mlir.constant(44 : i8) : i8
  %first = llvm.load %text : !llvm.ptr -> i8
  %empty = llvm.icmp "eq" %first, %nul : i8
  llvm.cond_br %empty, ^end(%text : !llvm.ptr), ^head(%text, %first : !llvm.ptr, i8)
^head(%p: !llvm.ptr, %byte: i8):
  %found = llvm.icmp "eq" %byte, %comma : i8
  llvm.cond_br %found, ^end(%p : !llvm.ptr), ^step
^step:
  %next = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, i8
  %loaded = llvm.load %next : !llvm.ptr -> i8
  %done = llvm.icmp "eq" %loaded, %nul : i8
  llvm.cond_br %done, ^end(%next : !llvm.ptr), ^head(%next, %loaded : !llvm.ptr, i8)
^end(%stop: !llvm.ptr):
  llvm.return %stop : !llvm.ptr
}

// A store may have changed the first byte since it was loaded.
// CHECK-LABEL: func @rotated_after_a_store(
//       CHECK:   joinir.loop %{{[^(]*}}(%{{.*}} : !llvm.ptr, %{{.*}} : i8)
llvm.func @rotated_after_a_store(%text: !llvm.ptr, %other: !llvm.ptr) -> !llvm.ptr {
  %comma = llvm.mlir.constant(44 : i8) : i8
  %first = llvm.load %text : !llvm.ptr -> i8
  llvm.store %comma, %other : i8, !llvm.ptr
  llvm.br ^head(%text, %first : !llvm.ptr, i8)
^head(%p: !llvm.ptr, %byte: i8):
  %found = llvm.icmp "eq" %byte, %comma : i8
  llvm.cond_br %found, ^end, ^step
^step:
  %next = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, i8
  %loaded = llvm.load %next : !llvm.ptr -> i8
  llvm.br ^head(%next, %loaded : !llvm.ptr, i8)
^end:
  llvm.return %p : !llvm.ptr
}

// -----

llvm.func @may_throw()
llvm.func @personality(...) -> i32

// CHECK-LABEL: func @exceptions(
//   CHECK-NOT:   joinir.
//       CHECK:   llvm.invoke
//   CHECK-NOT:   joinir.
// expected-remark @below {{'exceptions' is not raised}}
llvm.func @exceptions() attributes {personality = @personality} {
  llvm.br ^again
^again:
  // expected-note @below {{'llvm.invoke'}}
  llvm.invoke @may_throw() to ^again unwind ^caught : () -> ()
^caught:
  %exception = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.return
}

// CHECK-LABEL: func @computed_goto(
//  CHECK-NEXT:   llvm.indirectbr
// expected-remark @below {{'computed_goto' is not raised}}
llvm.func @computed_goto(%target: !llvm.ptr) {
  // expected-note @below {{'llvm.indirectbr'}}
  llvm.indirectbr %target : !llvm.ptr, [^end]
^end:
  llvm.return
}
