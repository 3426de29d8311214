// RUN: joinir-opt %s --joinir-explain -o /dev/null | FileCheck %s --check-prefix=SHAPE
// RUN: joinir-opt %s --joinir-canonicalize-loops | FileCheck %s --check-prefix=NORMAL
// RUN: joinir-opt %s --joinir-promote-carriers | FileCheck %s --check-prefix=PROMOTED
// RUN: bash %S/Inputs/check.sh %s quoted '' -1 'ab\\"c"d' 5 'open\\' -1
// RUN: bash %S/Inputs/check.sh %s unescaping 'ab\\"c"d' 5

// Return at a quote; at a backslash, step by two and continue; else step.
// SHAPE-LABEL: loop in 'quoted', route: early-return
// SHAPE-NEXT: skeleton: header, body, return, body, continue, update
// SHAPE-NEXT: carrier i: counter, conditional, live after the loop
// SHAPE: promoted: is_ch
// SHAPE-NEXT: vectorized: not "\22\\"
// NORMAL-LABEL: func @quoted(
// NORMAL: joinir.loop
// NORMAL-NEXT: arith.cmpi uge, %i,
// NORMAL-NEXT: joinir.if
// NORMAL-NEXT: joinir.break
// NORMAL-NEXT: }
// NORMAL-NEXT: memref.load
// NORMAL-NEXT: arith.cmpi eq
// NORMAL-NEXT: joinir.if
// NORMAL-NEXT: joinir.jump
// NORMAL-NEXT: }
// NORMAL-NEXT: arith.cmpi eq
// NORMAL-NEXT: joinir.if
// NORMAL-NEXT: arith.addi %i, %c2
// NORMAL-NEXT: joinir.continue
// PROMOTED-LABEL: func @quoted(
// PROMOTED: joinir.loop %loop(%i = %c0 : index, %goes_on = %{{.*}} : i1, %way_out = %{{.*}} : i32)
// PROMOTED-NEXT: %[[NEXT:.*]] = joinir.join %next
// PROMOTED-NOT: memref.load
// PROMOTED: arith.xori %goes_on
// PROMOTED-NEXT: joinir.if
// PROMOTED-NEXT: joinir.switch %way_out
// PROMOTED: joinir.break %loop
// PROMOTED: joinir.jump %return(%i :
// PROMOTED: arith.addi %i, %c2
// PROMOTED-NEXT: joinir.jump %next
// PROMOTED: arith.addi %i, %c1
// PROMOTED-NEXT: joinir.jump %next
// PROMOTED: memref.load %{{.*}}[%[[NEXT]]]
// PROMOTED-NOT: memref.load
// PROMOTED: joinir.continue
func.func @quoted(%text: memref<?xi8>, %size: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %none = arith.constant -1 : index
  %quote = arith.constant 34 : i8
  %backslash = arith.constant 92 : i8
  %found = joinir.join %return -> index {
    joinir.loop %loop(%i = %c0 : index) {
      %done = arith.cmpi uge, %i, %size : index
      joinir.if %done {
        joinir.break %loop
      }
      %ch = memref.load %text[%i] : memref<?xi8>
      %isQuote = arith.cmpi eq, %ch, %quote : i8
      joinir.if %isQuote {
        joinir.jump %return(%i : index)
      }
      %isEscape = arith.cmpi eq, %ch, %backslash : i8
      joinir.if %isEscape {
        %past = arith.addi %i, %c2 : index
        joinir.continue %loop(%past : index)
      }
      %next = arith.addi %i, %c1 : index
      joinir.continue %loop(%next : index)
    }
    joinir.jump %return(%none : index)
  }
  return %found : index
}

// A store comes before the test for a quote.
// It asks for small code, since a loop with a scan is not promoted anyway.
// SHAPE-LABEL: loop in 'unescaping', route: early-return
// SHAPE: not promoted [side-effect-before-exit]
// NORMAL-LABEL: func @unescaping(
// NORMAL: memref.store
// NORMAL-NEXT: arith.cmpi eq
// PROMOTED-LABEL: func @unescaping(
// PROMOTED-NOT: joinir.join %tested
// PROMOTED: joinir.loop %loop(%i = %{{[^ ]*}} : index)
func.func @unescaping(%text: memref<?xi8>, %size: index) -> index attributes {passthrough = ["optsize"]} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %none = arith.constant -1 : index
  %quote = arith.constant 34 : i8
  %backslash = arith.constant 92 : i8
  %found = joinir.join %return -> index {
    joinir.loop %loop(%i = %c0 : index) {
      %done = arith.cmpi uge, %i, %size : index
      joinir.if %done {
        joinir.break %loop
      }
      %ch = memref.load %text[%i] : memref<?xi8>
      %isEscape = arith.cmpi eq, %ch, %backslash : i8
      joinir.if %isEscape {
        %past = arith.addi %i, %c2 : index
        joinir.continue %loop(%past : index)
      }
      memref.store %ch, %text[%c0] : memref<?xi8>
      %isQuote = arith.cmpi eq, %ch, %quote : i8
      joinir.if %isQuote {
        joinir.jump %return(%i : index)
      }
      %next = arith.addi %i, %c1 : index
      joinir.continue %loop(%next : index)
    }
    joinir.jump %return(%none : index)
  }
  return %found : index
}
