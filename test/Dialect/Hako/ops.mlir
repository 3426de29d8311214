// RUN: joinir-opt %s --split-input-file --verify-diagnostics --canonicalize | joinir-opt --split-input-file | FileCheck %s

// CHECK-LABEL: func @constants_fold
//   CHECK-DAG:   %[[LENGTH:.*]] = arith.constant 3 : i64
//   CHECK-DAG:   %[[FOUND:.*]] = arith.constant 1 : i64
//   CHECK-DAG:   %[[OTHER:.*]] = arith.constant 256 : i32
//   CHECK-DAG:   %[[TEXT:.*]] = hako.literal "b"
//       CHECK:   return %[[LENGTH]], %[[FOUND]], %[[OTHER]], %[[TEXT]]
func.func @constants_fold() -> (i64, i64, i32, !hako.string) {
  %text = hako.literal "abb"
  %b = arith.constant 98 : i32
  %length = hako.length %text
  %found = hako.find %b in %text
  %other = hako.cast %text : !hako.string to i32
  %string = hako.cast %b : i32 to !hako.string
  return %length, %found, %other, %string : i64, i64, i32, !hako.string
}

// CHECK-LABEL: func @only_a_lossless_cast_is_undone
//  CHECK-SAME:     %[[NUMBER:[^:]+]]: i64
//       CHECK:   %[[AGAIN:.*]] = hako.cast %{{.*}} : i64 to !hako.value
//       CHECK:   return %[[NUMBER]], %[[AGAIN]]
func.func @only_a_lossless_cast_is_undone(%number: i64, %value: !hako.value) -> (i64, !hako.value) {
  %boxed = hako.cast %number : i64 to !hako.value
  %back = hako.cast %boxed : !hako.value to i64
  %unboxed = hako.cast %value : !hako.value to i64
  %again = hako.cast %unboxed : i64 to !hako.value
  return %back, %again : i64, !hako.value
}

// CHECK-LABEL: func @an_unused_call_stays_if_it_may_fail
//  CHECK-NEXT:   hako.call "Add"
//  CHECK-NEXT:   return
func.func @an_unused_call_stays_if_it_may_fail(%text: !hako.string, %value: !hako.value) {
  %joined = hako.call "Concat"(%text, %text) : (!hako.string, !hako.string) -> !hako.string
  %sum = hako.call "Add"(%text, %value) : (!hako.string, !hako.value) -> !hako.value
  return
}

// CHECK-LABEL: func @a_field_is_tagged_unless_a_type_is_given
//  CHECK-NEXT:   %[[ANY:.*]] = hako.get_field %[[BOX:.*]][0]{{$}}
//  CHECK-NEXT:   %[[NUMBER:.*]] = hako.get_field %[[BOX]][1] : i64
//  CHECK-NEXT:   hako.set_field %[[BOX]][1], %[[ANY]]{{$}}
//  CHECK-NEXT:   hako.set_field %[[BOX]][0], %[[NUMBER]] : i64
func.func @a_field_is_tagged_unless_a_type_is_given(%box: !hako.value) {
  %any = hako.get_field %box[0]
  %number = hako.get_field %box[1] : i64
  hako.set_field %box[1], %any : !hako.value
  hako.set_field %box[0], %number : i64
  return
}

// -----

// expected-error @+1 {{calls 'Exit', which the run-time library does not have}}
%call_c1 = hako.call "Exit"() : () -> !hako.value

// -----

// expected-error @+1 {{passes 0 argument(s) to 'Add', which takes 2}}
%call_c2 = hako.call "Add"() : () -> !hako.value

// -----

func.func @append_bytes_c1(%text: !hako.string, %bytes: memref<?xi8, strided<[2]>>, %i: index) {
  // expected-error @+1 {{needs a buffer with stride 1}}
  %longer = hako.append_bytes %text, %bytes[%i to %i] : memref<?xi8, strided<[2]>>
  return
}
