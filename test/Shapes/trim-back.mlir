// RUN: joinir-opt %s --joinir-explain -o /dev/null | FileCheck %s --check-prefix=SHAPE
// RUN: joinir-opt %s --joinir-canonicalize-loops | FileCheck %s --check-prefix=NORMAL
// RUN: joinir-opt %s --joinir-promote-carriers | FileCheck %s --check-prefix=PROMOTED
// RUN: bash %S/Inputs/check.sh %s trim_back '' 0 ' x\t\r\n ' 2 '                                      ' 0
// RUN: bash %S/Inputs/check.sh %s two_bytes ' \t' 2 '\t x ' 4

// The same at `end - 1`, stepping down.
// SHAPE-LABEL: loop in 'trim_back', route: break
// SHAPE-NEXT: skeleton: header, body, break, update
// SHAPE-NEXT: carrier i: counter, constant step -1, live after the loop
// SHAPE-NEXT: captured: text
// SHAPE-NEXT: an exit tests ch
// SHAPE-NEXT: promoted: is_ch
// SHAPE-NEXT: vectorized: "\09\0A\0D ", backward
// NORMAL-LABEL: func @trim_back(
// NORMAL: joinir.loop
// NORMAL-NEXT: arith.cmpi ule, %i,
// NORMAL-NEXT: joinir.if
// NORMAL-NEXT: joinir.break
// NORMAL-NEXT: }
// NORMAL-NEXT: arith.subi
// NORMAL-NEXT: %[[CH:.*]] = memref.load
// NORMAL-NEXT: %[[STOP:.*]] = joinir.in_set %[[CH]], <not "\09\0A\0D ">
// NORMAL-NEXT: joinir.if %[[STOP]] {
// NORMAL-NEXT: joinir.break %loop(%i :
// NORMAL-NEXT: }
// NORMAL-NEXT: arith.subi %i, %c1
// NORMAL-NEXT: joinir.continue
// PROMOTED-LABEL: func @trim_back(
// PROMOTED: %[[FIRST:.*]] = joinir.join %tested -> i1
// PROMOTED-NEXT: arith.cmpi ule
// PROMOTED-NEXT: joinir.if
// PROMOTED-NEXT: arith.constant false
// PROMOTED-NEXT: joinir.jump %tested(%false
// PROMOTED: memref.load
// PROMOTED-NEXT: joinir.in_set %{{.*}}, <"\09\0A\0D ">
// PROMOTED: joinir.loop %loop(%i = %{{.*}} : index, %goes_on = %[[FIRST]] : i1)
// PROMOTED-NOT: memref.load
// PROMOTED: arith.xori %goes_on
// PROMOTED-NEXT: joinir.if
// PROMOTED-NEXT: joinir.break %loop(%i :
// PROMOTED-NEXT: }
// PROMOTED-NEXT: %[[NEXT:.*]] = arith.subi %i, %c1
// PROMOTED-NEXT: %[[LATER:.*]] = joinir.join
// PROMOTED-NEXT: arith.cmpi ule, %[[NEXT]]
// PROMOTED-NOT: joinir.break
// PROMOTED: joinir.continue %loop(%[[NEXT]], %[[LATER]] :
func.func @trim_back(%text: memref<?xi8>, %size: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %space = arith.constant 32 : i8
  %tab = arith.constant 9 : i8
  %cr = arith.constant 13 : i8
  %lf = arith.constant 10 : i8
  %end = joinir.loop %loop(%i = %size : index) -> index {
    %done = arith.cmpi ule, %i, %c0 : index
    joinir.if %done {
      joinir.break %loop(%i : index)
    }
    %last = arith.subi %i, %c1 : index
    %ch = memref.load %text[%last] : memref<?xi8>
    %isSpace = arith.cmpi eq, %ch, %space : i8
    %isTab = arith.cmpi eq, %ch, %tab : i8
    %isCR = arith.cmpi eq, %ch, %cr : i8
    %isLF = arith.cmpi eq, %ch, %lf : i8
    %gap = arith.ori %isSpace, %isTab : i1
    %lineEnd = arith.ori %isCR, %isLF : i1
    %blank = arith.ori %gap, %lineEnd : i1
    %after = joinir.if %blank -> index {
      %next = arith.subi %i, %c1 : index
      joinir.yield %next : index
    } else {
      joinir.break %loop(%i : index)
    }
    joinir.continue %loop(%after : index)
  }
  return %end : index
}

// The two comparisons are of different bytes, so they are no set.
// SHAPE-LABEL: loop in 'two_bytes', route: break
// SHAPE: an exit tests ch
// NORMAL-LABEL: func @two_bytes(
// NORMAL-NOT: in_set
// NORMAL: arith.andi
// NORMAL-NOT: in_set
// PROMOTED-LABEL: func @two_bytes(
// PROMOTED-NOT: in_set
// PROMOTED: arith.andi
func.func @two_bytes(%text: memref<?xi8>, %size: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %space = arith.constant 32 : i8
  %quote = arith.constant 34 : i8
  %end = joinir.loop %loop(%i = %size : index) -> index {
    %done = arith.cmpi ule, %i, %c0 : index
    joinir.if %done {
      joinir.break %loop(%i : index)
    }
    %last = arith.subi %i, %c1 : index
    %ch = memref.load %text[%last] : memref<?xi8>
    %first = memref.load %text[%c0] : memref<?xi8>
    %isSpace = arith.cmpi eq, %ch, %space : i8
    %isQuote = arith.cmpi eq, %first, %quote : i8
    %blank = arith.andi %isSpace, %isQuote : i1
    %after = joinir.if %blank -> index {
      %next = arith.subi %i, %c1 : index
      joinir.yield %next : index
    } else {
      joinir.break %loop(%i : index)
    }
    joinir.continue %loop(%after : index)
  }
  return %end : index
}
