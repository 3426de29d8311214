// RUN: joinir-opt %s --convert-joinir-to-scf | mlir-opt | FileCheck %s \
// RUN:   --implicit-check-not=ub.poison --implicit-check-not=scf.if

func.func private @use(i64)
func.func private @test(i64) -> i1

// CHECK-LABEL: func @header_test_becomes_the_condition(
//       CHECK:   %[[R:.+]] = scf.while (%[[P:.+]] = %{{.+}})
//  CHECK-NEXT:     %[[GO:.+]] = arith.cmpi ult, %[[P]]
//  CHECK-NEXT:     scf.condition(%[[GO]]) %[[P]]
//  CHECK-NEXT:   } do {
//  CHECK-NEXT:   ^bb0(%[[Q:.+]]: i64):
//  CHECK-NEXT:     %[[NEXT:.+]] = arith.addi %[[Q]], %[[Q]]
//  CHECK-NEXT:     scf.yield %[[NEXT]]
//       CHECK:   return %[[R]]
func.func @header_test_becomes_the_condition(%one: i64, %n: i64) -> i64 {
  %power = joinir.loop %l(%p = %one : i64) -> i64 {
    %enough = arith.cmpi uge, %p, %n : i64
    joinir.if %enough {
      joinir.break %l(%p : i64)
    }
    %next = arith.addi %p, %p : i64
    joinir.continue %l(%next : i64)
  }
  return %power : i64
}

// CHECK-LABEL: func @exit_arm_moves_below_the_loop(
//       CHECK:   %[[R:.+]] = scf.while
//  CHECK-NEXT:     call @test
//  CHECK-NEXT:     scf.condition
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   memref.store %[[R]]
func.func @exit_arm_moves_below_the_loop(%one: i64, %out: memref<i64>) {
  joinir.loop %l(%p = %one : i64) {
    %more = func.call @test(%p) : (i64) -> i1
    joinir.if %more {
      %next = arith.addi %p, %p : i64
      joinir.continue %l(%next : i64)
    }
    memref.store %p, %out[] : memref<i64>
    joinir.break %l
  }
  return
}

// CHECK-LABEL: func @code_after_an_exit_needs_no_flag(
//  CHECK-SAME:     %[[A:[^:]+]]: i1, %[[B:[^:]+]]: i1
//  CHECK-NEXT:   scf.if %[[A]] -> (i64) {
//  CHECK-NEXT:     scf.yield
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     call @use
//  CHECK-NEXT:     scf.if %[[B]] -> (i64) {
//  CHECK-NEXT:       scf.yield
//  CHECK-NEXT:     } else {
//  CHECK-NEXT:       call @use
func.func @code_after_an_exit_needs_no_flag(%a: i1, %b: i1, %x: i64, %y: i64) -> i64 {
  %r = joinir.join %return -> i64 {
    joinir.if %a {
      joinir.jump %return(%x : i64)
    }
    func.call @use(%x) : (i64) -> ()
    joinir.if %b {
      joinir.jump %return(%y : i64)
    }
    func.call @use(%y) : (i64) -> ()
    joinir.jump %return(%x : i64)
  }
  return %r : i64
}

// CHECK-LABEL: func @code_that_two_paths_reach_is_guarded_not_copied(
//       CHECK:   %[[GO:.+]] = scf.if %{{.+}} -> (i1) {
//  CHECK-NEXT:     call @test
//       CHECK:   scf.if %[[GO]] {
//  CHECK-NEXT:     call @use
//   CHECK-NOT:   call @use
func.func @code_that_two_paths_reach_is_guarded_not_copied(%a: i1, %x: i64) {
  joinir.join %return {
    joinir.if %a {
      %b = func.call @test(%x) : (i64) -> i1
      joinir.if %b {
        joinir.jump %return
      }
    }
    func.call @use(%x) : (i64) -> ()
    joinir.jump %return
  }
  return
}

// CHECK-LABEL: func @break_joins_the_condition(
//       CHECK:   scf.while (%[[I:.+]] = %{{.+}}) : (index) -> index {
//  CHECK-NEXT:     %[[IN:.+]] = arith.cmpi ult, %[[I]]
//  CHECK-NEXT:     %[[GO:.+]] = scf.if %[[IN]] -> (i1) {
//  CHECK-NEXT:       memref.load
//  CHECK-NEXT:       %[[BLANK:.+]] = arith.cmpi eq
//  CHECK-NEXT:       scf.yield %[[BLANK]]
//  CHECK-NEXT:     } else {
//  CHECK-NEXT:       scf.yield %false
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.condition(%[[GO]]) %[[I]]
//       CHECK:     arith.addi
func.func @break_joins_the_condition(%text: memref<?xi8>, %from: index, %size: index) -> index {
  %c1 = arith.constant 1 : index
  %space = arith.constant 32 : i8
  %end = joinir.loop %l(%i = %from : index) -> index {
    %done = arith.cmpi uge, %i, %size : index
    joinir.if %done {
      joinir.break %l(%i : index)
    }
    %byte = memref.load %text[%i] : memref<?xi8>
    %word = arith.cmpi ne, %byte, %space : i8
    joinir.if %word {
      joinir.break %l(%i : index)
    }
    %next = arith.addi %i, %c1 : index
    joinir.continue %l(%next : index)
  }
  return %end : index
}

// CHECK-LABEL: func @exit_from_two_loops(
//       CHECK:   scf.while
//       CHECK:     %[[INNER:.+]] = scf.while
//       CHECK:       %[[FOUND:.+]] = func.call @test
//       CHECK:       scf.if %[[FOUND]]
//       CHECK:       scf.condition(%{{.+}}) %[[FOUND]] : i1
//       CHECK:     %[[GO:.+]] = arith.xori %[[INNER]], %true
//       CHECK:     scf.condition(%[[GO]])
func.func @exit_from_two_loops(%x: i64, %y: i64) {
  joinir.loop %outer {
    joinir.loop %inner {
      %found = func.call @test(%x) : (i64) -> i1
      joinir.if %found {
        joinir.break %outer
      }
      %rowEnds = func.call @test(%y) : (i64) -> i1
      joinir.if %rowEnds {
        joinir.continue %outer
      }
      joinir.continue %inner
    }
    ub.unreachable
  }
  return
}

// CHECK-LABEL: func @loop_of_one_trip_is_no_loop(
//  CHECK-NEXT:   call @use(%arg0)
//  CHECK-NEXT:   return
func.func @loop_of_one_trip_is_no_loop(%x: i64) {
  joinir.loop %l(%i = %x : i64) {
    func.call @use(%i) : (i64) -> ()
    joinir.break %l
  }
  return
}

// CHECK-LABEL: func @endless_loop(
//       CHECK:   scf.condition(%true)
func.func @endless_loop(%x: i64) -> i64 {
  %r = joinir.loop %l -> i64 {
    func.call @use(%x) : (i64) -> ()
    joinir.continue %l
  }
  return %r : i64
}

// CHECK-LABEL: func @unreachable_arm_needs_no_guard(
//  CHECK-NEXT:   scf.if %arg0 {
//  CHECK-NEXT:     call @use(%arg1)
//  CHECK-NEXT:   }
//  CHECK-NEXT:   call @use(%arg2)
func.func @unreachable_arm_needs_no_guard(%bad: i1, %x: i64, %y: i64) {
  joinir.if %bad {
    func.call @use(%x) : (i64) -> ()
    ub.unreachable
  }
  func.call @use(%y) : (i64) -> ()
  return
}

// CHECK-LABEL: func @wide_switch_is_clamped(
//       CHECK:   %[[SMALL:.+]] = arith.minui %arg0, %c8
//       CHECK:   scf.index_switch %[[SMALL]]
//  CHECK-NEXT:   case 7 {
func.func @wide_switch_is_clamped(%v: index, %x: i64) {
  joinir.switch %v : index
  case 7 {
    func.call @use(%x) : (i64) -> ()
    joinir.yield
  }
  default {
    joinir.yield
  }
  return
}

// CHECK-LABEL: func @case_with_several_values_is_not_copied(
//       CHECK:   scf.index_switch
//       CHECK:     call @use
//   CHECK-NOT:     call @use
func.func @case_with_several_values_is_not_copied(%v: i8, %x: i64) {
  joinir.switch %v : i8
  case 10, 13, 200 {
    func.call @use(%x) : (i64) -> ()
    joinir.yield
  }
  default {
    joinir.yield
  }
  return
}

// CHECK-LABEL: func @inside_foreign_regions(
//       CHECK:   scf.while
//       CHECK:   } do {
//       CHECK:     scf.forall
//       CHECK:       scf.while
//       CHECK:         call @test
func.func @inside_foreign_regions(%x: i64) {
  joinir.loop %outer {
    %done = func.call @test(%x) : (i64) -> i1
    joinir.if %done {
      joinir.break %outer
    }
    scf.forall (%k) in (4) {
      joinir.loop %inner {
        %again = func.call @test(%x) : (i64) -> i1
        joinir.if %again {
          joinir.continue %inner
        }
        joinir.break %inner
      }
    }
    joinir.continue %outer
  }
  return
}

// CHECK-LABEL: llvm.func @in_a_later_block(
//       CHECK: ^bb1:
//       CHECK:   scf.while (%{{.+}} = %arg0) : (!llvm.ptr)
llvm.func @in_a_later_block(%head: !llvm.ptr) -> !llvm.ptr {
  llvm.br ^walk
^walk:
  %null = llvm.mlir.zero : !llvm.ptr
  %last = joinir.loop %l(%node = %head : !llvm.ptr) -> !llvm.ptr {
    %next = llvm.load %node : !llvm.ptr -> !llvm.ptr
    %more = llvm.icmp "ne" %next, %null : !llvm.ptr
    joinir.if %more {
      joinir.continue %l(%next : !llvm.ptr)
    }
    joinir.break %l(%node : !llvm.ptr)
  }
  llvm.return %last : !llvm.ptr
}

// A little arithmetic between two tests needs no branch.
// CHECK-LABEL: func @two_tests_become_one_condition(
//       CHECK:   scf.while (%[[I:.+]] = %{{.+}}, %[[X:.+]] = %{{.+}}) :
//  CHECK-NEXT:     %[[MORE:.+]] = arith.cmpi slt, %[[I]]
//  CHECK-NEXT:     %[[SQUARE:.+]] = arith.mulf %[[X]], %[[X]]
//  CHECK-NEXT:     %[[SMALL:.+]] = arith.cmpf ule, %[[SQUARE]]
//  CHECK-NEXT:     %[[BOTH:.+]] = arith.select %[[MORE]], %[[SMALL]], %false
//  CHECK-NEXT:     scf.condition(%[[BOTH]]) %[[I]], %[[SQUARE]] :
func.func @two_tests_become_one_condition(%one: i32, %n: i32, %start: f32, %limit: f32) -> i32 {
  %trips = joinir.loop %l(%i = %one : i32, %x = %start : f32) -> i32 {
    %done = arith.cmpi sge, %i, %n : i32
    joinir.if %done {
      joinir.break %l(%i : i32)
    }
    %square = arith.mulf %x, %x : f32
    %large = arith.cmpf ogt, %square, %limit : f32
    joinir.if %large {
      joinir.break %l(%i : i32)
    }
    %next = arith.addi %i, %one : i32
    joinir.continue %l(%next, %square : i32, f32)
  }
  return %trips : i32
}

// CHECK-LABEL: func @division_stays_behind_its_test(
//       CHECK:   scf.if
//  CHECK-NEXT:     arith.remui
func.func @division_stays_behind_its_test(%zero: i32, %n: i32, %start: i32) -> i32 {
  %r = joinir.loop %l(%i = %start : i32) -> i32 {
    %done = arith.cmpi eq, %i, %zero : i32
    joinir.if %done {
      joinir.break %l(%i : i32)
    }
    %rest = arith.remui %n, %i : i32
    %divides = arith.cmpi eq, %rest, %zero : i32
    joinir.if %divides {
      joinir.break %l(%i : i32)
    }
    joinir.continue %l(%rest : i32)
  }
  return %r : i32
}
