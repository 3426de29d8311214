// RUN: joinir-opt %s --joinir-remove-scopes | FileCheck %s --implicit-check-not=joinir.scope
// RUN: joinir-opt %s --joinir-to-scf | FileCheck %s --check-prefix=SCF

func.func private @work()
func.func private @inner()
func.func private @outer()
func.func private @test() -> i1

// CHECK-LABEL: func @one_way_costs_nothing(
//  CHECK-NEXT:   %[[R:.*]] = call @test
//  CHECK-NEXT:   call @inner
//  CHECK-NEXT:   call @outer
//  CHECK-NEXT:   return %[[R]]
func.func @one_way_costs_nothing() -> i1 {
  %r = joinir.scope -> i1 {
    %s = joinir.scope -> i1 {
      %t = func.call @test() : () -> i1
      joinir.yield %t : i1
    } cleanup {
      func.call @inner() : () -> ()
    }
    joinir.yield %s : i1
  } cleanup {
    func.call @outer() : () -> ()
  }
  return %r : i1
}

// CHECK-LABEL: func @one_destination_needs_no_selector(
//       CHECK:   %[[O:.*]] = joinir.join %[[OUTER:cleanup.*]] -> i8 {
//       CHECK:     joinir.jump %[[OUTER]](%arg1 : i8)
//       CHECK:     %[[I:.*]] = joinir.join %[[INNER:.*]] -> i8 {
//       CHECK:       joinir.jump %[[INNER]](%arg2 : i8)
//       CHECK:       joinir.jump %[[INNER]](%arg3 : i8)
//  CHECK-NEXT:     }
//  CHECK-NEXT:     call @inner
//  CHECK-NEXT:     joinir.jump %[[OUTER]](%[[I]] : i8)
//  CHECK-NEXT:   }
//  CHECK-NEXT:   call @outer
//  CHECK-NEXT:   joinir.jump %return(%[[O]] : i8)
func.func @one_destination_needs_no_selector(%c: i1, %a: i8, %b: i8, %d: i8) -> i8 {
  %r = joinir.join %return -> i8 {
    joinir.scope {
      joinir.if %c { joinir.jump %return(%a : i8) }
      joinir.scope {
        %t = func.call @test() : () -> i1
        joinir.if %t { joinir.jump %return(%b : i8) }
      } cleanup {
        func.call @inner() : () -> ()
      }
    } cleanup {
      func.call @outer() : () -> ()
    }
    joinir.jump %return(%d : i8)
  }
  return %r : i8
}

// CHECK-LABEL: func @two_destinations_need_a_flag(
//       CHECK:   %[[LEAVES:.*]] = joinir.join %cleanup -> i1 {
//       CHECK:   call @inner
//  CHECK-NEXT:   joinir.if %[[LEAVES]] {
//  CHECK-NEXT:     joinir.break %loop
//  CHECK-NEXT:   }
//  CHECK-NEXT:   call @work
func.func @two_destinations_need_a_flag() {
  joinir.loop %loop {
    joinir.scope {
      %t = func.call @test() : () -> i1
      joinir.if %t { joinir.break %loop }
    } cleanup {
      func.call @inner() : () -> ()
    }
    func.call @work() : () -> ()
    joinir.continue %loop
  }
  return
}

// Only the last scope on the way has an arm for a destination, and the values
// for both share a result.
// CHECK-LABEL: func @inner_scope_passes_the_selector_on(
//       CHECK:   %[[O:.*]]:2 = joinir.join %[[OUTER:cleanup.*]] -> (i32, i8) {
//  CHECK-NEXT:     %[[I:.*]]:2 = joinir.join %{{.*}} -> (i32, i8) {
//       CHECK:     call @inner
//  CHECK-NEXT:     joinir.jump %[[OUTER]](%[[I]]#0, %[[I]]#1 : i32, i8)
//       CHECK:   call @outer
//  CHECK-NEXT:   joinir.switch %[[O]]#0 : i32
func.func @inner_scope_passes_the_selector_on(%c: i1, %m: memref<i8>) -> i8 {
  %first = memref.load %m[] : memref<i8>
  %r = joinir.loop %loop(%x = %first : i8) -> i8 {
    joinir.scope {
      joinir.scope {
        %v = memref.load %m[] : memref<i8>
        joinir.if %c { joinir.break %loop(%v : i8) }
        %w = arith.addi %v, %x : i8
        joinir.continue %loop(%w : i8)
      } cleanup {
        func.call @inner() : () -> ()
      }
    } cleanup {
      func.call @outer() : () -> ()
    }
    ub.unreachable
  }
  return %r : i8
}

// CHECK-LABEL: func @exit_that_stays_inside_runs_no_cleanup(
//  CHECK-NEXT:   joinir.loop %loop {
//  CHECK-NEXT:     joinir.break %loop
//  CHECK-NEXT:   }
//  CHECK-NEXT:   call @inner
//  CHECK-NEXT:   return
func.func @exit_that_stays_inside_runs_no_cleanup() {
  joinir.scope {
    joinir.loop %loop { joinir.break %loop }
  } cleanup {
    func.call @inner() : () -> ()
  }
  return
}

// CHECK-LABEL: func @no_way_out(
//   CHECK-NOT:   call @inner
//       CHECK:   return
func.func @no_way_out() -> i8 {
  %r = joinir.scope -> i8 {
    joinir.loop %loop { joinir.continue %loop }
    ub.unreachable
  } cleanup {
    func.call @inner() : () -> ()
  }
  return %r : i8
}

// CHECK-LABEL: func @cleanup_never_ends(
//  CHECK-NEXT:   call @work
//  CHECK-NEXT:   joinir.join
//  CHECK-NEXT:     call @inner
//  CHECK-NEXT:     ub.unreachable
func.func @cleanup_never_ends() {
  joinir.scope {
    func.call @work() : () -> ()
  } cleanup {
    func.call @inner() : () -> ()
    ub.unreachable
  }
  return
}

// This variable could not be declared in the function's own region.
// CHECK-LABEL: func @among_branches(
//       CHECK:   memref.dealloc
func.func @among_branches() {
  joinir.scope {
    %v = joinir.var "v" : memref<i8>
    %m = memref.alloc() : memref<i8>
    joinir.set %v, %m : memref<i8>
    %n = joinir.get %v : memref<i8>
    memref.dealloc %n : memref<i8>
  } cleanup {
  }
  llvm.br ^next
^next:
  return
}

// SCF-LABEL: func @still_counted(
//       SCF:   scf.for
//       SCF:     call @inner
//   SCF-NOT:     call @inner
func.func @still_counted(%n: i64) {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  joinir.loop %loop(%i = %zero : i64) {
    %done = arith.cmpi sge, %i, %n : i64
    joinir.if %done { joinir.break %loop }
    joinir.scope {
      joinir.scope {
        %t = func.call @test() : () -> i1
        joinir.if %t {
          %skipped = arith.addi %i, %one : i64
          joinir.continue %loop(%skipped : i64)
        }
      } cleanup {
        func.call @inner() : () -> ()
      }
    } cleanup {
      func.call @outer() : () -> ()
    }
    func.call @work() : () -> ()
    %next = arith.addi %i, %one : i64
    joinir.continue %loop(%next : i64)
  }
  return
}

// SCF-LABEL: func @ways_that_step_differently_are_not_counted(
//   SCF-NOT:   scf.for
//       SCF:   scf.while
func.func @ways_that_step_differently_are_not_counted(%n: i64) {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  joinir.loop %loop(%i = %zero : i64) {
    %done = arith.cmpi sge, %i, %n : i64
    joinir.if %done { joinir.break %loop }
    %next = arith.addi %i, %one : i64
    joinir.scope {
      %t = func.call @test() : () -> i1
      joinir.if %t { joinir.continue %loop(%next : i64) }
      %u = func.call @test() : () -> i1
      joinir.if %u { joinir.continue %loop(%i : i64) }
    } cleanup {
      func.call @inner() : () -> ()
    }
    func.call @work() : () -> ()
    joinir.continue %loop(%next : i64)
  }
  return
}
