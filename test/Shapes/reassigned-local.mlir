// RUN: joinir-opt %s --joinir-explain -o /dev/null | FileCheck %s --check-prefix=SHAPE
// RUN: joinir-opt %s --joinir-canonicalize-loops | FileCheck %s --check-prefix=NORMAL
// RUN: joinir-opt %s --joinir-promote-carriers | FileCheck %s --check-prefix=PROMOTED
// RUN: bash %S/Inputs/check.sh %s reassigned '' 0 'a\\b\\"' 3 'a\\' 2
// RUN: bash %S/Inputs/check.sh %s reassigned_by_effect 'a\\b\\"' 5

func.func private @peek(%text: memref<?xi8>, %at: index) -> i8 {
  %byte = memref.load %text[%at] : memref<?xi8>
  return %byte : i8
}

func.func private @blank_out(%text: memref<?xi8>, %at: index) -> i8 {
  %space = arith.constant 32 : i8
  memref.store %space, %text[%at] : memref<?xi8>
  return %space : i8
}

// A local is reassigned under nested ifs, from a call that only reads.
// SHAPE-LABEL: loop in 'reassigned', route: break
// SHAPE: an exit tests ch
// SHAPE-NEXT: promoted: is_ch
// NORMAL-LABEL: func @reassigned(
// NORMAL: joinir.loop
// NORMAL-NEXT: arith.cmpi uge, %i,
// NORMAL-NEXT: joinir.if
// NORMAL-NEXT: joinir.break
// NORMAL-NEXT: }
// NORMAL: %[[CH:.*]] = joinir.if %{{.*}} -> i8
// NORMAL: arith.cmpi eq, %[[CH]]
// PROMOTED-LABEL: func @reassigned(
// PROMOTED: call @peek
// PROMOTED: joinir.loop %loop({{.*}}%is_ch
// PROMOTED: call @peek
func.func @reassigned(%text: memref<?xi8>, %size: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %quote = arith.constant 34 : i8
  %backslash = arith.constant 92 : i8
  %end = joinir.loop %loop(%i = %c0 : index) -> index {
    %done = arith.cmpi uge, %i, %size : index
    joinir.if %done {
      joinir.break %loop(%i : index)
    }
    %ch = joinir.var "ch" : i8
    %read = memref.load %text[%i] : memref<?xi8>
    joinir.set %ch, %read : i8
    %isEscape = arith.cmpi eq, %read, %backslash : i8
    joinir.if %isEscape {
      %peek = arith.addi %i, %c1 : index
      %inside = arith.cmpi ult, %peek, %size : index
      joinir.if %inside {
        %escaped = func.call @peek(%text, %peek) : (memref<?xi8>, index) -> i8
        joinir.set %ch, %escaped : i8
      }
    }
    %now = joinir.get %ch : i8
    %isQuote = arith.cmpi eq, %now, %quote : i8
    joinir.if %isQuote {
      joinir.break %loop(%i : index)
    }
    %next = arith.addi %i, %c1 : index
    joinir.continue %loop(%next : index)
  }
  return %end : index
}

// The call writes.
// SHAPE-LABEL: loop in 'reassigned_by_effect', route: break
// SHAPE: an exit tests ch
// NORMAL-LABEL: func @reassigned_by_effect(
// NORMAL: call @blank_out
// NORMAL-NOT: call
// PROMOTED-LABEL: func @reassigned_by_effect(
// PROMOTED-NOT: joinir.join %tested
// PROMOTED: joinir.loop %loop(%i = %{{[^ ]*}} : index)
// PROMOTED: call @blank_out
// PROMOTED-NOT: call
func.func @reassigned_by_effect(%text: memref<?xi8>, %size: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %quote = arith.constant 34 : i8
  %backslash = arith.constant 92 : i8
  %end = joinir.loop %loop(%i = %c0 : index) -> index {
    %done = arith.cmpi uge, %i, %size : index
    joinir.if %done {
      joinir.break %loop(%i : index)
    }
    %ch = joinir.var "ch" : i8
    %read = memref.load %text[%i] : memref<?xi8>
    joinir.set %ch, %read : i8
    %isEscape = arith.cmpi eq, %read, %backslash : i8
    joinir.if %isEscape {
      %peek = arith.addi %i, %c1 : index
      %inside = arith.cmpi ult, %peek, %size : index
      joinir.if %inside {
        %escaped = func.call @blank_out(%text, %peek) : (memref<?xi8>, index) -> i8
        joinir.set %ch, %escaped : i8
      }
    }
    %now = joinir.get %ch : i8
    %isQuote = arith.cmpi eq, %now, %quote : i8
    joinir.if %isQuote {
      joinir.break %loop(%i : index)
    }
    %next = arith.addi %i, %c1 : index
    joinir.continue %loop(%next : index)
  }
  return %end : index
}
