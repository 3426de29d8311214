// RUN: joinir-opt %s --joinir-infer-carriers --allow-unregistered-dialect \
// RUN:   | FileCheck %s --implicit-check-not=joinir.var

// CHECK-LABEL: func @carrier_keeps_its_name(
//  CHECK-SAME:     %[[START:.*]]: i64, %[[DONE:.*]]: i1)
//       CHECK:   %[[R:.*]] = joinir.loop %l(%count = %[[START]] : i64) -> i64
//       CHECK:     joinir.break %l(%count : i64)
//       CHECK:     %[[NEXT:.*]] = arith.addi %count, %count
//       CHECK:     joinir.continue %l(%[[NEXT]] : i64)
//       CHECK:   return %[[R]]
func.func @carrier_keeps_its_name(%start: i64, %done: i1) -> i64 {
  %v = joinir.var "count" : i64
  joinir.set %v, %start : i64
  joinir.loop %l {
    joinir.if %done {
      joinir.break %l
    }
    %x = joinir.get %v : i64
    %next = arith.addi %x, %x : i64
    joinir.set %v, %next : i64
    joinir.continue %l
  }
  %r = joinir.get %v : i64
  return %r : i64
}

// `scratch` is set before each read, and `fixed` is never set in the loop.
// CHECK-LABEL: func @only_what_is_live_is_carried(
//  CHECK-SAME:     %[[A:.*]]: i1, %[[B:.*]]: i1)
//       CHECK:   joinir.loop %l {
//  CHECK-NEXT:     arith.andi %[[B]], %[[A]]
func.func @only_what_is_live_is_carried(%a: i1, %b: i1) {
  %scratch = joinir.var "scratch" : i1
  %fixed = joinir.var "fixed" : i1
  joinir.set %fixed, %a : i1
  joinir.loop %l {
    joinir.set %scratch, %b : i1
    %x = joinir.get %scratch : i1
    %y = joinir.get %fixed : i1
    %both = arith.andi %x, %y : i1
    joinir.if %both {
      joinir.break %l
    }
    joinir.continue %l
  }
  return
}

// CHECK-LABEL: func @write_on_an_exit_path_is_not_carried(
//  CHECK-SAME:     %[[A:.*]]: !user.t, %[[B:.*]]: !user.t, %{{.*}}: i1)
//       CHECK:   joinir.join %k -> !user.t {
//  CHECK-NEXT:     joinir.loop %l {
//  CHECK-NEXT:       joinir.if %{{[^ ]*}} {
//  CHECK-NEXT:         joinir.jump %k(%[[B]] : !user.t)
//       CHECK:       joinir.jump %k(%[[A]] : !user.t)
func.func @write_on_an_exit_path_is_not_carried(%a: !user.t, %b: !user.t, %c: i1) -> !user.t {
  %v = joinir.var "v" : !user.t
  joinir.set %v, %a : !user.t
  joinir.join %k {
    joinir.loop %l {
      joinir.if %c {
        joinir.set %v, %b : !user.t
        joinir.jump %k
      }
      joinir.if %c {
        joinir.break %l
      }
      joinir.continue %l
    }
    joinir.jump %k
  }
  %r = joinir.get %v : !user.t
  return %r : !user.t
}

// CHECK-LABEL: func @if_gains_an_else(
//       CHECK:   %[[UNSET:.*]] = ub.poison : f32
//       CHECK:   joinir.if %{{.*}} -> f32 {
//  CHECK-NEXT:     joinir.yield %arg1
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     joinir.yield %[[UNSET]]
func.func @if_gains_an_else(%c: i1, %x: f32) -> f32 {
  %v = joinir.var "v" : f32
  joinir.if %c {
    joinir.set %v, %x : f32
  }
  %r = joinir.get %v : f32
  return %r : f32
}

// CHECK-LABEL: func @variable_is_fresh_on_each_trip(
//       CHECK:   joinir.loop %l {
//  CHECK-NEXT:     %[[UNSET:.*]] = ub.poison
//  CHECK-NEXT:     "user.use"(%[[UNSET]])
func.func @variable_is_fresh_on_each_trip(%x: i8) {
  joinir.loop %l {
    %v = joinir.var "v" : i8
    %old = joinir.get %v : i8
    "user.use"(%old) : (i8) -> ()
    joinir.set %v, %x : i8
    joinir.continue %l
  }
  return
}

// CHECK-LABEL: func @value_leaves_its_regions(
//       CHECK:   %[[OUTER:.*]] = joinir.join %outer -> i8
//       CHECK:     %[[INNER:.*]] = joinir.join %inner -> i8
//       CHECK:       %[[MADE:.*]] = "user.make"
//       CHECK:       joinir.jump %inner(%[[MADE]] : i8)
//       CHECK:     joinir.jump %outer(%[[INNER]] : i8)
//       CHECK:   return %[[OUTER]]
func.func @value_leaves_its_regions() -> i8 {
  %v = joinir.var "v" : i8
  joinir.join %outer {
    joinir.join %inner {
      %x = "user.make"() : () -> i8
      joinir.set %v, %x : i8
      joinir.jump %inner
    }
    joinir.jump %outer
  }
  %r = joinir.get %v : i8
  return %r : i8
}

// CHECK-LABEL: func @branches(
//  CHECK-SAME:     %[[C:.*]]: i1, %[[A:.*]]: i8, %[[B:.*]]: i8)
//       CHECK:   %[[UNSET:.*]] = ub.poison
//       CHECK:   cf.cond_br %[[C]], ^[[LEFT:.*]](%[[A]] : i8), ^[[RIGHT:.*]](%[[A]] : i8)
//       CHECK: ^[[LEFT]](%[[L:.*]]: i8):
//       CHECK:   "user.use"(%[[L]])
//       CHECK:   cf.br ^[[RIGHT]](%[[B]] : i8)
//       CHECK: ^[[RIGHT]](%[[R:.*]]: i8):
//       CHECK:   cf.cond_br %[[C]], ^[[LEFT]](%[[R]] : i8)
//       CHECK:   return %[[R]]
//       CHECK:   cf.br ^[[RIGHT]](%[[UNSET]] : i8)
func.func @branches(%c: i1, %a: i8, %b: i8) -> i8 {
  %v = joinir.var "v" : i8
  joinir.set %v, %a : i8
  cf.cond_br %c, ^left, ^right
^left:
  %x = joinir.get %v : i8
  "user.use"(%x) : (i8) -> ()
  joinir.set %v, %b : i8
  cf.br ^right
^right:
  cf.cond_br %c, ^left, ^done
^done:
  %r = joinir.get %v : i8
  return %r : i8
^unreachable:
  joinir.set %v, %b : i8
  cf.br ^right
}

// CHECK-LABEL: func @scf_for_and_if(
//       CHECK:   %[[R:.*]] = scf.for %[[I:.*]] = {{.*}} iter_args(%[[OLD:.*]] = %arg0)
//       CHECK:     %[[NEW:.*]] = scf.if
//  CHECK-NEXT:       scf.yield %[[I]]
//  CHECK-NEXT:     } else {
//  CHECK-NEXT:       scf.yield %[[OLD]]
//       CHECK:     scf.yield %[[NEW]]
//       CHECK:   return %[[R]]
func.func @scf_for_and_if(%n: index, %c: i1) -> index {
  %v = joinir.var "last" : index
  joinir.set %v, %n : index
  scf.for %i = %n to %n step %n {
    scf.if %c {
      joinir.set %v, %i : index
    }
  }
  %r = joinir.get %v : index
  return %r : index
}

// CHECK-LABEL: func @scf_while(
//       CHECK:   %[[R:.*]] = scf.while (%[[OLD:.*]] = %arg0)
//       CHECK:     %[[NEW:.*]] = arith.addi %[[OLD]], %[[OLD]]
//       CHECK:     scf.condition(%{{.*}}) %[[NEW]]
//       CHECK:   ^bb0(%[[PASSED:.*]]: i8):
//       CHECK:     scf.yield %[[PASSED]]
//       CHECK:   return %[[R]]
func.func @scf_while(%a: i8, %c: i1) -> i8 {
  %v = joinir.var "v" : i8
  joinir.set %v, %a : i8
  scf.while : () -> () {
    %x = joinir.get %v : i8
    %y = arith.addi %x, %x : i8
    joinir.set %v, %y : i8
    scf.condition(%c)
  } do {
    scf.yield
  }
  %r = joinir.get %v : i8
  return %r : i8
}

// CHECK-LABEL: func @affine_for(
//       CHECK:   %[[R:.*]] = affine.for %[[I:.*]] = 0 to %arg0 iter_args(%{{.*}} = %arg0)
//  CHECK-NEXT:     affine.yield %[[I]]
//       CHECK:   return %[[R]]
func.func @affine_for(%n: index) -> index {
  %v = joinir.var "v" : index
  joinir.set %v, %n : index
  affine.for %i = 0 to %n {
    joinir.set %v, %i : index
  }
  %r = joinir.get %v : index
  return %r : index
}

// CHECK-LABEL: func @read_in_unknown_op(
//       CHECK:   "user.use"(%arg0)
func.func @read_in_unknown_op(%a: i8) {
  %v = joinir.var "v" : i8
  joinir.set %v, %a : i8
  "user.region"() ({
    %x = joinir.get %v : i8
    "user.use"(%x) : (i8) -> ()
  }) : () -> ()
  return
}
