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

// CHECK-LABEL: func @stride(
//       CHECK:   joinir.scan %arg1 to %arg2 (%{{.*}}: i16 = %arg0 : !llvm.ptr) stride 4 {
func.func @stride(%p: !llvm.ptr, %from: index, %to: index, %true: i1) {
  %end = joinir.scan %from to %to (%c: i16 = %p : !llvm.ptr) stride 4 {
    joinir.yield %true : i1
  }
  return
}

// CHECK-LABEL: func @tables(
//  CHECK-NEXT:   joinir.lookup %arg0[%arg2 + %arg3], <"\00-\7F"> : !llvm.ptr
//  CHECK-NEXT:   joinir.lookup %arg1[%arg2 + %arg3], <not ""> : memref<256xi8>
//  CHECK-NEXT:   joinir.map_byte %arg3, [0, 7, 14, {{.*}}, -21, -14, -7]
func.func @tables(%p: !llvm.ptr, %table: memref<256xi8>, %first: index, %c: i8) {
  %ascii = joinir.lookup %p[%first + %c], <"\00-\7F"> : !llvm.ptr
  %any = joinir.lookup %table[%first + %c], <"\00-\FF"> : memref<256xi8>
  %timesSeven = joinir.map_byte %c, [0, 7, 14, 21, 28, 35, 42, 49, 56, 63, 70, 77, 84, 91, 98, 105, 112, 119, 126, -123, -116, -109, -102, -95, -88, -81, -74, -67, -60, -53, -46, -39, -32, -25, -18, -11, -4, 3, 10, 17, 24, 31, 38, 45, 52, 59, 66, 73, 80, 87, 94, 101, 108, 115, 122, -127, -120, -113, -106, -99, -92, -85, -78, -71, -64, -57, -50, -43, -36, -29, -22, -15, -8, -1, 6, 13, 20, 27, 34, 41, 48, 55, 62, 69, 76, 83, 90, 97, 104, 111, 118, 125, -124, -117, -110, -103, -96, -89, -82, -75, -68, -61, -54, -47, -40, -33, -26, -19, -12, -5, 2, 9, 16, 23, 30, 37, 44, 51, 58, 65, 72, 79, 86, 93, 100, 107, 114, 121, -128, -121, -114, -107, -100, -93, -86, -79, -72, -65, -58, -51, -44, -37, -30, -23, -16, -9, -2, 5, 12, 19, 26, 33, 40, 47, 54, 61, 68, 75, 82, 89, 96, 103, 110, 117, 124, -125, -118, -111, -104, -97, -90, -83, -76, -69, -62, -55, -48, -41, -34, -27, -20, -13, -6, 1, 8, 15, 22, 29, 36, 43, 50, 57, 64, 71, 78, 85, 92, 99, 106, 113, 120, 127, -122, -115, -108, -101, -94, -87, -80, -73, -66, -59, -52, -45, -38, -31, -24, -17, -10, -3, 4, 11, 18, 25, 32, 39, 46, 53, 60, 67, 74, 81, 88, 95, 102, 109, 116, 123, -126, -119, -112, -105, -98, -91, -84, -77, -70, -63, -56, -49, -42, -35, -28, -21, -14, -7]
  return
}

// Defaults are left out.
// CHECK-LABEL: func private @plans()
//  CHECK-SAME:   a = #joinir.plan<lanes = 1>
//  CHECK-SAME:   b = #joinir.plan<lanes = 64, steps = 2, lead = 16, jump = true, group = 8, block = 0, ahead = true, walk = 0>
//  CHECK-SAME:   c = #joinir.plan<lanes = 16, length = 5>
func.func private @plans() attributes {
    a = #joinir.plan<lanes = 1, steps = 0, group = 1>,
    b = #joinir.plan<walk = 0, ahead = true, block = 0, group = 8, jump = true, lead = 16, steps = 2, lanes = 64>,
    c = #joinir.plan<lanes = 16, length = 5>}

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

func.func @scan_c6(%text: memref<?xi8>, %i: index, %true: i1) {
  // expected-error @below {{needs a stride of 1, or one up to 64}}
  %end = joinir.scan %i to %i (%c = %text : memref<?xi8>) stride 0 {
    joinir.yield %true : i1
  }
  return
}

// -----

func.func @scan_c6_with_two_buffers(%text: memref<?xi8>, %i: index, %true: i1) {
  // expected-error @below {{with one buffer and no destination}}
  %end = joinir.scan %i to %i (%c = %text : memref<?xi8>, %d = %text[%i] : memref<?xi8>) stride 2 {
    joinir.yield %true : i1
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

// -----

func.func @lookup_c1(%table: memref<?xi32>, %first: index, %c: i8) {
  // expected-error @below {{needs a table that is a pointer, or a memref of bytes}}
  %entry = joinir.lookup %table[%first + %c], <"a"> : memref<?xi32>
  return
}

// -----

func.func @short_map(%c: i8) {
  // expected-error @below {{with exactly 256 elements}}
  %entry = joinir.map_byte %c, [1, 2, 3]
  return
}

// -----

// expected-error @below {{'group' one up to 8}}
func.func private @large_group() attributes {plan = #joinir.plan<lanes = 16, group = 16>}

// -----

// expected-error @below {{'lead' must be a power of two up to 'lanes'}}
func.func private @long_lead() attributes {plan = #joinir.plan<lanes = 16, lead = 32>}

// -----

// expected-error @below {{'jump' needs it}}
func.func private @jump_without_lead() attributes {plan = #joinir.plan<lanes = 16, jump = true>}

// -----

// expected-error @below {{'walk' 0 or 1}}
func.func private @long_walk() attributes {plan = #joinir.plan<lanes = 16, block = 0, walk = 2>}

// -----

// expected-error @below {{so it has no 'steps'}}
func.func private @steps_in_a_length() attributes {plan = #joinir.plan<lanes = 16, steps = 1, length = 8>}

// -----

// expected-error @below {{need a 'block'}}
func.func private @ahead_without_block() attributes {plan = #joinir.plan<lanes = 16, ahead = true>}
