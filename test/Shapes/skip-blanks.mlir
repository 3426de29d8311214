// RUN: joinir-opt %s --joinir-explain -o /dev/null | FileCheck %s --check-prefix=SHAPE
// RUN: joinir-opt %s --joinir-canonicalize-loops | FileCheck %s --check-prefix=NORMAL
// RUN: joinir-opt %s --joinir-promote-carriers | FileCheck %s --check-prefix=PROMOTED
// RUN: bash %S/Inputs/check.sh %s skip_blanks '' 0 ' \t\r\nx ' 4
// RUN: bash %S/Inputs/check.sh %s uneven '' 0 ' \t  x' 4

// If blank, step and continue; then break. The normal form is that of trimming.
// SHAPE-LABEL: loop in 'skip_blanks', route: continue
// SHAPE-NEXT: skeleton: header, body, continue, break
// SHAPE-NEXT: carrier i: counter, constant step +1, live after the loop
// SHAPE-NEXT: captured: size, text
// SHAPE-NEXT: an exit tests ch
// SHAPE-NEXT: promoted: is_ch
// SHAPE-NEXT: vectorized: "\09\0A\0D "
// NORMAL-LABEL: func @skip_blanks(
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
// PROMOTED-LABEL: func @skip_blanks(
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
func.func @skip_blanks(%text: memref<?xi8>, %size: index) -> index {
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
    joinir.if %blank {
      %next = arith.addi %i, %c1 : index
      joinir.continue %loop(%next : index)
    }
    joinir.break %loop(%i : index)
  }
  return %end : index
}

// The two `continue` ops step differently, so their tests stay apart.
// SHAPE-LABEL: loop in 'uneven', route: continue
// SHAPE: carrier i: counter, conditional
// NORMAL-LABEL: func @uneven(
// NORMAL-NOT: in_set
// NORMAL: arith.addi %i, %c2
// NORMAL-NOT: in_set
// NORMAL: arith.addi %i, %c1
// PROMOTED-LABEL: func @uneven(
// PROMOTED-NOT: in_set
// PROMOTED: %way_out =
func.func @uneven(%text: memref<?xi8>, %size: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %space = arith.constant 32 : i8
  %tab = arith.constant 9 : i8
  %end = joinir.loop %loop(%i = %c0 : index) -> index {
    %done = arith.cmpi uge, %i, %size : index
    joinir.if %done {
      joinir.break %loop(%i : index)
    }
    %ch = memref.load %text[%i] : memref<?xi8>
    %isTab = arith.cmpi eq, %ch, %tab : i8
    joinir.if %isTab {
      %far = arith.addi %i, %c2 : index
      joinir.continue %loop(%far : index)
    }
    %blank = arith.cmpi eq, %ch, %space : i8
    joinir.if %blank {
      %next = arith.addi %i, %c1 : index
      joinir.continue %loop(%next : index)
    }
    joinir.break %loop(%i : index)
  }
  return %end : index
}
