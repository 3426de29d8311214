// RUN: joinir-opt %s --convert-joinir-to-vector='triple=x86_64-linux-gnu cpu=haswell' --mlir-use-nameloc-as-prefix | FileCheck %s

func.func private @unknown()
func.func private @next_text() -> memref<?xi8>

// A set and its complement share one mask, which both walk.
// CHECK-LABEL: func @words(
//       CHECK:   joinir.loop %{{[^(]*}}(%{{[^,]*}}, %mask_edge = {{[^,]*}}, %mask_edge_ahead = {{[^,]*}}, %mask = {{[^,]*}}, %mask_ahead = {{[^,]*}}, %mask_stop = {{[^,]*}}, %mask_passed = {{[^,]*}}) {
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

// Two sets share one block.
// CHECK-LABEL: func @two_sets(
//       CHECK:   joinir.loop %{{[^(]*}}(%{{[^,]*}}, %mask_edge = {{[^,]*}}, %mask_edge_ahead = {{[^,]*}}, %mask = {{[^,]*}}, %mask_ahead = {{[^,]*}}, %mask_{{[0-9]+}} = {{[^,]*}}, %mask_ahead_{{[0-9]+}} = {{[^,]*}}) {
func.func @two_sets(%text: memref<?xi8>, %start: index, %to: index) {
  joinir.loop %tokens(%i = %start : index) {
    %number = joinir.scan %i to %to (%byte = %text : memref<?xi8>) {
      %letter = joinir.in_set %byte, <"a-z"> : i8
      joinir.yield %letter : i1
    }
    %end = joinir.scan %number to %to (%byte = %text : memref<?xi8>) {
      %digit = joinir.in_set %byte, <"0-9"> : i8
      joinir.yield %digit : i1
    }
    joinir.continue %tokens(%end : index)
  }
  return
}

// A scan inside a line does not take the block away from the scan for its end.
// CHECK-LABEL: func @fields_of_lines(
//       CHECK:   joinir.loop %{{[^(]*}}(%{{[^,]*}}, %mask_edge = {{.*}}, %mask_edge_{{[0-9]+}} = {{[^,]*}}, %mask_{{[0-9]+}} = {{[^,]*}}) {
func.func @fields_of_lines(%text: memref<?xi8>, %start: index, %to: index) {
  %c1 = arith.constant 1 : index
  joinir.loop %lines(%i = %start : index) {
    %end = joinir.scan %i to %to (%byte = %text : memref<?xi8>) {
      %inside = joinir.in_set %byte, <not "\0A"> : i8
      joinir.yield %inside : i1
    }
    %field = joinir.scan %i to %end (%byte = %text : memref<?xi8>) {
      %letter = joinir.in_set %byte, <"a-z"> : i8
      joinir.yield %letter : i1
    }
    %next = arith.addi %end, %c1 : index
    joinir.continue %lines(%next : index)
  }
  return
}

// Where no mask is walked, the bytes between words get two scalar steps, and
// the bytes of words three.
// CHECK-LABEL: func @between_words(
// CHECK-COUNT-2: memref.load
//       CHECK:   vector.load
// CHECK-LABEL: func @inside_words(
// CHECK-COUNT-3: memref.load
//   CHECK-NOT:   memref.load
//       CHECK:   vector.load
func.func @between_words(%text: memref<?xi8>, %from: index, %to: index) -> index {
  %stop = joinir.scan %from to %to (%byte = %text : memref<?xi8>) {
    %gap = joinir.in_set %byte, <not "a-z"> : i8
    joinir.yield %gap : i1
  }
  return %stop : index
}
func.func @inside_words(%text: memref<?xi8>, %from: index, %to: index) -> index {
  %stop = joinir.scan %from to %to (%byte = %text : memref<?xi8>) {
    %letter = joinir.in_set %byte, <"a-z"> : i8
    joinir.yield %letter : i1
  }
  return %stop : index
}

// CHECK-LABEL: func @call_drops_the_mask(
//       CHECK:   %[[NOWHERE:.*]] = arith.constant -9223372036854775808 : index
//       CHECK:   call @unknown()
//       CHECK:   joinir.continue %{{[^(]*}}(%{{[^,]*}}, %[[NOWHERE]],
func.func @call_drops_the_mask(%text: memref<?xi8>, %start: index, %to: index) {
  joinir.loop %tokens(%i = %start : index) {
    %end = joinir.scan %i to %to (%byte = %text : memref<?xi8>) {
      %letter = joinir.in_set %byte, <"a-z"> : i8
      joinir.yield %letter : i1
    }
    func.call @unknown() : () -> ()
    joinir.continue %tokens(%end : index)
  }
  return
}

// CHECK-LABEL: func @another_buffer_each_trip(
//   CHECK-NOT:   mask_edge
func.func @another_buffer_each_trip(%start: index, %to: index) {
  joinir.loop %tokens(%i = %start : index) {
    %text = func.call @next_text() : () -> memref<?xi8>
    %end = joinir.scan %i to %to (%byte = %text : memref<?xi8>) {
      %letter = joinir.in_set %byte, <"a-z"> : i8
      joinir.yield %letter : i1
    }
    joinir.continue %tokens(%end : index)
  }
  return
}
