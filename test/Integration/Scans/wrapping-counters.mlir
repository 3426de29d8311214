// A narrow counter wraps around in the middle of a run.
// RUN: joinir-run %s --check --entry bound_sees_the_wrap | grep -x -- -128
// RUN: joinir-run %s --check --entry wraps_within_a_trip | grep -x 0
// RUN: joinir-opt %s --joinir-form-scans | grep -c joinir.scan | grep -x 2

memref.global "private" @text : memref<300xi8> = dense<97>

// -128 is out of range as an unsigned index, so the loop never reads there.
func.func @bound_sees_the_wrap() -> i8 {
  %text = memref.get_global @text : memref<300xi8>
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %size = arith.constant 200 : index
  %end = joinir.loop %l(%i = %zero : i8) -> i8 {
    %at = arith.index_cast %i : i8 to index
    %done = arith.cmpi uge, %at, %size : index
    joinir.if %done { joinir.break %l(%i : i8) }
    %byte = memref.load %text[%at] : memref<300xi8>
    %isEnd = arith.cmpi eq, %byte, %zero : i8
    joinir.if %isEnd { joinir.break %l(%i : i8) }
    %next = arith.addi %i, %one : i8
    joinir.continue %l(%next : i8)
  }
  return %end : i8
}

// One trip reads elements 255 and 0, which are no neighbours.
func.func @wraps_within_a_trip() -> i8 {
  %text = memref.get_global @text : memref<300xi8>
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %start = arith.constant 101 : i8
  %c0 = arith.constant 0 : index
  %c9 = arith.constant 9 : index
  memref.store %zero, %text[%c0] : memref<300xi8>
  memref.store %zero, %text[%c9] : memref<300xi8>
  %end = joinir.loop %l(%i = %start : i8) -> i8 {
    %at = arith.index_castui %i : i8 to index
    %first = memref.load %text[%at] : memref<300xi8>
    %isFirst = arith.cmpi eq, %first, %zero : i8
    joinir.if %isFirst { joinir.break %l(%i : i8) }
    %j = arith.addi %i, %one : i8
    %beside = arith.index_castui %j : i8 to index
    %second = memref.load %text[%beside] : memref<300xi8>
    %isSecond = arith.cmpi eq, %second, %zero : i8
    joinir.if %isSecond { joinir.break %l(%j : i8) }
    %next = arith.addi %j, %one : i8
    joinir.continue %l(%next : i8)
  }
  return %end : i8
}
