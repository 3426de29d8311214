// RUN: joinir-opt %s --split-input-file --verify-diagnostics | joinir-opt --split-input-file | FileCheck %s
// RUN: sed '/^\/\/ -----/,$d' %s | joinir-opt --emit-bytecode | joinir-opt | FileCheck %s

// CHECK-LABEL: func @round_trip(
//       CHECK:   joinir.scan immutable %arg3 to %arg4 (%[[C:.*]]: i8 = %arg0 : !llvm.ptr) accumulate(%arg5 * 10 : i8) {
//  CHECK-NEXT:     joinir.in_set %[[C]], <not "-\00\220-9\FF"> : i8
//       CHECK:   joinir.scan backward %arg4 to %arg3 (%{{.*}} = %arg1 : memref<?xf32>, %{{.*}} = %arg2[%arg3] : memref<4xf32>) store(%arg1[%arg4] : memref<?xf32>) {
func.func @round_trip(%p: !llvm.ptr, %a: memref<?xf32>, %b: memref<4xf32>, %from: index, %to: index, %seed: i8) {
  %end, %number = joinir.scan immutable %from to %to (%c: i8 = %p : !llvm.ptr) accumulate(%seed * 10 : i8) {
    %passes = joinir.in_set %c, <not "0-9\00\"\FF-"> : i8
    joinir.yield %passes, %c : i1, i8
  }
  %first = joinir.scan backward %to to %from (%x = %a : memref<?xf32>, %y = %b[%from] : memref<4xf32>) store(%a[%to] : memref<?xf32>) {
    %less = arith.cmpf olt, %x, %y : f32
    joinir.yield %less, %y : i1, f32
  }
  return
}

// -----

func.func @scan_c1(%i: index, %true: i1) {
  // expected-error @below {{needs a buffer, and an offset for each buffer but the first}}
  %end = "joinir.scan"(%i, %i) <{operandSegmentSizes = array<i32: 1, 1, 0, 0, 0, 0, 0>, scales = array<i64>}> ({
    joinir.yield %true : i1
  }) : (index, index) -> index
  return
}

// -----

func.func @scan_c2(%grid: memref<?x?xi8>, %i: index, %true: i1) {
  // expected-error @below {{needs buffers that are pointers or memrefs of rank 1}}
  %end = joinir.scan %i to %i (%c = %grid : memref<?x?xi8>) {
    joinir.yield %true : i1
  }
  return
}

// -----

func.func @scan_c3(%text: memref<?xi8>, %i: index, %true: i1, %seed: i8) {
  // expected-error @below {{needs a scale and a result for each accumulator}}
  %end:2 = "joinir.scan"(%i, %i, %text, %seed) <{operandSegmentSizes = array<i32: 1, 1, 1, 0, 1, 0, 0>, scales = array<i64>}> ({
  ^bb0(%c: i8):
    joinir.yield %true, %c : i1, i8
  }) : (index, index, memref<?xi8>, i8) -> (index, i8)
  return
}

// -----

func.func @scan_c4(%text: memref<?xi8>, %i: index) {
  // expected-error @below {{needs a body that yields an i1}}
  %end = joinir.scan %i to %i (%c = %text : memref<?xi8>) {
    joinir.yield %c : i8
  }
  return
}

// -----

func.func @scan_c5(%text: memref<?xi8>, %flags: memref<i1>, %i: index) {
  // expected-error @below {{may hold only pure ops without regions}}
  %end = joinir.scan %i to %i (%c = %text : memref<?xi8>) {
    // expected-note @below {{it holds 'memref.load'}}
    %flag = memref.load %flags[] : memref<i1>
    joinir.yield %flag : i1
  }
  return
}

// -----

func.func @pointer_without_element_type(%p: !llvm.ptr, %i: index, %true: i1) {
  // expected-error @below {{this element needs a type}}
  %end = joinir.scan %i to %i (%c = %p : !llvm.ptr) {
    joinir.yield %true : i1
  }
  return
}

// -----

func.func @backward_range(%c: i8) {
  // expected-error @below {{a range in this byte set ends before it starts}}
  %never = joinir.in_set %c, <"9-0"> : i8
  return
}
