// RUN: joinir-opt %s --joinir-explain -o /dev/null | FileCheck %s --check-prefix=SHAPE
// RUN: joinir-opt %s --joinir-canonicalize-loops | FileCheck %s --check-prefix=NORMAL
// RUN: joinir-opt %s --joinir-promote-carriers | FileCheck %s --check-prefix=PROMOTED
// RUN: bash %S/Inputs/check.sh %s match '' -1 'nullnull' -1 'truetrap' 2
// RUN: bash %S/Inputs/check.sh %s copy_and_match 'abcabd' 2

// Compares the two halves of the text, and returns where they differ.
// SHAPE-LABEL: loop in 'match', route: early-return
// SHAPE-NEXT: skeleton: header, body, return, update
// SHAPE: an exit tests a
// SHAPE-NEXT: an exit tests b
// SHAPE-NEXT: promoted: is_b
// SHAPE-NEXT: vectorized: a test on several buffers
// NORMAL-LABEL: func @match(
// NORMAL: joinir.loop
// NORMAL-NEXT: arith.cmpi uge, %i,
// NORMAL-NEXT: joinir.if
// NORMAL-NEXT: joinir.break
// NORMAL-NEXT: }
// NORMAL: arith.cmpi ne
// NORMAL-NEXT: joinir.if
// NORMAL-NEXT: joinir.jump %return(%i :
// NORMAL-NEXT: }
// NORMAL-NEXT: arith.addi
// NORMAL-NEXT: joinir.continue
// PROMOTED-LABEL: func @match(
// PROMOTED: joinir.loop %loop(%i = %c0 : index, %goes_on = %{{.*}} : i1) {
// PROMOTED: arith.xori %goes_on
// PROMOTED-NEXT: joinir.if
// PROMOTED-NEXT: %[[DONE:.*]] = arith.cmpi uge, %i,
// PROMOTED-NEXT: joinir.if %[[DONE]]
// PROMOTED-NEXT: joinir.break %loop
// PROMOTED-NEXT: }
// PROMOTED-NEXT: joinir.jump %return(%i :
// PROMOTED: joinir.join
// PROMOTED: memref.load
// PROMOTED-NEXT: memref.load
// PROMOTED-NEXT: arith.cmpi eq
func.func @match(%text: memref<?xi8>, %size: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %none = arith.constant -1 : index
  %half = arith.divui %size, %c2 : index
  %found = joinir.join %return -> index {
    joinir.loop %loop(%i = %c0 : index) {
      %done = arith.cmpi uge, %i, %half : index
      joinir.if %done {
        joinir.break %loop
      }
      %j = arith.addi %i, %half : index
      %a = memref.load %text[%i] : memref<?xi8>
      %b = memref.load %text[%j] : memref<?xi8>
      %differ = arith.cmpi ne, %a, %b : i8
      joinir.if %differ {
        joinir.jump %return(%i : index)
      }
      %next = arith.addi %i, %c1 : index
      joinir.continue %loop(%next : index)
    }
    joinir.jump %return(%none : index)
  }
  return %found : index
}

// Each trip stores before it tests.
// SHAPE-LABEL: loop in 'copy_and_match', route: early-return
// SHAPE-NEXT: skeleton: header, body, return, update
// NORMAL-LABEL: func @copy_and_match(
// NORMAL: memref.store
// NORMAL-NEXT: joinir.if
// PROMOTED-LABEL: func @copy_and_match(
// PROMOTED-NOT: joinir.join %tested
// PROMOTED: joinir.loop %loop(%i = %{{[^ ]*}} : index)
func.func @copy_and_match(%text: memref<?xi8>, %size: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %none = arith.constant -1 : index
  %half = arith.divui %size, %c2 : index
  %found = joinir.join %return -> index {
    joinir.loop %loop(%i = %c0 : index) {
      %done = arith.cmpi uge, %i, %half : index
      joinir.if %done {
        joinir.break %loop
      }
      %j = arith.addi %i, %half : index
      %a = memref.load %text[%i] : memref<?xi8>
      %b = memref.load %text[%j] : memref<?xi8>
      %differ = arith.cmpi ne, %a, %b : i8
      memref.store %b, %text[%i] : memref<?xi8>
      joinir.if %differ {
        joinir.jump %return(%i : index)
      }
      %next = arith.addi %i, %c1 : index
      joinir.continue %loop(%next : index)
    }
    joinir.jump %return(%none : index)
  }
  return %found : index
}
