// RUN: joinir-opt %s --joinir-explain -o /dev/null | FileCheck %s --check-prefix=SHAPE
// RUN: joinir-opt %s --joinir-canonicalize-loops | FileCheck %s --check-prefix=NORMAL
// RUN: joinir-opt %s --joinir-promote-carriers | FileCheck %s --check-prefix=PROMOTED
// RUN: bash %S/Inputs/check.sh %s flag_chain '' 0 ' \t\r\nx ' 4
// RUN: bash %S/Inputs/check.sh %s done_flag '' 0 ' \t\r\nx ' 4
// RUN: bash %S/Inputs/check.sh %s late_flag '' 0 '  xy' 4

// An else-if chain sets a local for a blank, and a later `if` tests it.
// SHAPE-LABEL: loop in 'flag_chain', route: break
// SHAPE-NEXT: skeleton: header, body, break, update
// SHAPE-NEXT: carrier i: counter, constant step +1, live after the loop
// SHAPE-NEXT: captured: size, text
// SHAPE-NEXT: an exit tests is_ws, from {{.*}}ch{{.*}}
// SHAPE-NEXT: promoted: is_ws
// SHAPE-NEXT: vectorized: "\09\0A\0D "
// NORMAL-LABEL: func @flag_chain(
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
// PROMOTED-LABEL: func @flag_chain(
// PROMOTED: %[[FIRST:.*]] = joinir.join %tested -> i1
// PROMOTED-NEXT: arith.cmpi uge
// PROMOTED-NEXT: joinir.if
// PROMOTED-NEXT: arith.constant false
// PROMOTED-NEXT: joinir.jump %tested(%false
// PROMOTED: memref.load
// PROMOTED-NEXT: joinir.in_set %{{.*}}, <"\09\0A\0D ">
// PROMOTED: joinir.loop %loop(%i = %{{.*}} : index, %is_ws = %[[FIRST]] : i1)
// PROMOTED-NOT: memref.load
// PROMOTED: arith.xori %is_ws
// PROMOTED-NEXT: joinir.if
// PROMOTED-NEXT: joinir.break %loop(%i :
// PROMOTED-NEXT: }
// PROMOTED-NEXT: %[[NEXT:.*]] = arith.addi %i, %c1
// PROMOTED-NEXT: %[[LATER:.*]] = joinir.join
// PROMOTED-NEXT: arith.cmpi uge, %[[NEXT]]
// PROMOTED-NOT: joinir.break
// PROMOTED: joinir.continue %loop(%[[NEXT]], %[[LATER]] :
func.func @flag_chain(%text: memref<?xi8>, %size: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %space = arith.constant 32 : i8
  %tab = arith.constant 9 : i8
  %cr = arith.constant 13 : i8
  %lf = arith.constant 10 : i8
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %end = joinir.loop %loop(%i = %c0 : index) -> index {
    %done = arith.cmpi uge, %i, %size : index
    joinir.if %done {
      joinir.break %loop(%i : index)
    }
    %ch = memref.load %text[%i] : memref<?xi8>
    %is_ws = joinir.var "is_ws" : i64
    joinir.set %is_ws, %zero : i64
    %space_seen = arith.cmpi eq, %ch, %space : i8
    joinir.if %space_seen {
      joinir.set %is_ws, %one : i64
    } else {
      %tab_seen = arith.cmpi eq, %ch, %tab : i8
      joinir.if %tab_seen {
        joinir.set %is_ws, %one : i64
      } else {
        %cr_seen = arith.cmpi eq, %ch, %cr : i8
        joinir.if %cr_seen {
          joinir.set %is_ws, %one : i64
        } else {
          %lf_seen = arith.cmpi eq, %ch, %lf : i8
          joinir.if %lf_seen {
            joinir.set %is_ws, %one : i64
          }
        }
      }
    }
    %flag = joinir.get %is_ws : i64
    %blank = arith.cmpi eq, %flag, %one : i64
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

// A flag ends the loop on its next trip.
// SHAPE-LABEL: loop in 'done_flag', route: if-join
// SHAPE: carrier i: counter, conditional
// SHAPE-NEXT: carrier stopped: condition, conditional
// SHAPE: promoted: is_ch
// SHAPE-NEXT: vectorized: "\09\0A\0D "
// NORMAL-LABEL: func @done_flag(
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
// PROMOTED-LABEL: func @done_flag(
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
func.func @done_flag(%text: memref<?xi8>, %size: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %space = arith.constant 32 : i8
  %tab = arith.constant 9 : i8
  %cr = arith.constant 13 : i8
  %lf = arith.constant 10 : i8
  %true = arith.constant true
  %false = arith.constant false
  %end = joinir.loop %loop(%i = %c0 : index, %stopped = %false : i1) -> index {
    %inside = arith.cmpi ult, %i, %size : index
    %going = arith.xori %stopped, %true : i1
    %goes = arith.andi %inside, %going : i1
    joinir.if %goes {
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
        joinir.continue %loop(%next, %stopped : index, i1)
      } else {
        joinir.continue %loop(%i, %true : index, i1)
      }
      ub.unreachable
    }
    joinir.break %loop(%i : index)
  }
  return %end : index
}

// Here the trip that sees the flag still steps, so the flag is not a break.
// SHAPE-LABEL: loop in 'late_flag', route: break
// SHAPE: carrier stopped: condition, arbitrary
// NORMAL-LABEL: func @late_flag(
// NORMAL: joinir.loop %loop(%i = %c0 : index, %stopped = %false : i1)
// NORMAL: joinir.if %stopped
// PROMOTED-LABEL: func @late_flag(
// PROMOTED-NOT: joinir.join %tested
// PROMOTED: joinir.loop %loop(%i = %c0 : index, %stopped = %false : i1)
func.func @late_flag(%text: memref<?xi8>, %size: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %space = arith.constant 32 : i8
  %false = arith.constant false
  %end = joinir.loop %loop(%i = %c0 : index, %stopped = %false : i1) -> index {
    %done = arith.cmpi uge, %i, %size : index
    joinir.if %done {
      joinir.break %loop(%i : index)
    }
    %ch = memref.load %text[%i] : memref<?xi8>
    %next = arith.addi %i, %c1 : index
    memref.store %ch, %text[%i] : memref<?xi8>
    joinir.if %stopped {
      joinir.break %loop(%next : index)
    }
    %word = arith.cmpi ne, %ch, %space : i8
    joinir.continue %loop(%next, %word : index, i1)
  }
  return %end : index
}
