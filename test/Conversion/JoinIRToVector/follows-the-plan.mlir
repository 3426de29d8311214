// RUN: joinir-opt %s --convert-joinir-to-vector=triple=aarch64-linux-gnu --split-input-file --verify-diagnostics | FileCheck %s

//   CHECK-LABEL: func @three_steps_then_blocks_of_16(
// CHECK-COUNT-3:   memref.load
//     CHECK-NOT:   memref.load
//         CHECK:   vector.load {{.*}} vector<16xi8>
//     CHECK-NOT:   vector<64xi8>
func.func @three_steps_then_blocks_of_16(%text: memref<?xi8>, %from: index, %to: index) -> index {
  %stop = joinir.scan %from to %to (%byte = %text : memref<?xi8>)
      attributes {joinir.plan = #joinir.plan<lanes = 16, steps = 3>} {
    %letter = joinir.in_set %byte, <"a-z"> : i8
    joinir.yield %letter : i1
  }
  return %stop : index
}

// -----

// A plan cannot make a loop carry the mask of a buffer that changes.
// CHECK-LABEL: func @stale_plan(
//   CHECK-NOT:   joinir.loop %{{[^(]*}}(%{{[^,]*}}: memref<?xi8>, %
func.func private @next_text(index) -> memref<?xi8>
func.func @stale_plan(%first: memref<?xi8>, %from: index, %to: index) {
  joinir.loop %texts(%text = %first : memref<?xi8>) attributes {joinir.blocks = array<i32: 0>} {
    %stop = joinir.scan %from to %to (%byte = %text : memref<?xi8>)
        attributes {joinir.plan = #joinir.plan<lanes = 64, block = 0>} {
      %letter = joinir.in_set %byte, <"a-z"> : i8
      joinir.yield %letter : i1
    }
    %next = func.call @next_text(%stop) : (index) -> memref<?xi8>
    joinir.continue %texts(%next : memref<?xi8>)
  }
  return
}

// -----

func.func @blocks_larger_than_a_tag_covers(%text: !llvm.ptr, %from: index, %to: index) -> index {
  // expected-error @below {{has a plan with blocks that do not fit its target}}
  %stop = joinir.scan %from to %to (%byte: i8 = %text : !llvm.ptr)
      attributes {joinir.plan = #joinir.plan<lanes = 64>} {
    %letter = joinir.in_set %byte, <"a-z"> : i8
    joinir.yield %letter : i1
  }
  return %stop : index
}

// -----

// expected-error @below {{'lanes' must be a power of two up to 64}}
func.func private @odd_lanes() attributes {plan = #joinir.plan<lanes = 48>}
