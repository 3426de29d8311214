// RUN: joinir-opt %s --joinir-form-scans | FileCheck %s
// RUN: printf '  42,x\\"y" ' > %t
// RUN: joinir-run %s --check --input %t --entry or_chain | grep -x 2
// RUN: joinir-run %s --check --input %t --entry table_and_signed_cursor | grep -x 4
// RUN: joinir-run %s --check --input %t --entry rare_path_stays | grep -x 9
// RUN: joinir-run %s --check --input %t --entry test_uses_the_cursor | grep -x 0
// RUN: joinir-run %s --check --input %t --entry every_other_byte | grep -x 2

// A loop that only steps is replaced.
// CHECK-LABEL: func @or_chain(
//   CHECK-NOT:   joinir.loop
//       CHECK:   joinir.scan {{.*}} (%[[BYTE:.*]] = %arg0 : memref<?xi8>) {
//  CHECK-NEXT:     joinir.in_set %[[BYTE]], <"\09 "> : i8
//   CHECK-NOT:   joinir.loop
func.func @or_chain(%text: memref<?xi8>, %size: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %space = arith.constant 32 : i32
  %tab = arith.constant 9 : i8
  %true = arith.constant true
  %end = joinir.loop %scan(%i = %c0 : index) -> index {
    %done = arith.cmpi uge, %i, %size : index
    joinir.if %done {
      joinir.break %scan(%i : index)
    }
    %byte = memref.load %text[%i] : memref<?xi8>
    %wide = arith.extsi %byte : i8 to i32
    %isSpace = arith.cmpi eq, %space, %wide : i32
    %blank = joinir.if %isSpace -> i1 {
      joinir.yield %true : i1
    } else {
      %isTab = arith.cmpi eq, %byte, %tab : i8
      joinir.yield %isTab : i1
    }
    joinir.if %blank {
      %next = arith.addi %i, %c1 : index
      joinir.continue %scan(%next : index)
    }
    joinir.break %scan(%i : index)
  }
  return %end : index
}

memref.global "private" constant @marks : memref<4xi8> = dense<[0, 0, 0, 1]>

// CHECK-LABEL: func @table_and_signed_cursor(
//       CHECK:   joinir.in_set %{{.*}}, <not "{{\\0C-\\0F\\1C-\\1F,-/<-\?.*}}">
func.func @table_and_signed_cursor(%text: memref<?xi8>, %size: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %marks = memref.get_global @marks : memref<4xi8>
  %end = joinir.loop %scan(%i = %c0 : i32) -> i32 {
    %done = arith.cmpi sge, %i, %size : i32
    joinir.if %done {
      joinir.break %scan(%i : i32)
    }
    %at = arith.index_cast %i : i32 to index
    %byte = memref.load %text[%at] : memref<?xi8>
    %wide = arith.index_castui %byte : i8 to index
    %shifted = arith.shrui %wide, %c2 : index
    %row = arith.andi %shifted, %c3 : index
    %mark = memref.load %marks[%row] : memref<4xi8>
    %isMark = arith.trunci %mark : i8 to i1
    joinir.if %isMark {
      joinir.break %scan(%i : i32)
    }
    %next = arith.addi %i, %c1 : i32
    joinir.continue %scan(%next : i32)
  }
  return %end : i32
}

// CHECK-LABEL: func @rare_path_stays(
//       CHECK:   joinir.loop
//       CHECK:     joinir.in_set %{{.*}}, <not "\22\\">
//       CHECK:     joinir.continue
func.func @rare_path_stays(%text: memref<?xi8>, %size: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %end = joinir.loop %scan(%i = %c0 : index) -> index {
    %done = arith.cmpi uge, %i, %size : index
    joinir.if %done {
      joinir.break %scan(%i : index)
    }
    %byte = memref.load %text[%i] : memref<?xi8>
    %step = joinir.switch %byte : i8 -> index
    case 34 {
      joinir.break %scan(%i : index)
    }
    case 92 {
      joinir.yield %c2 : index
    }
    default {
      joinir.yield %c1 : index
    }
    %next = arith.addi %i, %step : index
    joinir.continue %scan(%next : index)
  }
  return %end : index
}

// CHECK-LABEL: func @test_uses_the_cursor(
//   CHECK-NOT:   joinir.scan
func.func @test_uses_the_cursor(%text: memref<?xi8>) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %end = joinir.loop %scan(%i = %c0 : index) -> index {
    %byte = memref.load %text[%i] : memref<?xi8>
    %low = arith.index_castui %i : index to i8
    %differs = arith.cmpi ne, %byte, %low : i8
    joinir.if %differs {
      joinir.break %scan(%i : index)
    }
    %next = arith.addi %i, %c1 : index
    joinir.continue %scan(%next : index)
  }
  return %end : index
}

// CHECK-LABEL: func @every_other_byte(
//   CHECK-NOT:   joinir.scan
func.func @every_other_byte(%text: memref<?xi8>) -> index {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %space = arith.constant 32 : i8
  %end = joinir.loop %scan(%i = %c0 : index) -> index {
    %byte = memref.load %text[%i] : memref<?xi8>
    %differs = arith.cmpi ne, %byte, %space : i8
    joinir.if %differs {
      joinir.break %scan(%i : index)
    }
    %next = arith.addi %i, %c2 : index
    joinir.continue %scan(%next : index)
  }
  return %end : index
}
