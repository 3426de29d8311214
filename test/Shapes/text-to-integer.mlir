// RUN: joinir-opt %s --joinir-explain -o /dev/null | FileCheck %s --check-prefix=SHAPE
// RUN: joinir-opt %s --joinir-canonicalize-loops | FileCheck %s --check-prefix=NORMAL
// RUN: joinir-opt %s --joinir-promote-carriers | FileCheck %s --check-prefix=PROMOTED
// RUN: bash %S/Inputs/check.sh %s looked_up '' 0 '40961+2' 40961 '123456789012345678' 123456789012345678
// RUN: bash %S/Inputs/check.sh %s range_checked '' 0 '40961+2' 40961
// RUN: bash %S/Inputs/check.sh %s searched_in_text '' 0 'abab' 101

memref.global "private" constant @digits : memref<10xi8> = dense<[48, 49, 50, 51, 52, 53, 54, 55, 56, 57]>

// Look the character up among the digits; break if it is absent.
// SHAPE-LABEL: loop in 'looked_up', route: break
// SHAPE: carrier v: accumulator, number in base 10, live after the loop
// SHAPE: an exit tests digit_pos
// SHAPE-NEXT: promoted: is_digit_pos, digit_value
// SHAPE-NEXT: vectorized: "0-9", building a number
// NORMAL-LABEL: func @looked_up(
// NORMAL: joinir.loop
// NORMAL-NEXT: arith.cmpi uge, %i,
// NORMAL-NEXT: joinir.if
// NORMAL-NEXT: joinir.break
// NORMAL-NEXT: }
// NORMAL-NEXT: memref.load
// NORMAL-NOT: joinir.loop
// NORMAL: %[[STOP:.*]] = joinir.in_set %{{.*}}, <not "0-9">
// NORMAL-NEXT: joinir.if %[[STOP]]
// NORMAL-NOT: joinir.if
// NORMAL: joinir.continue
// PROMOTED-LABEL: func @looked_up(
// PROMOTED: %[[FIRST:.*]]:2 = joinir.join %tested -> (i1, i64)
// PROMOTED: joinir.loop %loop({{.*}}, %is_digit_pos = %[[FIRST]]#0 : i1, %digit_value = %[[FIRST]]#1 : i64)
// PROMOTED: arith.xori %is_digit_pos
// PROMOTED-NEXT: joinir.if
// PROMOTED-NEXT: joinir.break
// PROMOTED-NOT: joinir.break
// PROMOTED: arith.addi {{.*}}%digit_value
// PROMOTED-NOT: joinir.break
func.func @looked_up(%text: memref<?xi8>, %size: index) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i64
  %ten = arith.constant 10 : i64
  %absent = arith.constant -1 : i64
  %c10 = arith.constant 10 : index
  %total = joinir.loop %loop(%i = %c0 : index, %v = %zero : i64) -> i64 {
    %done = arith.cmpi uge, %i, %size : index
    joinir.if %done {
      joinir.break %loop(%v : i64)
    }
    %ch = memref.load %text[%i] : memref<?xi8>
    %digits = memref.get_global @digits : memref<10xi8>
    %digit_pos = joinir.loop %search(%k = %c0 : index) -> i64 {
      %all = arith.cmpi uge, %k, %c10 : index
      joinir.if %all {
        joinir.break %search(%absent : i64)
      }
      %digit = memref.load %digits[%k] : memref<10xi8>
      %same = arith.cmpi eq, %digit, %ch : i8
      joinir.if %same {
        %at = arith.index_cast %k : index to i64
        joinir.break %search(%at : i64)
      }
      %further = arith.addi %k, %c1 : index
      joinir.continue %search(%further : index)
    } loc("digit_pos")
    %missing = arith.cmpi slt, %digit_pos, %zero : i64
    joinir.if %missing {
      joinir.break %loop(%v : i64)
    }
    %tens = arith.muli %v, %ten : i64
    %more = arith.addi %tens, %digit_pos : i64
    %next = arith.addi %i, %c1 : index
    joinir.continue %loop(%next, %more : index, i64)
  }
  return %total : i64
}

// An earlier range check merges with the lookup.
// SHAPE-LABEL: loop in 'range_checked', route: break
// SHAPE: carrier v: accumulator, number in base 10, live after the loop
// SHAPE: an exit tests digit_pos
// SHAPE-NEXT: promoted: is_digit_pos, digit_value
// SHAPE-NEXT: vectorized: "0-9", building a number
// NORMAL-LABEL: func @range_checked(
// NORMAL: joinir.loop
// NORMAL-NEXT: arith.cmpi uge, %i,
// NORMAL-NEXT: joinir.if
// NORMAL-NEXT: joinir.break
// NORMAL-NEXT: }
// NORMAL-NEXT: memref.load
// NORMAL-NOT: joinir.loop
// NORMAL: %[[STOP:.*]] = joinir.in_set %{{.*}}, <not "0-9">
// NORMAL-NEXT: joinir.if %[[STOP]]
// NORMAL-NOT: joinir.if
// NORMAL: joinir.continue
// PROMOTED-LABEL: func @range_checked(
// PROMOTED: %[[FIRST:.*]]:2 = joinir.join %tested -> (i1, i64)
// PROMOTED: joinir.loop %loop({{.*}}, %is_digit_pos = %[[FIRST]]#0 : i1, %digit_value = %[[FIRST]]#1 : i64)
// PROMOTED: arith.xori %is_digit_pos
// PROMOTED-NEXT: joinir.if
// PROMOTED-NEXT: joinir.break
// PROMOTED-NOT: joinir.break
// PROMOTED: arith.addi {{.*}}%digit_value
// PROMOTED-NOT: joinir.break
func.func @range_checked(%text: memref<?xi8>, %size: index) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i64
  %ten = arith.constant 10 : i64
  %absent = arith.constant -1 : i64
  %digit0 = arith.constant 48 : i8
  %digit9 = arith.constant 57 : i8
  %c10 = arith.constant 10 : index
  %total = joinir.loop %loop(%i = %c0 : index, %v = %zero : i64) -> i64 {
    %done = arith.cmpi uge, %i, %size : index
    joinir.if %done {
      joinir.break %loop(%v : i64)
    }
    %ch = memref.load %text[%i] : memref<?xi8>
    %low = arith.cmpi ult, %ch, %digit0 : i8
    %high = arith.cmpi ugt, %ch, %digit9 : i8
    %outside = arith.ori %low, %high : i1
    joinir.if %outside {
      joinir.break %loop(%v : i64)
    }
    %digits = memref.get_global @digits : memref<10xi8>
    %digit_pos = joinir.loop %search(%k = %c0 : index) -> i64 {
      %all = arith.cmpi uge, %k, %c10 : index
      joinir.if %all {
        joinir.break %search(%absent : i64)
      }
      %digit = memref.load %digits[%k] : memref<10xi8>
      %same = arith.cmpi eq, %digit, %ch : i8
      joinir.if %same {
        %at = arith.index_cast %k : index to i64
        joinir.break %search(%at : i64)
      }
      %further = arith.addi %k, %c1 : index
      joinir.continue %search(%further : index)
    } loc("digit_pos")
    %missing = arith.cmpi slt, %digit_pos, %zero : i64
    joinir.if %missing {
      joinir.break %loop(%v : i64)
    }
    %tens = arith.muli %v, %ten : i64
    %more = arith.addi %tens, %digit_pos : i64
    %next = arith.addi %i, %c1 : index
    joinir.continue %loop(%next, %more : index, i64)
  }
  return %total : i64
}

// The string that is searched is not constant, so the search stays, and is
// carried whole.
// SHAPE-LABEL: loop in 'searched_in_text', route: break
// SHAPE: an exit tests digit_pos
// NORMAL-LABEL: func @searched_in_text(
// NORMAL-NOT: in_set
// NORMAL: joinir.loop %search
// NORMAL-NOT: in_set
// PROMOTED-LABEL: func @searched_in_text(
// PROMOTED: joinir.loop %search
// PROMOTED: joinir.loop %loop({{.*}}%is_digit_pos
// PROMOTED: joinir.loop %search
func.func @searched_in_text(%text: memref<?xi8>, %size: index) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i64
  %ten = arith.constant 10 : i64
  %absent = arith.constant -1 : i64
  %total = joinir.loop %loop(%i = %c0 : index, %v = %zero : i64) -> i64 {
    %done = arith.cmpi uge, %i, %size : index
    joinir.if %done {
      joinir.break %loop(%v : i64)
    }
    %ch = memref.load %text[%i] : memref<?xi8>
    %digit_pos = joinir.loop %search(%k = %c0 : index) -> i64 {
      %all = arith.cmpi uge, %k, %size : index
      joinir.if %all {
        joinir.break %search(%absent : i64)
      }
      %digit = memref.load %text[%k] : memref<?xi8>
      %same = arith.cmpi eq, %digit, %ch : i8
      joinir.if %same {
        %at = arith.index_cast %k : index to i64
        joinir.break %search(%at : i64)
      }
      %further = arith.addi %k, %c1 : index
      joinir.continue %search(%further : index)
    } loc("digit_pos")
    %missing = arith.cmpi slt, %digit_pos, %zero : i64
    joinir.if %missing {
      joinir.break %loop(%v : i64)
    }
    %tens = arith.muli %v, %ten : i64
    %more = arith.addi %tens, %digit_pos : i64
    %next = arith.addi %i, %c1 : index
    joinir.continue %loop(%next, %more : index, i64)
  }
  return %total : i64
}
