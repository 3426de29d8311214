// RUN: joinir-opt %s --joinir-explain -o /dev/null | FileCheck %s --check-prefix=SHAPE
// RUN: joinir-opt %s --joinir-canonicalize-loops | FileCheck %s --check-prefix=NORMAL
// RUN: joinir-opt %s --joinir-promote-carriers | FileCheck %s --check-prefix=PROMOTED
// RUN: bash %S/Inputs/check.sh %s trim_front '' 0 ' \t\r\nx ' 4 '                                      ' 38
// RUN: bash %S/Inputs/check.sh %s blanking '  x' 2

// If the character is one of four blanks, step; else break.
// SHAPE-LABEL: loop in 'trim_front', route: break
// SHAPE-NEXT: skeleton: header, body, break, update
// SHAPE-NEXT: carrier i: counter, constant step +1, live after the loop
// SHAPE-NEXT: captured: size, text
// SHAPE-NEXT: an exit tests ch
// SHAPE-NEXT: promoted: is_ch
// SHAPE-NEXT: vectorized: "\09\0A\0D "
// NORMAL-LABEL: func @trim_front(
// NORMAL: joinir.loop
// NORMAL-NEXT: arith.cmpi uge, %i,
// NORMAL-NEXT: joinir.if
// NORMAL-NEXT: joinir.break
// NORMAL-NEXT: }
// NORMAL-NEXT: %[[CH:.*]] = memref.load
// NORMAL-NEXT: %[[STOP:.*]] = joinir.in_set %[[CH]], <not "\09\0A\0D ">
// NORMAL-NEXT: joinir.if %[[STOP]] {
// NORMAL-NEXT: joinir.break %loop(%i :
// NORMAL-NEXT: }
// NORMAL-NEXT: %[[NEXT:.*]] = arith.addi %i, %c1
// NORMAL-NEXT: joinir.continue %loop(%[[NEXT]] :
// PROMOTED-LABEL: func @trim_front(
// PROMOTED: %[[FIRST:.*]] = joinir.join %tested -> i1
// PROMOTED-NEXT: arith.cmpi uge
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
// PROMOTED-NEXT: %[[NEXT:.*]] = arith.addi %i, %c1
// PROMOTED-NEXT: %[[LATER:.*]] = joinir.join
// PROMOTED-NEXT: arith.cmpi uge, %[[NEXT]]
// PROMOTED-NOT: joinir.break
// PROMOTED: joinir.continue %loop(%[[NEXT]], %[[LATER]] :
func.func @trim_front(%text: memref<?xi8>, %size: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %space = arith.constant 32 : i8
  %tab = arith.constant 9 : i8
  %cr = arith.constant 13 : i8
  %lf = arith.constant 10 : i8
  %end = joinir.loop %loop(%i = %c0 : index) -> index {
    %done = arith.cmpi uge, %i, %size : index
    joinir.if %done {
      joinir.break %loop(%i : index)
    }
    %ch = memref.load %text[%i] : memref<?xi8>
    %isSpace = arith.cmpi eq, %ch, %space : i8
    %isTab = arith.cmpi eq, %ch, %tab : i8
    %isCR = arith.cmpi eq, %ch, %cr : i8
    %isLF = arith.cmpi eq, %ch, %lf : i8
    %gap = arith.ori %isSpace, %isTab : i1
    %lineEnd = arith.ori %isCR, %isLF : i1
    %blank = arith.ori %gap, %lineEnd : i1
    %after = joinir.if %blank -> index {
      %next = arith.addi %i, %c1 : index
      joinir.yield %next : index
    } else {
      joinir.break %loop(%i : index)
    }
    joinir.continue %loop(%after : index)
  }
  return %end : index
}

// A store comes between the read and its test.
// It asks for small code, since a loop with a scan is not promoted anyway.
// SHAPE-LABEL: loop in 'blanking', route: break
// SHAPE: not promoted [side-effect-before-exit]
// NORMAL-LABEL: func @blanking(
// NORMAL: memref.load
// NORMAL-NEXT: memref.store
// NORMAL-NEXT: arith.cmpi ne
// PROMOTED-LABEL: func @blanking(
// PROMOTED-NOT: joinir.join %tested
// PROMOTED: joinir.loop %loop(%i = %{{[^ ]*}} : index)
func.func @blanking(%text: memref<?xi8>, %size: index) -> index attributes {passthrough = ["optsize"]} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %space = arith.constant 32 : i8
  %end = joinir.loop %loop(%i = %c0 : index) -> index {
    %done = arith.cmpi uge, %i, %size : index
    joinir.if %done {
      joinir.break %loop(%i : index)
    }
    %ch = memref.load %text[%i] : memref<?xi8>
    memref.store %space, %text[%c0] : memref<?xi8>
    %blank = arith.cmpi eq, %ch, %space : i8
    %after = joinir.if %blank -> index {
      %next = arith.addi %i, %c1 : index
      joinir.yield %next : index
    } else {
      joinir.break %loop(%i : index)
    }
    joinir.continue %loop(%after : index)
  }
  return %end : index
}
