// RUN: joinir-opt %s --canonicalize="test-convergence" --cse --allow-unregistered-dialect | FileCheck %s

// CHECK-LABEL: func @constant_condition_picks_an_arm(
//  CHECK-NEXT:   return %arg1
func.func @constant_condition_picks_an_arm(%a: i8, %b: i8) -> i8 {
  %false = arith.constant false
  %r = joinir.if %false -> i8 {
    joinir.yield %a : i8
  } else {
    joinir.yield %b : i8
  }
  return %r : i8
}

// CHECK-LABEL: func @certain_exit_ends_its_block(
//  CHECK-NEXT:   "user.before"
//  CHECK-NEXT:   return %arg0
func.func @certain_exit_ends_its_block(%a: i8) -> i8 {
  %true = arith.constant true
  %r = joinir.loop %l(%x = %a : i8) -> i8 {
    "user.before"() : () -> ()
    joinir.if %true {
      joinir.break %l(%x : i8)
    }
    %y = "user.after"() : () -> i8
    joinir.continue %l(%y : i8)
  }
  return %r : i8
}

// CHECK-LABEL: func @function_keeps_its_return(
//       CHECK:   ub.unreachable
//       CHECK:   return
func.func @function_keeps_its_return() {
  %true = arith.constant true
  joinir.if %true {
    ub.unreachable
  }
  return
}

// CHECK-LABEL: func @constant_value_picks_a_case(
//  CHECK-NEXT:   return %arg1
func.func @constant_value_picks_a_case(%a: i8, %b: i8) -> i8 {
  %value = arith.constant -1 : i8
  %r = joinir.switch %value : i8 -> i8
  case 1, 255 {
    joinir.yield %b : i8
  }
  default {
    joinir.yield %a : i8
  }
  return %r : i8
}

// CHECK-LABEL: func @idle_else_goes(
//   CHECK-NOT:   else
//       CHECK:   return %arg0
func.func @idle_else_goes(%c: i1) -> i1 {
  %true = arith.constant true
  %false = arith.constant false
  %same = joinir.if %c -> i1 {
    "user.effect"() : () -> ()
    joinir.yield %true : i1
  } else {
    joinir.yield %false : i1
  }
  return %same : i1
}

// CHECK-LABEL: func @invariant_carrier_is_its_init(
//  CHECK-NEXT:   joinir.loop %outer {
//  CHECK-NEXT:     joinir.loop %inner {
//  CHECK-NEXT:       "user.test"(%arg0)
func.func @invariant_carrier_is_its_init(%a: i8) {
  joinir.loop %outer(%x = %a : i8) {
    %z = joinir.loop %inner(%y = %x : i8) -> i8 {
      %c = "user.test"(%y) : (i8) -> i1
      joinir.if %c {
        joinir.break %inner(%y : i8)
      }
      joinir.continue %inner(%y : i8)
    }
    joinir.continue %outer(%z : i8)
  }
  return
}

// CHECK-LABEL: func @swapped_carriers_stay(
//       CHECK:   joinir.continue %l(%y, %x : i8, i8)
func.func @swapped_carriers_stay(%a: i8, %b: i8) {
  joinir.loop %l(%x = %a : i8, %y = %b : i8) {
    "user.use"(%x) : (i8) -> ()
    joinir.continue %l(%y, %x : i8, i8)
  }
  return
}

// CHECK-LABEL: func @counter_that_only_feeds_itself_goes(
//  CHECK-NEXT:   joinir.loop %outer {
//  CHECK-NEXT:     joinir.loop %inner {
//   CHECK-NOT:   arith.addi
func.func @counter_that_only_feeds_itself_goes(%a: i8) {
  %unused = joinir.loop %outer(%x = %a : i8) -> i8 {
    %z = joinir.loop %inner(%y = %x : i8) -> i8 {
      %c:2 = "user.test"() : () -> (i1, i1)
      joinir.if %c#0 {
        joinir.break %inner(%y : i8)
      }
      joinir.if %c#1 {
        joinir.break %outer(%y : i8)
      }
      %next = arith.addi %y, %a : i8
      joinir.continue %inner(%next : i8)
    }
    joinir.continue %outer(%z : i8)
  }
  return
}

// CHECK-LABEL: func @inner_value_stays_a_result(
//       CHECK:   %[[R:.*]] = joinir.loop %l -> i8
//       CHECK:   return %[[R]]
func.func @inner_value_stays_a_result() -> i8 {
  %r = joinir.loop %l -> i8 {
    %x:2 = "user.make"() : () -> (i1, i8)
    joinir.if %x#0 {
      joinir.break %l(%x#1 : i8)
    }
    joinir.continue %l
  }
  return %r : i8
}

// CHECK-LABEL: func @loop_that_never_repeats_is_a_join(
//  CHECK-NEXT:   joinir.join %l -> i8 {
//       CHECK:     joinir.jump %l(%arg1 : i8)
//       CHECK:     joinir.jump %l(%arg2 : i8)
func.func @loop_that_never_repeats_is_a_join(%c: i1, %a: i8, %b: i8) -> i8 {
  %r = joinir.loop %l(%x = %a : i8) -> i8 {
    joinir.if %c {
      joinir.break %l(%x : i8)
    }
    joinir.break %l(%b : i8)
  }
  return %r : i8
}

// CHECK-LABEL: func @join_that_is_never_reached(
//  CHECK-NEXT:   joinir.loop %l {
//  CHECK-NEXT:     "user.before"
//  CHECK-NEXT:     joinir.continue %l
func.func @join_that_is_never_reached() {
  joinir.loop %l {
    joinir.join %k {
      "user.before"() : () -> ()
      joinir.continue %l
    }
    "user.after"() : () -> ()
    joinir.break %l
  }
  return
}

// CHECK-LABEL: func @code_after_an_endless_loop_goes(
//  CHECK-NEXT:   joinir.if
//  CHECK-NEXT:     joinir.loop %l {
//  CHECK-NEXT:       joinir.continue %l
//  CHECK-NEXT:     }
//  CHECK-NEXT:     ub.unreachable
func.func @code_after_an_endless_loop_goes(%c: i1) {
  joinir.if %c {
    joinir.loop %l {
      joinir.continue %l
    }
    "user.after"() : () -> ()
  }
  return
}

// CHECK-LABEL: func @loop_without_effects_may_be_endless(
//  CHECK-NEXT:   joinir.loop %l {
//  CHECK-NEXT:     joinir.if %arg0 {
//  CHECK-NEXT:       joinir.break %l
//  CHECK-NEXT:     }
//  CHECK-NEXT:     joinir.continue %l
func.func @loop_without_effects_may_be_endless(%c: i1) {
  joinir.loop %l {
    joinir.if %c {
      joinir.break %l
    }
    joinir.continue %l
  }
  return
}

// CHECK-LABEL: func @variables_are_not_merged(
// CHECK-COUNT-2: joinir.var "v"
func.func @variables_are_not_merged(%a: i8, %b: i8) -> (i8, i8) {
  %v = joinir.var "v" : i8
  %w = joinir.var "v" : i8
  joinir.set %v, %a : i8
  joinir.set %w, %b : i8
  %x = joinir.get %v : i8
  %y = joinir.get %w : i8
  return %x, %y : i8, i8
}
