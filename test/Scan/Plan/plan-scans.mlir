// RUN: joinir-opt %s --joinir-plan-scans='triple=x86_64-linux-gnu cpu=haswell' | FileCheck %s

// CHECK-LABEL: func @words(
//       CHECK:   joinir.loop {{.*}} {joinir.blocks = array<i32: 0>}
//       CHECK:     joinir.scan {{.*}} #joinir.plan<lanes = 64, group = 4, block = 0, ahead = true, walk = 0>
//       CHECK:     joinir.scan {{.*}} #joinir.plan<lanes = 64, group = 4, block = 0, ahead = true, walk = 0>
func.func @words(%text: memref<?xi8>, %start: index, %to: index) {
  joinir.loop %words(%i = %start : index) {
    %word = joinir.scan %i to %to (%byte = %text : memref<?xi8>) {
      %gap = joinir.in_set %byte, <not "a-z"> : i8
      joinir.yield %gap : i1
    }
    %end = joinir.scan %word to %to (%byte = %text : memref<?xi8>) {
      %letter = joinir.in_set %byte, <"a-z"> : i8
      joinir.yield %letter : i1
    }
    joinir.continue %words(%end : index)
  }
  return
}

// The remainder may trap, so the buffer cannot be worked out before the loop.
// CHECK-LABEL: func @buffer_under_a_guard(
//   CHECK-NOT:   block =
func.func @buffer_under_a_guard(%text: memref<?xi8>, %parts: index, %to: index, %go: i1) {
  joinir.loop %tokens(%i = %to : index) {
    joinir.if %go { joinir.break %tokens }
    %size = arith.remui %to, %parts : index
    %part = memref.subview %text[0] [%size] [1] : memref<?xi8> to memref<?xi8, strided<[1]>>
    %end = joinir.scan %i to %to (%byte = %part : memref<?xi8, strided<[1]>>) {
      %letter = joinir.in_set %byte, <"a-z"> : i8
      joinir.yield %letter : i1
    }
    joinir.continue %tokens(%end : index)
  }
  return
}

// CHECK-LABEL: func @few_trips_stay_scalar(
//       CHECK:   joinir.scan {{.*}} #joinir.plan<lanes = 1>
func.func @few_trips_stay_scalar(%text: memref<?xi8>, %from: index, %to: index) -> index {
  %stop = joinir.scan %from to %to (%byte = %text : memref<?xi8>) attributes {joinir.max_trips = 3} {
    %letter = joinir.in_set %byte, <"a-z"> : i8
    joinir.yield %letter : i1
  }
  return %stop : index
}

// CHECK-LABEL: func @optional_scan_that_loses_is_erased(
//  CHECK-SAME:     %[[FROM:[^:]*]]: index
//  CHECK-NEXT:   return %[[FROM]]
func.func @optional_scan_that_loses_is_erased(%from: index, %to: index, %text: memref<?xi8>) -> index {
  %stop = joinir.scan %from to %to (%byte = %text : memref<?xi8>)
      attributes {joinir.optional, joinir.handled = #joinir.bytes<not "0-9">} {
    %digit = joinir.in_set %byte, <"0-9"> : i8
    joinir.yield %digit : i1
  }
  return %stop : index
}

// CHECK-LABEL: func @a_plan_is_kept(
//       CHECK:   joinir.scan {{.*}} #joinir.plan<lanes = 16, steps = 7>
func.func @a_plan_is_kept(%text: memref<?xi8>, %from: index, %to: index) -> index {
  %stop = joinir.scan %from to %to (%byte = %text : memref<?xi8>)
      attributes {joinir.plan = #joinir.plan<lanes = 16, steps = 7>} {
    %letter = joinir.in_set %byte, <"a-z"> : i8
    joinir.yield %letter : i1
  }
  return %stop : index
}

// A trip has taken the first blank, so this run is mostly empty.
// CHECK-LABEL: func @optional_gaps(
//       CHECK:   joinir.scan {{.*}}#joinir.plan<lanes = 64, steps = 2, group = 4, block = 0, ahead = true>
func.func @optional_gaps(%text: memref<?xi8>, %start: index, %to: index) {
  %c1 = arith.constant 1 : index
  joinir.loop %gaps(%i = %start : index) {
    %end = joinir.scan %i to %to (%byte = %text : memref<?xi8>) attributes {joinir.optional} {
      %gap = joinir.in_set %byte, <not "a-z"> : i8
      joinir.yield %gap : i1
    }
    %next = arith.addi %end, %c1 : index
    joinir.continue %gaps(%next : index)
  }
  return
}
