// RUN: joinir-test-types %s --flatten-tuples --split-input-file --verify-diagnostics | FileCheck %s
// RUN: joinir-test-types %s --flatten-tuples=rollback=false --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func @one_to_many(
//       CHECK:   %[[IN:.*]]:2 = builtin.unrealized_conversion_cast
//       CHECK:   joinir.join %[[OUT:.*]] -> (i32, i64) {
//  CHECK-NEXT:     %[[R:.*]]:2 = joinir.loop %[[L:.*]](%[[A:.*]] = %[[IN]]#0 : i32, %[[B:.*]] = %[[IN]]#1 : i64, %[[N:.*]] = %{{.*}} : i8) -> (i32, i64) {
//  CHECK-NEXT:       %[[X:.*]]:2 = joinir.if %{{.*}} -> (i32, i64) {
//  CHECK-NEXT:         joinir.break %[[L]](%[[A]], %[[B]] : i32, i64)
//       CHECK:         joinir.yield %[[A]], %[[B]] : i32, i64
//       CHECK:       joinir.continue %[[L]](%[[X]]#0, %[[X]]#1, %[[N]] : i32, i64, i8)
//       CHECK:     joinir.jump %[[OUT]](%[[R]]#0, %[[R]]#1 : i32, i64)
func.func @one_to_many(%pair: tuple<i32, i64>, %byte: i8, %c: i1) -> tuple<i32, i64> {
  %result = joinir.join %out -> tuple<i32, i64> {
    %r = joinir.loop %l(%p = %pair : tuple<i32, i64>, %n = %byte : i8) -> tuple<i32, i64> {
      %x = joinir.if %c -> tuple<i32, i64> {
        joinir.break %l(%p : tuple<i32, i64>)
      } else {
        joinir.yield %p : tuple<i32, i64>
      }
      joinir.continue %l(%x, %n : tuple<i32, i64>, i8)
    }
    joinir.jump %out(%r : tuple<i32, i64>)
  }
  return %result : tuple<i32, i64>
}

// CHECK-LABEL: func @one_to_none(
//       CHECK:   joinir.loop %[[L:[a-z0-9_]*]] {
//  CHECK-NEXT:     joinir.if %{{.*}} {
//  CHECK-NEXT:       joinir.break %[[L]]{{$}}
//       CHECK:     joinir.continue %[[L]]{{$}}
func.func @one_to_none(%unit: tuple<>, %c: i1) {
  %r = joinir.loop %l(%u = %unit : tuple<>) -> tuple<> {
    joinir.if %c {
      joinir.break %l(%u : tuple<>)
    }
    joinir.continue %l(%u : tuple<>)
  }
  return
}

// CHECK-LABEL: func @switch_keeps_its_cases(
//       CHECK:   joinir.switch %arg0 : i8 -> f32
//  CHECK-NEXT:   case 1, 2 {
//  CHECK-NEXT:     joinir.yield %{{.*}} : f32
func.func @switch_keeps_its_cases(%byte: i8, %a: f16, %b: f16) -> f16 {
  %r = joinir.switch %byte : i8 -> f16
  case 1, 2 {
    joinir.yield %a : f16
  }
  default {
    joinir.yield %b : f16
  }
  return %r : f16
}

// CHECK-LABEL: func @variable_splits(
//       CHECK:   %[[IN:.*]]:2 = builtin.unrealized_conversion_cast
//  CHECK-NEXT:   %[[A:.*]] = joinir.var "p" : i32
//  CHECK-NEXT:   %[[B:.*]] = joinir.var "p" : i64
//  CHECK-NEXT:   joinir.set %[[A]], %[[IN]]#0 : i32
//  CHECK-NEXT:   joinir.set %[[B]], %[[IN]]#1 : i64
//  CHECK-NEXT:   joinir.get %[[A]] : i32
//  CHECK-NEXT:   joinir.get %[[B]] : i64
func.func @variable_splits(%pair: tuple<i32, i64>) -> tuple<i32, i64> {
  %p = joinir.var "p" : tuple<i32, i64>
  joinir.set %p, %pair : tuple<i32, i64>
  %now = joinir.get %p : tuple<i32, i64>
  return %now : tuple<i32, i64>
}

// CHECK-LABEL: func @legal_types_are_left_alone(
//   CHECK-NOT:   unrealized_conversion_cast
//       CHECK:   return
func.func @legal_types_are_left_alone(%n: i32) -> i32 {
  %r = joinir.loop %l(%i = %n : i32) -> i32 {
    joinir.break %l(%i : i32)
  }
  return %r : i32
}

// -----

func.func @no_conversion(%x: bf16) {
  // expected-error @below {{failed to legalize operation 'joinir.loop'}}
  joinir.loop %l(%y = %x : bf16) {
    joinir.break %l
  }
  return
}

// -----

// CHECK-LABEL: func @scope(
//       CHECK:   joinir.scope -> (i32, i64) {
//  CHECK-NEXT:     joinir.yield %{{.*}}#0, %{{.*}}#1 : i32, i64
//  CHECK-NEXT:   } cleanup {
//  CHECK-NEXT:     joinir.set %{{.*}}, %{{.*}}#0 : i32
//  CHECK-NEXT:     joinir.set %{{.*}}, %{{.*}}#1 : i64
func.func @scope(%pair: tuple<i32, i64>) -> tuple<i32, i64> {
  %v = joinir.var "v" : tuple<i32, i64>
  %r = joinir.scope -> tuple<i32, i64> {
    joinir.yield %pair : tuple<i32, i64>
  } cleanup {
    joinir.set %v, %pair : tuple<i32, i64>
  }
  return %r : tuple<i32, i64>
}
