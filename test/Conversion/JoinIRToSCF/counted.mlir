// RUN: joinir-opt %s --convert-joinir-to-scf --cse | mlir-opt | FileCheck %s

func.func private @use(i32)

// CHECK-LABEL: func @continue_and_steps_in_several_branches(
//  CHECK-SAME:     %[[FROM:[^:]+]]: i64, %[[TO:[^:]+]]: i64
//       CHECK:   %[[LAST:.+]] = arith.maxsi %[[FROM]], %[[TO]]
//       CHECK:   %[[SUM:.+]] = scf.for %[[I:.+]] = %[[FROM]] to %[[TO]] step %c1_i64 iter_args(%[[ACC:.+]] = %c0_i64)
//  CHECK-NEXT:     arith.trunci %[[I]]
//  CHECK-NEXT:     scf.if
//  CHECK-NEXT:       arith.addi %[[ACC]], %[[I]]
//  CHECK-NEXT:       scf.yield
//  CHECK-NEXT:     } else {
//  CHECK-NEXT:       scf.yield %[[ACC]] : i64
//       CHECK:   return %[[LAST]], %[[SUM]]
func.func @continue_and_steps_in_several_branches(%from: i64, %to: i64) -> (i64, i64) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %r:2 = joinir.loop %l(%i = %from : i64, %sum = %c0 : i64) -> (i64, i64) {
    %more = arith.cmpi sgt, %to, %i : i64
    joinir.if %more {
    } else {
      joinir.break %l(%i, %sum : i64, i64)
    }
    %odd = arith.trunci %i : i64 to i1
    joinir.if %odd {
      %added = arith.addi %sum, %i : i64
      %next = arith.addi %c1, %i : i64
      joinir.continue %l(%next, %added : i64, i64)
    }
    %next = arith.addi %i, %c1 : i64
    joinir.continue %l(%next, %sum : i64, i64)
  }
  return %r#0, %r#1 : i64, i64
}

// CHECK-LABEL: func @counts_down(
//       CHECK:   scf.for %[[K:.+]] = %c0_i32 to %arg0 step %c1_i32
//  CHECK-NEXT:     %[[I:.+]] = arith.subi %arg0, %[[K]]
//  CHECK-NEXT:     call @use(%[[I]])
//  CHECK-NEXT:   }
func.func @counts_down(%n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  joinir.loop %l(%i = %n : i32) {
    %more = arith.cmpi sgt, %i, %c0 : i32
    joinir.if %more {
      func.call @use(%i) : (i32) -> ()
      %next = arith.subi %i, %c1 : i32
      joinir.continue %l(%next : i32)
    }
    joinir.break %l
  }
  return
}

// CHECK-LABEL: func @inclusive_bound_that_cannot_overflow(
//       CHECK:   %[[TO:.+]] = arith.addi %arg1, %c1_i32
//  CHECK-NEXT:   scf.for %{{.+}} = %arg0 to %[[TO]] step %c1_i32
func.func @inclusive_bound_that_cannot_overflow(%from: i32, %to: i32, %out: memref<i32>) {
  %c1 = arith.constant 1 : i32
  joinir.loop %l(%i = %from : i32) {
    %done = arith.cmpi sgt, %i, %to : i32
    joinir.if %done {
      joinir.break %l
    }
    memref.store %i, %out[] : memref<i32>
    %next = arith.addi %i, %c1 overflow<nsw> : i32
    joinir.continue %l(%next : i32)
  }
  return
}

// With the largest bound the source never ends, so this must not make no trip.
// CHECK-LABEL: func @inclusive_bound_that_may_overflow(
//       CHECK:   %[[TRIPS:.+]] = arith.select %{{.+}}, %c-1_i64, %{{.+}} : i64
//       CHECK:   scf.for unsigned %{{.+}} = %c0_i64 to %[[TRIPS]]
func.func @inclusive_bound_that_may_overflow(%from: i32, %to: i32) {
  %c1 = arith.constant 1 : i32
  joinir.loop %l(%i = %from : i32) {
    %done = arith.cmpi sgt, %i, %to : i32
    joinir.if %done {
      joinir.break %l
    }
    func.call @use(%i) : (i32) -> ()
    %next = arith.addi %i, %c1 : i32
    joinir.continue %l(%next : i32)
  }
  return
}

// CHECK-LABEL: func @step_that_may_wrap_and_still_end(
//   CHECK-NOT:   scf.for
//       CHECK:   scf.while
func.func @step_that_may_wrap_and_still_end(%from: i32, %to: i32) {
  %c3 = arith.constant 3 : i32
  joinir.loop %l(%i = %from : i32) {
    %done = arith.cmpi sge, %i, %to : i32
    joinir.if %done {
      joinir.break %l
    }
    func.call @use(%i) : (i32) -> ()
    %next = arith.addi %i, %c3 : i32
    joinir.continue %l(%next : i32)
  }
  return
}

// CHECK-LABEL: func @bound_that_nothing_changes_is_read_once(
//       CHECK:   %[[TO:.+]] = memref.load
//       CHECK:   scf.for %{{.+}} to %[[TO]]
func.func @bound_that_nothing_changes_is_read_once(%bound: memref<i32>) -> i32 {
  %c1 = arith.constant 1 : i32
  %r = joinir.loop %l(%i = %c1 : i32, %product = %c1 : i32) -> i32 {
    %to = memref.load %bound[] : memref<i32>
    %done = arith.cmpi sge, %i, %to : i32
    joinir.if %done {
      joinir.break %l(%product : i32)
    }
    %times = arith.muli %product, %i : i32
    %next = arith.addi %i, %c1 : i32
    joinir.continue %l(%next, %times : i32, i32)
  }
  return %r : i32
}

// CHECK-LABEL: func @bound_that_a_call_may_change(
//   CHECK-NOT:   scf.for
//       CHECK:   scf.while
//  CHECK-NEXT:     memref.load
func.func @bound_that_a_call_may_change(%bound: memref<i32>) {
  %c1 = arith.constant 1 : i32
  joinir.loop %l(%i = %c1 : i32) {
    %to = memref.load %bound[] : memref<i32>
    %done = arith.cmpi sge, %i, %to : i32
    joinir.if %done {
      joinir.break %l
    }
    func.call @use(%i) : (i32) -> ()
    %next = arith.addi %i, %c1 : i32
    joinir.continue %l(%next : i32)
  }
  return
}

// CHECK-LABEL: func @one_path_does_not_step(
//   CHECK-NOT:   scf.for
//       CHECK:   scf.while
func.func @one_path_does_not_step(%to: i32, %retry: i1) {
  %c1 = arith.constant 1 : i32
  joinir.loop %l(%i = %c1 : i32) {
    %done = arith.cmpi sge, %i, %to : i32
    joinir.if %done {
      joinir.break %l
    }
    func.call @use(%i) : (i32) -> ()
    joinir.if %retry {
      joinir.continue %l(%i : i32)
    }
    %next = arith.addi %i, %c1 : i32
    joinir.continue %l(%next : i32)
  }
  return
}

// CHECK-LABEL: func @effect_before_the_test(
//   CHECK-NOT:   scf.for
//       CHECK:   scf.while
func.func @effect_before_the_test(%to: i32) {
  %c1 = arith.constant 1 : i32
  joinir.loop %l(%i = %c1 : i32) {
    func.call @use(%i) : (i32) -> ()
    %done = arith.cmpi sge, %i, %to : i32
    joinir.if %done {
      joinir.break %l
    }
    %next = arith.addi %i, %c1 : i32
    joinir.continue %l(%next : i32)
  }
  return
}

// CHECK-LABEL: func @only_the_loop_that_nothing_leaves(
//       CHECK:   scf.for
//       CHECK:     scf.while
func.func @only_the_loop_that_nothing_leaves(%to: i32) {
  %c1 = arith.constant 1 : i32
  joinir.loop %rows(%i = %c1 : i32) {
    %done = arith.cmpi sge, %i, %to : i32
    joinir.if %done {
      joinir.break %rows
    }
    %below = arith.addi %i, %c1 : i32
    joinir.loop %columns(%j = %c1 : i32) {
      %rowDone = arith.cmpi sge, %j, %to : i32
      joinir.if %rowDone {
        joinir.break %columns
      }
      %diagonal = arith.cmpi eq, %i, %j : i32
      joinir.if %diagonal {
        joinir.continue %rows(%below : i32)
      }
      func.call @use(%j) : (i32) -> ()
      %right = arith.addi %j, %c1 : i32
      joinir.continue %columns(%right : i32)
    }
    func.call @use(%i) : (i32) -> ()
    joinir.continue %rows(%below : i32)
  }
  return
}
