// Plans that the planner seldom or never chooses.
// REQUIRES: x86_64
// RUN: joinir-run %s --entry groups_of_eight | grep -x 0
// RUN: joinir-run %s --check --entry sum_of_eight_lanes | grep -x 29100
// RUN: joinir-run %s --check --entry length_beside_a_mask | grep -x 300

llvm.mlir.global private @bytes(dense<97> : tensor<1024xi8>) {alignment = 128} : !llvm.array<1024 x i8>
memref.global "private" @text : memref<300xi8> = dense<97>

// The first aligned group must not reach back to the comma before the start.
// Returns how many starts give a wrong stop.
func.func @groups_of_eight() -> index {
  %bytes = llvm.mlir.addressof @bytes : !llvm.ptr
  %comma = arith.constant 44 : i8
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c128 = arith.constant 128 : index
  %size = arith.constant 1024 : index
  llvm.store %comma, %bytes : i8, !llvm.ptr
  %wrong = scf.for %from = %c1 to %c128 step %c1 iter_args(%count = %c0) -> index {
    %stop = joinir.scan %from to %size (%c: i8 = %bytes : !llvm.ptr)
        attributes {joinir.plan = #joinir.plan<lanes = 16, group = 8>} {
      %passes = joinir.in_set %c, <not ","> : i8
      joinir.yield %passes : i1
    }
    %isWrong = arith.cmpi ne, %stop, %size : index
    %more = arith.index_castui %isWrong : i1 to index
    %next = arith.addi %count, %more : index
    scf.yield %next : index
  }
  return %wrong : index
}

// Eight bytes are too few for the instruction that sums bytes.
func.func @sum_of_eight_lanes() -> i16 {
  %text = memref.get_global @text : memref<300xi8>
  %sum = func.call @sum(%text) : (memref<300xi8>) -> i16
  return %sum : i16
}

func.func @sum(%text: memref<300xi8>) -> i16 attributes {prefer_vector_width = "128"} {
  %from = arith.constant 0 : index
  %size = arith.constant 300 : index
  %zero = arith.constant 0 : i16
  %stop, %sum = joinir.scan %from to %size (%c = %text : memref<300xi8>)
      accumulate(%zero * 1 : i16)
      attributes {joinir.plan = #joinir.plan<lanes = 8>} {
    %passes = joinir.in_set %c, <not ","> : i8
    %wide = arith.extui %c : i8 to i16
    joinir.yield %passes, %wide : i1, i16
  }
  return %sum : i16
}

// A range that is tested whole leaves alone the mask that the next scan walks.
// The scans stop at 5, at 7 and at the end.
func.func @length_beside_a_mask() -> index {
  %text = memref.get_global @text : memref<300xi8>
  %comma = arith.constant 44 : i8
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %c7 = arith.constant 7 : index
  %c14 = arith.constant 14 : index
  %size = arith.constant 300 : index
  memref.store %comma, %text[%c5] : memref<300xi8>
  memref.store %comma, %text[%c7] : memref<300xi8>
  %end = joinir.loop %l(%from = %c0 : index) -> index
      attributes {joinir.blocks = array<i32: 0>} {
    %first = joinir.scan %from to %size (%c = %text : memref<300xi8>)
        attributes {joinir.plan = #joinir.plan<lanes = 64, block = 0, walk = 1>} {
      %passes = joinir.in_set %c, <not ","> : i8
      joinir.yield %passes : i1
    }
    %after = arith.addi %first, %c1 : index
    %second = joinir.scan %after to %c14 (%c = %text : memref<300xi8>)
        attributes {joinir.plan = #joinir.plan<lanes = 64, length = 8, block = 0, walk = 1>} {
      %passes = joinir.in_set %c, <not ","> : i8
      joinir.yield %passes : i1
    }
    %next = arith.addi %second, %c1 : index
    %third = joinir.scan %next to %size (%c = %text : memref<300xi8>)
        attributes {joinir.plan = #joinir.plan<lanes = 64, block = 0, walk = 1>} {
      %passes = joinir.in_set %c, <not ","> : i8
      joinir.yield %passes : i1
    }
    %again = arith.cmpi ult, %third, %c5 : index
    joinir.if %again { joinir.continue %l(%third : index) }
    joinir.break %l(%third : index)
  }
  return %end : index
}
